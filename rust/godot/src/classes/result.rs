//! `GdResult`: a command's events or its refusal.

use godot::prelude::*;
use once_cell::sync::OnceCell;
use spoils::event::AttackSummary;
use spoils::rules::SkippedFile;
use spoils::{Command, Refusal};

use super::declaration::declare_class;
use crate::convert::{to_dictionaries, to_dictionary, to_signed_gold};
use crate::engine::translation::Translator;
use crate::runtime::Events;

declare_class! {
    /// A command's events, or the reason that it was refused.
    ///
    /// A refused command has changed nothing and logs nothing: check `ok`. Every result has every
    /// field. Those from `outcome` on describe an attack, and are 0 where there was none.
    #[class(tool, no_init, base = RefCounted)]
    pub struct GdResult {
        result: Result<Events, Refusal>,
        attack: Option<AttackSummary>,
        ai_command: Option<Command>,
        // A Variant, because unlike an `Array` it may be read by several threads.
        event_cache: OnceCell<Variant>,
        skipped_file_list: Vec<SkippedFile>,
    }

    read_only(this) {
        /// Whether the command was executed.
        ok: bool = this.result.is_ok();
        /// The refusal's stable code, such as `"not_enough_gold"`; empty when `ok`.
        code: GString = get_refusal_code(&this.result);
        /// The refusal as display text, in the current language; empty when `ok`.
        message: GString = get_refusal_message(&this.result);
        /// The command's events, in order. Each has a `type`, which is also the name of its signal.
        events: Array<VarDictionary> = this.event_cache.get_or_init(|| this.convert_events().to_variant()).to();
        /// From `GdGame.step_ai`, the command that the AI submitted; otherwise `{}`.
        command: VarDictionary = this.ai_command.as_ref().map(to_dictionary).unwrap_or_default();
        /// For files or rules that were refused, every error as `{file, line, field, message}`.
        problems: Array<VarDictionary> = this.list_problems();
        /// From `GdGame.load_rules`, whether or not it is `ok`, every file that was not read, as
        /// `{file, reason, message}`.
        skipped_files: Array<VarDictionary> = to_dictionaries(&this.skipped_file_list);
        /// The outcome for the defender: one of `GdCombat.OUTCOME_*`.
        outcome: i64 = this.read_attack(|attack| attack.outcome as i64);
        /// The outcome as a string: `"survived"`, `"killed"`, `"captured"`, `"ransom_offered"`,
        /// `"destroyed"` or `"none"`.
        outcome_tag: GString = this.attack.map_or("none", |attack| attack.outcome.into()).into();
        /// The HP that the defender lost.
        damage_dealt: u32 = this.read_attack(|attack| attack.damage_dealt);
        /// The HP that the attacker lost.
        damage_taken: u32 = this.read_attack(|attack| attack.damage_taken);
        /// Whether the attacker died in the counterattack.
        attacker_died: bool = this.read_attack(|attack| attack.attacker_died);
        /// The XP that the attacker gained. Taking a captive earns none.
        xp_gained: u32 = this.read_attack(|attack| attack.xp_gained);
        /// The gold demanded, if a ransom was offered.
        ransom_price: i64 = this.read_attack(|attack| to_signed_gold(attack.ransom_price));
        /// The id of the ransom offer, for `GdRansomQueue`.
        offer_id: u32 = this.read_attack(|attack| attack.offer_id.0);
        /// The turn in which that offer expires.
        expires_turn: u32 = this.read_attack(|attack| attack.expires_turn);
    }
}

impl GdResult {
    pub fn from_events(result: Result<Events, Refusal>) -> Gd<Self> {
        Self::from_ai_step(result, None)
    }

    pub fn from_ai_step(result: Result<Events, Refusal>, command: Option<Command>) -> Gd<Self> {
        let attack = result
            .as_ref()
            .ok()
            .and_then(|events| AttackSummary::from_events(events));
        Gd::from_object(Self::new(
            result,
            attack,
            command,
            OnceCell::new(),
            Vec::new(),
        ))
    }

    /// For a call that emits no events.
    pub fn from_status(status: Result<(), Refusal>) -> Gd<Self> {
        Self::from_events(status.map(|()| Events::default()))
    }

    /// For an attack outside any game.
    pub fn from_attack_summary(attack: Result<AttackSummary, Refusal>) -> Gd<Self> {
        let summary = attack.as_ref().ok().copied();
        Gd::from_object(Self::new(
            attack.map(|_| Events::default()),
            summary,
            None,
            OnceCell::new(),
            Vec::new(),
        ))
    }

    pub fn set_skipped_files(&mut self, skipped_files: Vec<SkippedFile>) {
        self.skipped_file_list = skipped_files;
    }

    fn read_attack<T: Default>(&self, read: impl FnOnce(AttackSummary) -> T) -> T {
        self.attack.map(read).unwrap_or_default()
    }

    fn convert_events(&self) -> Array<VarDictionary> {
        to_dictionaries(self.result.iter().flat_map(|events| events.iter()))
    }

    fn list_problems(&self) -> Array<VarDictionary> {
        match &self.result {
            Err(Refusal::BadRules { problems } | Refusal::BadScenario { problems }) => {
                to_dictionaries(problems.iter())
            }
            Err(
                Refusal::BadSave { problem }
                | Refusal::CannotReadFile { problem }
                | Refusal::CannotWriteFile { problem },
            ) => to_dictionaries([problem]),
            _ => Array::new(),
        }
    }
}

#[godot_api]
impl IRefCounted for GdResult {
    fn to_string(&self) -> GString {
        let description = match &self.result {
            Ok(events) => format!(
                "ok {:?}",
                Vec::from_iter(events.iter().map(|event| event.get_type()))
            ),
            Err(refusal) => format!("{}: {refusal}", refusal.get_code()),
        };
        GString::from(&format!("<GdResult {description}>"))
    }
}

/// Sets the keys `ok`, `code` and `message` of a query's result.
pub fn set_status_keys<T>(dictionary: &mut VarDictionary, result: &Result<T, Refusal>) {
    dictionary.set("ok", result.is_ok());
    dictionary.set("code", &get_refusal_code(result));
    dictionary.set("message", &get_refusal_message(result));
}

pub fn get_refusal_code<T>(result: &Result<T, Refusal>) -> GString {
    result.as_ref().err().map_or("", Refusal::get_code).into()
}

pub fn get_refusal_message<T>(result: &Result<T, Refusal>) -> GString {
    let render_message = |refusal: &Refusal| {
        GString::from(
            &refusal
                .to_message()
                .render_text(&Translator::for_current_locale()),
        )
    };
    result
        .as_ref()
        .err()
        .map(render_message)
        .unwrap_or_default()
}
