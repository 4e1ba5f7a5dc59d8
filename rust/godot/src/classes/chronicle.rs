//! `GdChronicle`: a game's log as text, and its observations for agents.

use std::sync::Arc;

use godot::prelude::*;
use serde::Serialize;
use spoils::Cell;
use spoils::event::Combat;
use spoils::report::chronicle::{Entry, Kind, Severity};

use super::access::GameAccess;
use crate::convert::{Options, parse_options, parse_player_id, parse_unsigned, to_dictionaries};
use crate::engine::translation::Translator;
use crate::runtime::SharedGame;

/// The game's log, from each player's perspective. Get it from `GdGame.chronicle`.
///
/// An entry is a Dictionary: `id`, `turn`, `type` (its event's), `kind`, `severity` (`"info"`,
/// `"warning"` or `"critical"`), `text` (plain, in the current language), `cell` (or `null`), and
/// for a fight `details` (lines of text) and `breakdown` (the `combat_resolved` event's fields).
///
/// A filter is `{severities, kinds, since_turn}`; an omitted key matches all entries. The kinds are
/// `fight`, `capture`, `ransom`, `city`, `mission`, `diplomacy` and `economy`.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct GdChronicle {
    base: Base<RefCounted>,
    shared: Arc<SharedGame>,
    /// The retention limit: beyond this many entries (500,000 by default) or 80 MB, the oldest are
    /// dropped. It is saved with the game.
    #[var(get = get_max_entries, set = set_max_entries)]
    max_entries: PhantomVar<i64>,
}

impl GameAccess for GdChronicle {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        &self.shared
    }
}

#[godot_api]
impl GdChronicle {
    /// The `player_id` that reads every entry, in the third person.
    #[constant]
    const SPECTATOR: i64 = 0;

    #[func]
    fn get_max_entries(&self) -> i64 {
        self.lock_session().get_chronicle().get_max_entries().into()
    }

    #[func]
    fn set_max_entries(&self, value: i64) {
        let result = self.run_update(|session| {
            session.set_max_chronicle_entries(parse_unsigned("max_entries", value)?);
            Ok(Vec::new())
        });
        Self::log_refusal("max_entries", result);
    }

    /// The entries that involve this player, and public entries, from `since_turn` on. Oldest
    /// first.
    #[func]
    fn entries_for(
        &self,
        player_id: i64,
        #[opt(default = 0)] since_turn: i64,
    ) -> Array<VarDictionary> {
        self.run_query("entries_for", |view| {
            let viewer = parse_player_id("player_id", player_id)?;
            let since_turn = u32::try_from(since_turn.max(0)).unwrap_or(u32::MAX);
            let session = self.lock_session();
            let entries = session
                .get_chronicle()
                .iter_entries(view, viewer, since_turn);
            Ok(render_entries(entries))
        })
    }

    /// How many of this player's entries match `filter`. It is cheap enough to call on every event.
    #[func]
    fn count_for(&self, player_id: i64, #[opt(default = Options::none())] filter: Options) -> i64 {
        self.run_query("count_for", |_| {
            let viewer = parse_player_id("player_id", player_id)?;
            let filter = parse_options(&filter)?;
            let session = self.lock_session();
            Ok(session.get_chronicle().count_entries(viewer, &filter) as i64)
        })
    }

    /// Up to `count` of the entries that match `filter`, from index `start`. Oldest first.
    #[func]
    fn page_for(
        &self,
        player_id: i64,
        start: i64,
        count: i64,
        #[opt(default = Options::none())] filter: Options,
    ) -> Array<VarDictionary> {
        self.run_query("page_for", |view| {
            let viewer = parse_player_id("player_id", player_id)?;
            let filter = parse_options(&filter)?;
            let start = parse_unsigned("start", start)?;
            let count = parse_unsigned("count", count)?;
            let session = self.lock_session();
            let entries = session
                .get_chronicle()
                .get_page(view, viewer, &filter, start, count);
            Ok(render_entries(entries))
        })
    }

    /// The game from this player's perspective, as compact JSON in `"me"` and `"opp"` terms. Set
    /// the options `legal_commands`, `map` and `rules` to `true` to add those parts.
    ///
    /// An unknown player returns `""` and logs an error.
    #[func]
    fn observation_for(
        &self,
        player_id: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> GString {
        self.run_query("observation_for", |_| {
            let viewer = parse_player_id("player_id", player_id)?;
            let options = parse_options(&options)?;
            let session = self.lock_session();
            let observation = session.get_observation(viewer, options)?;
            Ok(GString::from(&observation.to_json()))
        })
    }
}

impl GdChronicle {
    pub fn from_shared_game(shared: Arc<SharedGame>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            base,
            shared,
            max_entries: PhantomVar::default(),
        })
    }
}

#[derive(Serialize)]
struct ChronicleEntry {
    id: u64,
    turn: u32,
    r#type: &'static str,
    kind: Kind,
    severity: Severity,
    text: String,
    cell: Option<Cell>,
    details: Vec<String>,
    breakdown: Option<Combat>,
}

fn render_entries(entries: impl Iterator<Item = Entry>) -> Array<VarDictionary> {
    let translator = Translator::for_current_locale();
    to_dictionaries(entries.map(|entry| {
        ChronicleEntry {
            id: entry.id,
            turn: entry.turn,
            r#type: entry.event.get_type(),
            kind: entry.kind,
            severity: entry.severity,
            text: entry.text.render_text(&translator),
            cell: entry.cell,
            details: entry
                .format_details()
                .iter()
                .map(|line| line.render_text(&translator))
                .collect(),
            breakdown: entry.get_breakdown().cloned(),
        }
    }))
}
