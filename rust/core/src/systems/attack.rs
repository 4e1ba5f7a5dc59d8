//! Executes an attack: damage, XP, and the outcome for each defeated unit or city.

use super::dispatch::Plan;
use super::impacts::{self, CombatImpacts};
use super::reactions::{self, Advance};
use super::{Context, capture, unit_turn};
use crate::combat::{AttackPlan, CombatResult, Pair};
use crate::event::{CaptureReason, Combat, CombatTrigger, Event, KillReason, Priority};
use crate::state::board::UnitPlacement;
use crate::state::war::Unit;
use crate::types::{MAX_XP, Outcome, Posture};
use crate::view::{BoardView, View};
use crate::{Attack, Id, Name, PlayerId, Refusal};

/// How the result of an attack is determined.
#[derive(Clone, Copy)]
pub(crate) enum Resolution {
    Roll,
    /// The caller has reported that the defender was defeated.
    ForcedDefeat,
}

pub(super) fn plan_attack(
    view: View,
    attack: &Attack,
    resolution: Resolution,
) -> Result<Plan, Refusal> {
    let plan = view.plan_attack(attack)?;
    match resolution {
        Resolution::Roll => plan.check_posture()?,
        Resolution::ForcedDefeat => plan.check_forced_defeat()?,
    }
    Ok(Plan::Attack(plan, resolution))
}

/// Also runs the reactions, and then the triggers that the combat fired.
pub(super) fn apply_attack(context: &mut Context, plan: AttackPlan, resolution: Resolution) {
    let first_event_index = context.get_event_count();
    let war = &mut context.state.war;
    let result = match resolution {
        Resolution::Roll => plan.combat.sample_result(&mut war.rng),
        Resolution::ForcedDefeat => plan.combat.force_defeat(),
    };
    let (view, unit_id) = (context.get_view(), plan.attacker_id);
    let ids = Pair {
        attacker: unit_id,
        defender: plan.defender_id,
    };
    let combat_impacts =
        (!result.fired_triggers.is_empty()).then(|| CombatImpacts::new(view, ids, &result));
    let board = view.find_board().filter(|_| result.hp_left.attacker > 0);
    let placements =
        board.map(|board| plan_attacker_placements(board, &plan, plan.get_outcome(&result)));
    apply_combat_result(context, plan, result);

    if let Some((placement, _)) = placements {
        unit_turn::store_placement_after_attack(context, unit_id, placement);
    }
    // The advance happens once the defeated units have left the tile.
    let advance = placements.and_then(|(_, end)| Some(Advance { unit_id, end: end? }));
    reactions::run_reactions(context, first_event_index, advance);
    if let Some(combat_impacts) = combat_impacts {
        impacts::apply_combat_impacts(context, combat_impacts);
    }
}

/// Returns the surviving attacker's placement on its own tile, and on the defender's if it advances.
#[inline]
fn plan_attacker_placements(
    view: BoardView,
    plan: &AttackPlan,
    outcome: Outcome,
) -> (UnitPlacement, Option<UnitPlacement>) {
    let (unit, tile) = (
        view.expect_unit(plan.attacker_id),
        view.expect_tile(plan.defender_id),
    );
    let (before, stats) = (*view.expect_placement(unit.id), view.get_unit_stats(unit));
    // Destroying a lone civilian is a raid: the attacker stays where it is.
    let is_raid = outcome == Outcome::Destroyed
        && view.get_occupants(tile).get_civilian_id() == Some(plan.defender_id);
    let advances = plan.can_advance() && outcome != Outcome::Survived && !is_raid;
    let is_taken = plan.is_defender_capturable()
        && matches!(outcome, Outcome::Captured | Outcome::RansomOffered);
    let placement =
        if is_taken && !view.get_rules().balance.capture_ends_turn && before.moves_left > 0 {
            view.get_placement_after_move(unit, before.tile, view.get_step_cost(unit, tile))
        } else {
            before.with_attack_used(&stats)
        };
    (
        placement,
        advances.then(|| placement.with_tile_entered(tile)),
    )
}

