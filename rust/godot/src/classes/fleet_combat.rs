//! `GdFleetCombat`: fleet battles and their reports.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use spoils::fleet::{self, Battle, Fleet, Resolution, Star, Takeover};
use spoils::report::fleet::{self as reports, ReportContext, Style};
use spoils::text::Message;

use crate::convert::{InputError, Options, from_fields, to_dictionary};
use crate::engine::translation::Translator;

/// Deterministic battles for games that count ships, and their reports. It needs no `GdGame`.
///
/// Player ids are strings, and no owner is `null`. Keys of your own in a star, a fleet or a
/// record are ignored.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct GdFleetCombat;

#[godot_api]
impl GdFleetCombat {
    /// Reports with both forces' sizes and the winner's losses.
    #[constant]
    const STYLE_FULL: i64 = 0;
    /// Reports short enough for a toast.
    #[constant]
    const STYLE_BRIEF: i64 = 1;

    /// Resolves the `fleets` (each `{owner, ships}`) that arrive at `star` (`{id, owner, ships}`).
    /// The one option is `rounding`: `"down"` or `"up"`.
    ///
    /// Returns `{ok, code, message, owner, ships, battles, takeover}`.
    #[func]
    fn resolve(
        star: AnyDictionary,
        fleets: AnyArray,
        #[opt(default = Options::none())] options: Options,
    ) -> VarDictionary {
        to_response(resolve_arrivals(&star, &fleets, &options))
    }

    /// Returns `{ok, code, message}`: whether a battle could have produced this record, or why not.
    #[func]
    fn check(battle: AnyDictionary) -> VarDictionary {
        to_response(
            parse_record::<Battle>("battle", &battle.to_variant())
                .and_then(|battle| Ok(battle.check_consistency()?)),
        )
    }

    /// The report of a battle for one player, in the current language. Options: `icon` (`false`
    /// omits the crossed swords) and `names` (`{player id: name}`, for three or more players).
    ///
    /// An impossible record returns `""` and logs the reason.
    #[func]
    fn describe(
        battle: AnyDictionary,
        viewer_id: String,
        star_name: String,
        opponent_name: String,
        #[opt(default = GdFleetCombat::STYLE_FULL)] style: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> GString {
        render_report("describe", || {
            let context =
                parse_report_context(&viewer_id, &star_name, &opponent_name, style, &options)?;
            Ok(reports::describe_battle(
                &parse_record("battle", &battle.to_variant())?,
                &context,
            )?)
        })
    }

    /// As `describe`, for the `takeover` of a star that changed owner with no battle.
    #[func]
    fn describe_takeover(
        takeover: AnyDictionary,
        viewer_id: String,
        star_name: String,
        opponent_name: String,
        #[opt(default = Options::none())] options: Options,
    ) -> GString {
        render_report("describe_takeover", || {
            let context = parse_report_context(
                &viewer_id,
                &star_name,
                &opponent_name,
                Self::STYLE_FULL,
                &options,
            )?;
            let takeover: Takeover = parse_record("takeover", &takeover.to_variant())?;
            Ok(reports::describe_takeover(&takeover, &context)?)
        })
    }

    /// The battle for an agent: nine fields, with players as `"me"`, `"opp"` or `null`.
    ///
    /// An impossible record returns `{}` and logs the reason.
    #[func]
    fn observe(battle: AnyDictionary, viewer_id: String) -> VarDictionary {
        run_and_log("observe", || {
            let battle = parse_record("battle", &battle.to_variant())?;
            Ok(to_dictionary(&reports::observe_battle(
                &battle, &viewer_id,
            )?))
        })
    }
}

fn parse_record<T: DeserializeOwned>(name: &str, record: &Variant) -> Result<T, InputError> {
    from_fields(record).map_err(|error| error.with_argument(name))
}

fn parse_fleet_options<T: DeserializeOwned>(options: &Options) -> Result<T, InputError> {
    options
        .deserialize()
        .map_err(|error| error.with_argument("options"))
}

fn resolve_arrivals(
    star: &AnyDictionary,
    fleets: &AnyArray,
    options: &Options,
) -> Result<Resolution, InputError> {
    let star: Star = parse_record("star", &star.to_variant())?;
    let fleets = fleets.iter_shared().enumerate();
    let fleets: Vec<Fleet> = fleets
        .map(|(index, fleet)| parse_record(&format!("fleets[{index}]"), &fleet))
        .collect::<Result<_, _>>()?;
    Ok(fleet::resolve(
        &star,
        &fleets,
        parse_fleet_options(options)?,
    )?)
}

fn parse_report_context<'a>(
    viewer_id: &'a str,
    star_name: &'a str,
    opponent_name: &'a str,
    style: i64,
    options: &Options,
) -> Result<ReportContext<'a>, InputError> {
    let style = match style {
        GdFleetCombat::STYLE_FULL => Style::Full,
        GdFleetCombat::STYLE_BRIEF => Style::Brief,
        _ => {
            let message = format!("expected STYLE_FULL or STYLE_BRIEF, found {style}");
            return Err(InputError::new(message).with_argument("style"));
        }
    };
    Ok(ReportContext {
        viewer_id,
        star_name,
        opponent_name,
        style,
        options: parse_fleet_options(options)?,
    })
}

/// A refusal has the same keys as a success, so that a script can read either.
fn to_response<T: Serialize + Default>(result: Result<T, InputError>) -> VarDictionary {
    #[derive(Serialize)]
    struct Response<T> {
        ok: bool,
        code: &'static str,
        message: String,
        #[serde(flatten)]
        value: T,
    }
    to_dictionary(&match result {
        Ok(value) => Response {
            ok: true,
            code: "",
            message: String::new(),
            value,
        },
        Err(error) => Response {
            ok: false,
            code: error.code,
            message: error.to_string(),
            value: T::default(),
        },
    })
}

fn run_and_log<T: Default>(method: &str, operation: impl FnOnce() -> Result<T, InputError>) -> T {
    operation().unwrap_or_else(|error| {
        godot_error!("GdFleetCombat.{method}: {error}");
        T::default()
    })
}

fn render_report(
    method: &str,
    create_message: impl FnOnce() -> Result<Message, InputError>,
) -> GString {
    run_and_log(method, || {
        Ok(GString::from(
            &create_message()?.render_text(&Translator::for_current_locale()),
        ))
    })
}
