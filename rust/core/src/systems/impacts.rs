//! Applies triggers and actions to the units that they affect.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Context, abilities, attack, economy, reactions};
use crate::combat::{CombatResult, FiredTrigger, ImpactAmounts, Pair, PlannedTrigger, Side};
use crate::event::{AbilityAddReason, AbilityRemoveReason, Event, GoldReason, KillReason};
use crate::map::Tile;
use crate::rules::{AreaCenter, CompiledImpact, Rules, TriggerEvent};
use crate::state::war::{AbilityHolder, HeldAbility};
use crate::types::MAX_GOLD;
use crate::view::{ActionTarget, View};
use crate::{Id, Name, PlayerId};

/// A kill at this depth of a chain of `kill` triggers fires no further trigger.
const MAX_TRIGGER_DEPTH: u32 = 8;

/// A unit or city as it was when a trigger fired. It may no longer exist.
#[derive(Clone, Copy, Default)]
struct Participant {
    id: Id,
    owner: PlayerId,
    tile: Option<Tile>,
}

/// The units that an impact affects, with its amounts for each.
type Targets = Vec<(Participant, ImpactAmounts)>;

/// An impact that waits to be applied.
struct PendingImpact<'r> {
    impact: &'r CompiledImpact,
    /// The unit that is credited with a kill.
    source: Participant,
    scope: ImpactScope,
    depth: u32,
}

enum ImpactScope {
    Units(Targets),
    /// The units around `center`, or around the holder if it is `None`, other than the holder and the opponent.
    Area {
        holder_id: Id,
        opponent_id: Id,
        center: Option<Tile>,
    },
}

/// Applies impacts in the order in which they were added, so a trigger runs after all that were
/// already waiting.
struct ImpactQueue<'r> {
    rules: &'r Rules,
    pending: VecDeque<PendingImpact<'r>>,
}

/// The triggers that a combat fired. It has already applied the HP changes of its two sides.
pub(super) struct CombatImpacts {
    /// Each has the targets of its area if its holder is defeated, and so will have left its tile.
    triggers: Vec<(PlannedTrigger, Option<Targets>)>,
    sides: Pair<Participant>,
    is_defeated: Pair<bool>,
}

impl CombatImpacts {
    /// `view` is the game before `result` is applied.
    pub fn new(view: View, ids: Pair<Id>, result: &CombatResult) -> Self {
        let (sides, is_defeated) = (
            Pair::from_fn(|side| Participant::new(view, ids[side])),
            Pair::from_fn(|side| result.hp_left[side] == 0),
        );
        let with_targets = |&FiredTrigger { trigger, .. }| {
            let list_area = || {
                list_targets(
                    view,
                    &PendingImpact::from_trigger(
                        view.get_rules(),
                        trigger,
                        sides,
                        sides[trigger.side],
                        0,
                    ),
                )
            };
            (
                trigger,
                (trigger.target.is_none() && is_defeated[trigger.side]).then(list_area),
            )
        };
        Self {
            triggers: result.fired_triggers.iter().map(with_targets).collect(),
            sides,
            is_defeated,
        }
    }
}

impl<'r> PendingImpact<'r> {
    fn from_trigger(
        rules: &'r Rules,
        trigger: PlannedTrigger,
        sides: Pair<Participant>,
        source: Participant,
        depth: u32,
    ) -> Self {
        let (compiled, opponent) = (
            trigger.get_compiled(rules),
            sides[trigger.side.get_opposite()],
        );
        let scope = match trigger.target {
            Some((target, amounts)) => ImpactScope::Units(vec![(sides[target], amounts)]),
            None => ImpactScope::Area {
                holder_id: sides[trigger.side].id,
                opponent_id: opponent.id,
                center: opponent
                    .tile
                    .filter(|_| compiled.center == AreaCenter::Opponent),
            },
        };
        Self {
            impact: &compiled.impact,
            source,
            scope,
            depth,
        }
    }
}

impl Participant {
    fn new(view: View, id: Id) -> Self {
        Self {
            id,
            owner: view.get_owner_id(id).unwrap_or_default(),
            tile: view.find_board().and_then(|board| board.find_tile(id)),
        }
    }
}

