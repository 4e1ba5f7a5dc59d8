//! The abilities, effective stats and turn state of a unit, and the results of the legal actions.

use std::collections::BTreeMap;

use serde::Serialize;

use super::is_default;
use crate::rules::{BuiltInStat, EffectStat};
use crate::state::war::{AbilityHolder, Unit};
use crate::view::AbilitySource;
use crate::{Cell, Command, Id, Name, View};

type StatValues = BTreeMap<Name, i64>;

/// The stats that a weapon can override.
const WEAPON_STATS: [BuiltInStat; 6] = [
    BuiltInStat::Attack,
    BuiltInStat::Defense,
    BuiltInStat::Range,
    BuiltInStat::MinRange,
    BuiltInStat::Ranged,
    BuiltInStat::CounterRange,
];

/// Every field is empty if the rules have no abilities.
#[derive(Debug, Default, Serialize)]
pub(super) struct UnitAbilities {
    #[serde(skip_serializing_if = "is_default")]
    abilities: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    auras: Vec<Name>,
    #[serde(skip_serializing_if = "is_default")]
    turns_left: BTreeMap<Name, u32>,
    #[serde(skip_serializing_if = "is_default")]
    cooldowns: BTreeMap<Name, u32>,
    /// The stats that abilities change outside combat.
    #[serde(skip_serializing_if = "is_default")]
    effective_stats: StatValues,
    #[serde(skip_serializing_if = "is_default")]
    effective_weapons: BTreeMap<Name, StatValues>,
    #[serde(skip_serializing_if = "is_default")]
    pending_promotions: u32,
    #[serde(skip_serializing_if = "is_default")]
    promotion_options: Vec<Name>,
}

/// The direct result of one legal `use_ability` command.
#[derive(Debug, Serialize)]
pub(super) struct ActionResult {
    unit_id: Id,
    ability: Name,
    #[serde(skip_serializing_if = "is_default")]
    cell: Option<Cell>,
    /// The HP of each affected unit after the action, by unit id.
    hp_after: BTreeMap<Id, u32>,
}

impl UnitAbilities {
    pub fn new(view: View, unit: &Unit) -> Self {
        let (catalog, mut row) = (&view.get_rules().abilities, Self::default());
        if catalog.is_empty() {
            return row;
        }
        for status in view.list_ability_statuses(AbilityHolder::Unit(unit.id)) {
            let to_entry = |turns| (turns > 0).then(|| (status.id.clone(), turns));
            row.turns_left.extend(to_entry(status.turns_left));
            row.cooldowns.extend(to_entry(status.cooldown));
            match status.source {
                AbilitySource::Aura => row.auras.push(status.id),
                _ => row.abilities.push(status.id),
            }
        }
        row.effective_stats = collect_changed_stats(view, unit);
        row.effective_weapons = collect_changed_weapons(view, unit);
        if view.can_see_private_state(unit.owner) {
            let options = view.list_promotion_options(unit.id).into_iter();
            row.promotion_options = options.map(|index| catalog.get_id(index).clone()).collect();
            if !row.promotion_options.is_empty() {
                row.pending_promotions = view.count_pending_promotions(unit);
            }
        }
        row
    }
}

fn collect_changed_stats(view: View, unit: &Unit) -> StatValues {
    let (rules, active) = (view.get_rules(), view.collect_all_abilities(unit, None));
    let base = view.get_base_stats(unit).without_effects(rules);
    let effects = active
        .iter_held_effects(rules)
        .chain(active.auras.iter().copied());
    let changed = effects
        .filter(|effect| !effect.is_combat_only)
        .filter_map(|effect| {
            let is_per_weapon = !base.unit_type.weapons.is_empty()
                && matches!(effect.stat, EffectStat::BuiltIn(stat) if WEAPON_STATS.contains(&stat));
            let name = effect.stat.get_name();
            let value = view.get_stat(unit.id, name).ok()?;
            (!is_per_weapon && value != base.get_base_stat(rules, name))
                .then(|| (name.into(), value))
        });
    changed.collect()
}

fn collect_changed_weapons(view: View, unit: &Unit) -> BTreeMap<Name, StatValues> {
    let (rules, base) = (view.get_rules(), view.get_base_stats(unit));
    let weapons = view
        .list_weapons(unit)
        .into_iter()
        .map(|(id, _, effective)| {
            let blocks = [base.get_weapon_stats(Some(id)), effective];
            let changed = WEAPON_STATS.into_iter().filter_map(|stat| {
                let [before, after] =
                    blocks.map(|block| base.with_block(block).get_built_in_stat(rules, stat));
                (before != after).then(|| (stat.get_name().into(), after))
            });
            (id.clone(), StatValues::from_iter(changed))
        });
    weapons.filter(|(_, stats)| !stats.is_empty()).collect()
}

/// Returns the attacks and actions that `unit` can still make, or `None` if it follows the basic
/// rule: one attack, which needs a movement point and ends its turn.
pub(super) fn find_attacks_left(view: View, unit: &Unit) -> Option<u32> {
    let (stats, balance) = (view.get_unit_stats(unit), &view.get_rules().balance);
    let placement = view
        .find_board()
        .and_then(|board| board.find_placement(unit.id));
    let count = match placement {
        Some(placement) if !placement.can_attack(&stats, balance) => 0,
        _ => view.get_attacks_left(unit),
    };
    let has_custom_turn = stats.attacks_per_turn != 1
        || stats.move_after_attack
        || count > 1
        || placement.is_some_and(|placement| {
            !balance.attack_requires_movement || count == 0 && placement.moves_left > 0
        });
    (has_custom_turn && (stats.can_attack() || view.has_action(unit))).then_some(count)
}

pub(super) fn list_action_results(view: View, commands: &[Command]) -> Vec<ActionResult> {
    let plans = commands.iter().filter_map(|command| match command {
        Command::UseAbility(action) => view.preview_action(action).ok(),
        _ => None,
    });
    let results = plans.map(|plan| ActionResult {
        unit_id: plan.unit_id,
        ability: plan.ability,
        cell: plan.cell,
        hp_after: plan
            .targets
            .iter()
            .map(|target| (target.unit_id, target.hp_after))
            .collect(),
    });
    results.collect()
}