fn apply_combat_result(context: &mut Context, mut plan: AttackPlan, result: CombatResult) {
    let view = context.get_view();
    let attacker = *view.expect_unit(plan.attacker_id);
    let (outcome, mut xp) = (
        plan.get_outcome(&result),
        plan.get_xp_gained(&view.get_rules().balance, &result),
    );
    if plan.is_blocked_by_hp_floor() && !context.state.is_format_1_playback {
        xp.attacker = 0;
    }
    let (defender_id, hp_left) = (plan.defender_id, result.hp_left);
    let is_defender_unit = view.find_unit(defender_id).is_some();
    let combat = create_combat_record(view, &mut plan, result, outcome, xp);
    context.emit(Event::CombatResolved(combat));

    context.state.war.end_safe_conducts(attacker.id);
    match (is_defender_unit, outcome == Outcome::Survived) {
        (true, true) => update_survivor(context, defender_id, hp_left.defender, xp.defender),
        (false, true) => context.state.war.cities[defender_id].hp = hp_left.defender,
        // An attacker that dies in the same combat captures nothing.
        (true, false) if hp_left.attacker == 0 => kill_unit(
            context,
            defender_id,
            attacker.owner,
            attacker.id,
            KillReason::Defending,
        ),
        (true, false) => resolve_defeated_unit(
            context,
            defender_id,
            &attacker,
            plan.posture,
            KillReason::Defending,
        ),
        (false, false) => conquer_city(context, defender_id, &attacker),
    }
    if outcome != Outcome::Survived && hp_left.attacker > 0 {
        for &unit_id in &plan.overrun_ids {
            let reason = context
                .get_view()
                .find_carrier_id(unit_id)
                .map_or(KillReason::Overrun, |_| KillReason::Carried);
            resolve_defeated_unit(context, unit_id, &attacker, plan.posture, reason);
        }
    }
    match hp_left.attacker {
        0 => kill_unit(
            context,
            attacker.id,
            plan.defender_owner,
            defender_id,
            KillReason::Attacking,
        ),
        hp => update_survivor(context, attacker.id, hp, xp.attacker),
    }
}

/// Moves the strengths out of `plan`.
fn create_combat_record(
    view: View,
    plan: &mut AttackPlan,
    result: CombatResult,
    outcome: Outcome,
    xp: Pair<u32>,
) -> Box<Combat> {
    let (attacker, defender) = (
        view.expect_unit(plan.attacker_id),
        view.find_unit(plan.defender_id),
    );
    let (strengths, hp_before) = (std::mem::take(&mut plan.strengths), plan.combat.get_hp());
    Box::new(Combat {
        attacker_id: attacker.id,
        attacker_type: view.get_unit_type_id(attacker).clone(),
        attacker_owner: attacker.owner,
        defender_id: plan.defender_id,
        defender_type: defender
            .map_or_else(Name::default, |unit| view.get_unit_type_id(unit).clone()),
        city_name: defender
            .is_none()
            .then(|| view.expect_city(plan.defender_id).name.clone()),
        defender_owner: plan.defender_owner,
        outcome,
        ranged: plan.is_ranged(),
        attacker_strength: strengths.attacker,
        defender_strength: strengths.defender,
        attacker_roll: result.rolls.attacker,
        defender_roll: result.rolls.defender,
        attacker_hp_before: hp_before.attacker,
        attacker_hp_after: result.hp_left.attacker,
        defender_hp_before: hp_before.defender,
        defender_hp_after: result.hp_left.defender,
        attacker_xp_gained: xp.attacker,
        defender_xp_gained: xp.defender,
        from: None,
        cell: None,
        model: plan.combat.get_model_type(),
        strikes: result.strikes,
        attacker_weapon: plan.weapons.attacker.clone(),
        defender_weapon: plan.weapons.defender.clone(),
        attacker_name: view.get_unit_name(attacker.id),
        defender_name: view.get_unit_name(plan.defender_id),
        triggers: result
            .fired_triggers
            .iter()
            .map(|fired| CombatTrigger {
                side: fired.trigger.side,
                ability: view
                    .get_rules()
                    .abilities
                    .get_id(fired.trigger.ability)
                    .clone(),
                target: fired.trigger.target.map(|(side, _)| side),
                damage: fired.damage,
                healed: fired.healed,
            })
            .collect(),
        attacker_max_hp: plan.combat.get_max_hp().attacker,
        defender_max_hp: plan.combat.get_max_hp().defender,
    })
}