pub(super) fn apply_combat_impacts(context: &mut Context, combat: CombatImpacts) {
    let rules = Arc::clone(&context.state.war.rules);
    let mut queue = ImpactQueue::new(&rules);
    for (mut trigger, area_targets) in combat.triggers {
        let mut sides = combat.sides;
        if let Some((target, amounts)) = &mut trigger.target {
            (amounts.damage, amounts.heal) = (0, 0);
            // A defeated unit may still exist, captured. Only its former owner's gold is affected.
            if combat.is_defeated[*target] {
                sides[*target].id = Id::NONE;
            }
        }
        let pending =
            PendingImpact::from_trigger(&rules, trigger, sides, combat.sides[trigger.side], 0);
        queue.pending.push_back(PendingImpact {
            scope: area_targets.map_or(pending.scope, ImpactScope::Units),
            ..pending
        });
    }
    queue.apply_all(context);
}

pub(super) fn apply_action_impacts(
    context: &mut Context,
    impact: &CompiledImpact,
    unit_id: Id,
    targets: &[ActionTarget],
) {
    let rules = Arc::clone(&context.state.war.rules);
    let (view, mut queue) = (context.get_view(), ImpactQueue::new(&rules));
    let targets = targets
        .iter()
        .map(|target| (Participant::new(view, target.unit_id), target.amounts));
    queue.pending.push_back(PendingImpact {
        impact,
        source: Participant::new(view, unit_id),
        scope: ImpactScope::Units(targets.collect()),
        depth: 0,
    });
    queue.apply_all(context);
}

/// Runs the triggers of `player_id`'s units in id order, or of all units if it is `NONE`.
pub(super) fn run_turn_start_triggers(context: &mut Context, player_id: PlayerId) {
    let rules = Arc::clone(&context.state.war.rules);
    if !rules.get_compiled_abilities().has_turn_start_triggers {
        return;
    }
    let units = context
        .get_view()
        .iter_units()
        .filter(|unit| [PlayerId::NONE, unit.owner].contains(&player_id));
    // An ability that one of these triggers adds fires from the next turn on, whatever the unit order.
    let holders = units.map(|unit| (unit.id, context.get_view().list_unit_abilities(unit)));
    for (unit_id, held_at_start) in Vec::from_iter(holders.filter(|(_, held)| !held.is_empty())) {
        let view = context.get_view();
        let Some(unit) = view.get_free_unit(unit_id).ok().filter(|_| !view.is_over()) else {
            continue;
        };
        let (holder, mut queue) = (Participant::new(view, unit_id), ImpactQueue::new(&rules));
        let mut triggers = plan_triggers(view, unit_id, unit_id, TriggerEvent::TurnStart);
        triggers.retain(|trigger| held_at_start.contains(&trigger.ability));
        for trigger in triggers {
            let holders = [
                AbilityHolder::Unit(unit_id),
                AbilityHolder::Player(unit.owner),
            ];
            let held = holders.into_iter().find_map(|holder| {
                context
                    .state
                    .war
                    .abilities
                    .find_held(holder, trigger.ability)
            });
            // The first player's first turn has no start, so in round 1 only a duration, which
            // accounts for that, can fire.
            if view.get_turn() > 1 || held.is_some_and(|held| held.turns_left.is_some()) {
                let source = match trigger.target {
                    Some(_) => held.map(get_source).unwrap_or_default(),
                    None => holder,
                };
                queue.push_trigger(trigger, Pair::from_fn(|_| holder), source, 0);
            }
        }
        queue.apply_all(context);
    }
}

fn get_source(held: &HeldAbility) -> Participant {
    Participant {
        id: held.source_id,
        owner: held.source_owner,
        tile: None,
    }
}

/// Returns the triggers of `holder_id`, as the attacker, for an event that involves `opponent_id`.
fn plan_triggers(
    view: View,
    holder_id: Id,
    opponent_id: Id,
    on: TriggerEvent,
) -> Vec<PlannedTrigger> {
    let Ok(holder) = view.get_free_unit(holder_id) else {
        return Vec::new();
    };
    view.with_ability_evaluator(holder, view.expect_unit(opponent_id), None, |evaluator| {
        evaluator.plan_triggers(Side::Attacker, on).collect()
    })
}

impl<'r> ImpactQueue<'r> {
    fn new(rules: &'r Rules) -> Self {
        Self {
            rules,
            pending: VecDeque::new(),
        }
    }

    fn push_trigger(
        &mut self,
        trigger: PlannedTrigger,
        sides: Pair<Participant>,
        source: Participant,
        depth: u32,
    ) {
        self.pending.push_back(PendingImpact::from_trigger(
            self.rules, trigger, sides, source, depth,
        ));
    }

