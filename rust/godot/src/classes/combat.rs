//! `GdCombat`: attacks and their previews.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use serde::Deserialize;
use spoils::combat::{StandaloneCombat, WeightedOutcome};
use spoils::war::Posture;
use spoils::{Attack, Command, Id, Name, Refusal, Rng, Rules};

use super::access::GameAccess;
use super::combat_preview::GdCombatPreview;
use super::result::{GdResult, set_status_keys};
use crate::convert::{
    Options, from_variant_with_stats, parse_id, parse_options, parse_player_id, to_array, to_cell,
    to_dictionaries, to_dictionary,
};
use crate::engine::seed::generate_seed;
use crate::runtime::SharedGame;

/// Attacks and their previews. Get it from `GdGame.combat`.
///
/// `preview`, `attack` and `resolve_defeat` take the same `options`:
///
/// - `posture`: a `POSTURE_*` for this attack only. It overrides every stored posture.
/// - `attacker_modifiers`, `defender_modifiers`: your own percentages, as `{"High ground": 25}`.
/// - `distance` (1) and `can_capture` (true), with no map only: the distance to the target, and
///   whether the attacker could enter its cell.
/// - `attacker_terrain`, `defender_terrain`, with no map only: the id of each side's terrain.
/// - `attacker_aura_ids`, `defender_aura_ids`, with no map only: the units whose auras reach each side.
/// - `weapon`: the id of the attacker's weapon. If absent or empty, the usable one with the best odds.
/// - `outcomes`: the possible results under your own formula, each
///   `{attacker_hp, defender_hp, weight}`, where `weight` (1) is a relative probability. They
///   replace the combat model for this attack.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct GdCombat {
    base: Base<RefCounted>,
    shared: Arc<SharedGame>,
}

impl GameAccess for GdCombat {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        &self.shared
    }
}

#[godot_api]
impl GdCombat {
    /// Not set: the next level applies. In order of precedence, the levels are the attack's own
    /// option, the unit's override, its owner's posture toward the other player, and the default.
    #[constant]
    const POSTURE_DEFAULT: i64 = 0;
    /// A defeated civilian changes owner.
    #[constant]
    const POSTURE_CAPTURE: i64 = 1;
    /// A defeated civilian is destroyed, for XP.
    #[constant]
    const POSTURE_DESTROY: i64 = 2;
    /// A defeated civilian is held, and its owner receives a ransom offer.
    #[constant]
    const POSTURE_RANSOM: i64 = 3;
    /// Ask the player: the attack is refused with `needs_posture` until it specifies a posture.
    #[constant]
    const POSTURE_PROMPT: i64 = 4;

    /// There was no attack.
    #[constant]
    const OUTCOME_NONE: i64 = 0;
    /// The defender survived.
    #[constant]
    const OUTCOME_SURVIVED: i64 = 1;
    /// A defender that cannot be captured died.
    #[constant]
    const OUTCOME_KILLED: i64 = 2;
    /// The unit or city changed owner.
    #[constant]
    const OUTCOME_CAPTURED: i64 = 3;
    /// The unit is held for ransom.
    #[constant]
    const OUTCOME_RANSOM_OFFERED: i64 = 4;
    /// A unit that could have been captured was destroyed.
    #[constant]
    const OUTCOME_DESTROYED: i64 = 5;