pub(super) fn update_survivor(context: &mut Context, unit_id: Id, hp: u32, xp_gained: u32) {
    let war = &mut context.state.war;
    let unit = &mut war.units[unit_id];
    let level_before = unit.get_level(&war.rules.balance);
    unit.hp = hp;
    unit.xp = (unit.xp + xp_gained).min(MAX_XP);
    let (owner, level) = (unit.owner, unit.get_level(&war.rules.balance));
    if level > level_before {
        let unit_type = war.rules.units.get_id(unit.type_index).clone();
        context.emit(Event::UnitPromoted {
            unit_id,
            unit_type,
            owner,
            level,
            cell: None,
            unit_name: Name::default(),
        });
    }
}

fn resolve_defeated_unit(
    context: &mut Context,
    unit_id: Id,
    attacker: &Unit,
    posture: Posture,
    reason: KillReason,
) {
    let view = context.get_view();
    let is_capturable = view
        .get_unit_stats(view.expect_unit(unit_id))
        .unit_type
        .capturable;
    match posture.get_defeat_outcome(is_capturable) {
        Outcome::Captured => {
            capture::capture_unit(context, unit_id, attacker.id, CaptureReason::Fight)
        }
        Outcome::RansomOffered => capture::offer_ransom(context, unit_id, attacker),
        Outcome::Destroyed => destroy_civilian(context, unit_id, attacker.owner, attacker.id),
        Outcome::Killed | Outcome::Survived => {
            kill_unit(context, unit_id, attacker.owner, attacker.id, reason)
        }
    }
}

pub(super) fn kill_unit(
    context: &mut Context,
    unit_id: Id,
    killer: PlayerId,
    killer_id: Id,
    reason: KillReason,
) {
    let (unit_type, owner) = context.state.war.delete_unit(unit_id);
    context.emit(Event::UnitKilled {
        unit_id,
        unit_type,
        owner,
        killer,
        killer_id,
        reason,
        cell: None,
        unit_name: Name::default(),
    });
}

pub(super) fn destroy_civilian(
    context: &mut Context,
    unit_id: Id,
    destroyer: PlayerId,
    destroyer_unit_id: Id,
) {
    let war = &mut context.state.war;
    let ((unit_type, owner), turn) = (war.delete_unit(unit_id), war.turn);
    let grudge = war
        .get_player_mut(owner)
        .grudges
        .entry(destroyer)
        .or_default();
    grudge.destroyed = grudge.destroyed.saturating_add(1);
    grudge.last_turn = turn;
    context.emit(Event::CivilianDestroyed {
        unit_id,
        unit_type,
        owner,
        destroyer,
        destroyer_unit_id,
        cell: None,
        unit_name: Name::default(),
    });
}

pub(super) fn conquer_city(context: &mut Context, city_id: Id, attacker: &Unit) {
    let war = &mut context.state.war;
    let balance = &war.rules.balance;
    let hp = (war.get_city_stats(city_id).max_hp * balance.conquered_city_hp_percent).div_ceil(100);
    let city = &mut war.cities[city_id];
    city.hp = hp;
    let event = Event::CityConquered {
        city_id,
        city_name: city.name.clone(),
        owner: city.owner,
        conqueror: attacker.owner,
        unit_id: attacker.id,
        unit_type: war.get_unit_type_id(attacker).clone(),
        hp,
        priority: Priority::High,
        cell: None,
        unit_name: Name::default(),
    };
    war.set_city_owner(city_id, attacker.owner);
    context.emit(event);
}