    /// Also runs the reactions, once every impact has been applied.
    fn apply_all(mut self, context: &mut Context) {
        let first_event_index = context.get_event_count();
        while let Some(pending) = self.pending.pop_front() {
            for (target, amounts) in list_targets(context.get_view(), &pending) {
                self.apply_impact(context, &pending, target, amounts);
            }
        }
        reactions::run_reactions(context, first_event_index, None);
    }

    fn apply_impact(
        &mut self,
        context: &mut Context,
        pending: &PendingImpact,
        target: Participant,
        amounts: ImpactAmounts,
    ) {
        let (impact, source, unit_id) = (pending.impact, pending.source, target.id);
        if let Some(player) = context.state.war.find_player(target.owner) {
            let gold = player
                .gold
                .saturating_add_signed(amounts.gold)
                .min(MAX_GOLD.max(player.gold));
            economy::set_gold(context, target.owner, gold, GoldReason::Ability);
        }
        let view = context.get_view();
        let Ok(&unit) = view.get_free_unit(unit_id) else {
            return;
        };
        let (damage, healed) = amounts.get_hp_changes(unit.hp, view.get_base_stats(&unit).max_hp);
        let (owner, ability) = (unit.owner, self.rules.abilities.get_id(impact.ability));
        let hp = unit.hp - damage;
        if damage > 0 {
            context.emit(Event::UnitDamaged {
                unit_id,
                unit_type: view.get_unit_type_id(&unit).clone(),
                owner,
                hp_before: unit.hp,
                hp_after: hp,
                ability: ability.clone(),
                source_id: source.id,
                source_owner: source.owner,
                cell: None,
                unit_name: Name::default(),
            });
        }
        if hp == 0 {
            return self.kill_unit(context, pending, target);
        }
        context.state.war.units[unit_id].hp = hp + healed;
        if healed > 0 {
            let (hp_before, hp_after, ability) = (hp, hp + healed, ability.clone());
            context.emit(Event::UnitHealed {
                unit_id,
                owner,
                hp_before,
                hp_after,
                cell: None,
                ability,
                source_id: source.id,
            });
        }
        let holder = AbilityHolder::Unit(unit_id);
        if let Some(ability) = impact.remove_ability {
            abilities::remove_ability(context, holder, ability, AbilityRemoveReason::Ability);
        }
        if let Some(ability) = impact.add_ability {
            let held = HeldAbility {
                source_id: source.id,
                source_owner: source.owner,
                ..abilities::create_held_ability(context.get_view(), holder, ability, impact.turns)
            };
            abilities::add_ability(context, holder, held, AbilityAddReason::Ability);
        }
    }

    fn kill_unit(&mut self, context: &mut Context, pending: &PendingImpact, victim: Participant) {
        let (view, source) = (context.get_view(), pending.source);
        let is_hostile = view.is_at_war(source.owner, victim.owner);
        if is_hostile
            && pending.depth < MAX_TRIGGER_DEPTH
            && view.get_owner_id(source.id) == Ok(source.owner)
        {
            for trigger in plan_triggers(view, source.id, victim.id, TriggerEvent::Kill) {
                self.push_trigger(
                    trigger,
                    Pair {
                        attacker: source,
                        defender: victim,
                    },
                    source,
                    pending.depth + 1,
                );
            }
        }
        if is_hostile
            && view
                .get_base_stats(view.expect_unit(victim.id))
                .unit_type
                .capturable
        {
            attack::destroy_civilian(context, victim.id, source.owner, source.id);
        } else {
            attack::kill_unit(
                context,
                victim.id,
                source.owner,
                source.id,
                KillReason::Ability,
            );
        }
    }
}

/// An area is evaluated for all of its units, in id order, before it affects any of them.
fn list_targets(view: View, pending: &PendingImpact) -> Targets {
    let (holder_id, opponent_id, center) = match pending.scope {
        ImpactScope::Units(ref targets) => return targets.clone(),
        ImpactScope::Area {
            holder_id,
            opponent_id,
            center,
        } => (holder_id, opponent_id, center),
    };
    let (Some(board), Ok(holder)) = (view.find_board(), view.get_free_unit(holder_id)) else {
        return Vec::new();
    };
    let center = center.unwrap_or_else(|| board.expect_tile(holder_id));
    let others = (board.iter_units_within(center, pending.impact.radius, None))
        .filter(|(unit, _)| ![holder_id, opponent_id].contains(&unit.id));
    let mut targets = Vec::from_iter(others.filter_map(|(unit, _)| {
        Some((
            Participant::new(view, unit.id),
            view.evaluate_impact_on(pending.impact, holder, unit, None)?,
        ))
    }));
    targets.sort_unstable_by_key(|(target, _)| target.id);
    targets
}