    /// The exact odds of `attack` with the same arguments. It uses no random numbers and changes
    /// nothing.
    #[func]
    fn preview(
        &self,
        attacker_id: i64,
        target_id: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdCombatPreview> {
        let attack = parse_attack(attacker_id, target_id, &options);
        GdCombatPreview::from_preview(
            attack.and_then(|attack| self.read_view(|view| view.preview_attack(&attack))),
        )
    }

    /// As `preview`, as if the attacker were on `cell`, regardless of the active player and its
    /// remaining movement points. Use it to show the odds before a move.
    #[func]
    fn preview_from(
        &self,
        attacker_id: i64,
        cell: Vector2i,
        target_id: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdCombatPreview> {
        let attack = parse_attack(attacker_id, target_id, &options);
        let cell = to_cell(cell);
        GdCombatPreview::from_preview(
            attack
                .and_then(|attack| self.read_view(|view| view.preview_attack_from(&attack, cell))),
        )
    }

    /// Every attack that the unit can make this turn, one for each target, cell and weapon, in
    /// ascending order of move cost; empty if it cannot act. Each has `target_id`, `cell` (the cell
    /// to attack from; `null` with no map), `weapon` (empty for a unit with no weapons),
    /// `defender_falls_chance`, `attacker_falls_chance`, `attacker_mean_hp` and `defender_mean_hp`.
    /// With no map, each weapon is evaluated at its minimum range.
    #[func]
    fn get_attack_options(&self, unit_id: i64) -> Array<VarDictionary> {
        self.run_query("get_attack_options", |view| {
            Ok(to_dictionaries(
                view.list_attack_options(parse_id("unit_id", unit_id)?),
            ))
        })
    }

    /// Attacks a unit or a city. On a map the defender of the target's cell is attacked.
    ///
    /// It is refused with `needs_posture` if it could capture a civilian and no posture is set: ask
    /// the player, then pass `{posture = ...}`.
    #[func]
    fn attack(
        &self,
        attacker_id: i64,
        target_id: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdResult> {
        self.run_command(|| parse_attack(attacker_id, target_id, &options).map(Command::Attack))
    }

    /// For a game with its own damage formula: reports that the target has been defeated, and
    /// applies the posture without a random roll.
    #[func]
    fn resolve_defeat(
        &self,
        attacker_id: i64,
        target_id: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            parse_attack(attacker_id, target_id, &options).map(Command::ResolveDefeat)
        })
    }

    /// A unit's effective posture toward another player's civilians, as `{posture, source}`: a
    /// `POSTURE_*` and `"unit"`, `"relation"` or `"default"`. For an unknown unit,
    /// `POSTURE_DEFAULT` and `""`.
    #[func]
    fn posture_for(&self, attacker_id: i64, other_player_id: i64) -> VarDictionary {
        let (posture, source): (_, &str) = self.run_query("posture_for", |view| {
            let unit = view.get_unit(parse_id("attacker_id", attacker_id)?).ok();
            let other = parse_player_id("other_player_id", other_player_id)?;
            let resolved = unit.map(|unit| view.resolve_posture(unit, other, Posture::Default));
            Ok(resolved
                .map(|(posture, source)| (posture, source.into()))
                .unwrap_or_default())
        });
        vdict! { "posture" => posture as i64, "source" => source }
    }

    /// The value of each posture to the attacker's owner, in gold: `capture`, `destroy`, `ransom`,
    /// with their components in `terms`. `best` is the allowed `POSTURE_*` that scores highest,
    /// `chosen` the one that the AI would use, and `allowed` those it could. With nothing to
    /// capture they are 0 and empty, as they are when `ok` is false and `code` and `message` say
    /// why.
    #[func]
    fn score_postures(&self, attacker_id: i64, target_id: i64) -> VarDictionary {
        let result = parse_id("attacker_id", attacker_id).and_then(|attacker| {
            self.read_view(|view| view.score_postures(attacker, parse_id("target_id", target_id)?))
        });
        let scores = result.clone().unwrap_or_default();
        let allowed = to_array(scores.allowed.iter().map(|&posture| posture as i64));
        let mut dictionary = to_dictionary(&scores);
        dictionary.set("best", scores.best as i64);
        dictionary.set("chosen", scores.chosen as i64);
        dictionary.set("allowed", &allowed);
        set_status_keys(&mut dictionary, &result);
        dictionary
    }

    /// The odds of a fight given as plain numbers, with no game and the built-in balance.
    ///
    /// `fight` requires `attack`. It may have `defense` (0), `attacker_hp`, `defender_hp`,
    /// `attacker_max_hp` and `defender_max_hp` (100), `attacker_modifiers`, `defender_modifiers`,
    /// `ranged`, `defender_capturable`, `posture` (Capture), `build_cost` and `ransom_multiplier`.
    ///
    /// `combat_model` replaces the ratio model, and its formulas may read `attacker_stats` and
    /// `defender_stats`, each `{stat name: value}`. `distance` defaults to 1, or 2 if `ranged`.
    /// `outcomes` is as for `attack`.
    #[func]
    fn preview_numbers(fight: AnyDictionary) -> Gd<GdCombatPreview> {
        let rules = &Rules::built_in();
        GdCombatPreview::from_preview(
            parse_fight(&fight).and_then(|fight| fight.preview_attack(rules)),
        )
    }

    /// Resolves the fight that `preview_numbers` describes. The same `seed` gives the same result;
    /// a negative one is replaced by a random one.
    #[func]
    fn resolve_numbers(fight: AnyDictionary, #[opt(default = -1)] seed: i64) -> Gd<GdResult> {
        let mut rng = Rng::new(seed.try_into().unwrap_or_else(|_| generate_seed()));
        let rules = &Rules::built_in();
        let result = parse_fight(&fight).and_then(|fight| fight.resolve_attack(rules, &mut rng));
        GdResult::from_attack_summary(result.map(|result| result.summary))
    }
}

impl GdCombat {
    pub fn from_shared_game(shared: Arc<SharedGame>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { base, shared })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AttackOptions {
    posture: Posture,
    attacker_modifiers: BTreeMap<Name, i32>,
    defender_modifiers: BTreeMap<Name, i32>,
    distance: Option<u32>,
    can_capture: Option<bool>,
    weapon: Option<Name>,
    attacker_terrain: Option<Name>,
    defender_terrain: Option<Name>,
    outcomes: Option<Vec<WeightedOutcome>>,
    attacker_aura_ids: Vec<Id>,
    defender_aura_ids: Vec<Id>,
}

fn parse_fight(fight: &AnyDictionary) -> Result<StandaloneCombat, Refusal> {
    Ok(from_variant_with_stats(
        &fight.to_variant(),
        &["attacker_stats", "defender_stats"],
    )?)
}

fn parse_attack(attacker_id: i64, target_id: i64, options: &Options) -> Result<Attack, Refusal> {
    let options: AttackOptions = parse_options(options)?;
    Ok(Attack {
        attacker_id: parse_id("attacker_id", attacker_id)?,
        target_id: parse_id("target_id", target_id)?,
        posture: options.posture,
        attacker_modifiers: options.attacker_modifiers,
        defender_modifiers: options.defender_modifiers,
        distance: options.distance,
        can_capture: options.can_capture,
        weapon: options.weapon,
        attacker_terrain: options.attacker_terrain,
        defender_terrain: options.defender_terrain,
        outcomes: options.outcomes,
        attacker_aura_ids: options.attacker_aura_ids,
        defender_aura_ids: options.defender_aura_ids,
    })
}
