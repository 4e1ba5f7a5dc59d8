//! Decides who may attack and counterattack, and with which weapon.

use super::evaluator::FormulaEvaluator;
use super::modifiers::collect_modifiers;
use super::{AttackPlan, CombatContext, Side};
use crate::json::find_closest;
use crate::refusal::require;
use crate::{Name, Refusal};

impl AttackPlan {
    /// Plans the attack with `weapon_id`, or else with the attacker's best usable weapon. The
    /// defender counters with its best. The plan's ids are all `NONE`, for a game to fill in.
    #[inline]
    pub(crate) fn with_best_weapons(
        context: &CombatContext,
        weapon_id: Option<&Name>,
    ) -> Result<Self, Refusal> {
        if weapon_id.is_none()
            && !context.sides.attacker.has_weapons()
            && !context.sides.defender.has_weapons()
        {
            return context.with_effects(|context| {
                check_can_attack(context)?;
                Self::new(context, can_counter(context))
            });
        }
        select_attacker_weapon(context, weapon_id)
    }

    /// Ranks plans for the attacker: by win margin, then by the expected exchange of HP fractions.
    fn get_score(&self) -> (f64, f64) {
        let (odds, max_hp) = (self.combat.compute_odds(), self.combat.get_max_hp());
        (
            odds.defender.falls_chance() - odds.attacker.falls_chance(),
            odds.attacker.get_mean_hp() / f64::from(max_hp.attacker)
                - odds.defender.get_mean_hp() / f64::from(max_hp.defender),
        )
    }
}

fn select_attacker_weapon(
    context: &CombatContext,
    weapon_id: Option<&Name>,
) -> Result<AttackPlan, Refusal> {
    let weapons = &context.sides.attacker.stats.unit_type.weapons;
    let is_requested =
        |id: &Name| weapon_id.is_none_or(|requested| requested.to_lowercase() == id.to_lowercase());
    let mut candidates =
        Vec::from_iter(weapons.iter().filter(|(id, _)| is_requested(id)).map(Some));
    match weapon_id {
        Some(id) if candidates.is_empty() => {
            let known = Vec::from_iter(weapons.keys().map(Name::as_str)).join(", ");
            return Err(Refusal::UnknownWeapon {
                weapon: id.clone(),
                closest: find_closest(id, weapons.keys()).cloned(),
                known: known.into(),
            });
        }
        None if candidates.is_empty() => candidates.push(None),
        _ => {}
    }

    let (mut best_plan, mut refusals) = (None, Vec::new());
    let mut armed = CombatContext { ..*context };
    for weapon in candidates {
        armed.sides.attacker = context.sides.attacker.with_weapon(weapon);
        armed.sides.defender = context.sides.defender.with_weapon(None);
        match armed.with_effects(check_can_attack) {
            Ok(()) => keep_better_plan(
                &mut best_plan,
                select_defender_weapon(&mut armed)?,
                Side::Attacker,
            ),
            Err(cause) => refusals.push(cause),
        }
    }
    // The weapon that is nearest to being in range explains the most.
    let get_range_deficit = |refusal: &Refusal| match *refusal {
        Refusal::OutOfRange {
            distance,
            range,
            min_range,
        } => distance
            .saturating_sub(range)
            .max(min_range.saturating_sub(distance)),
        _ => 0,
    };
    best_plan.ok_or_else(|| {
        refusals
            .into_iter()
            .min_by_key(get_range_deficit)
            .unwrap_or(Refusal::CannotAttack)
    })
}

fn select_defender_weapon(context: &mut CombatContext) -> Result<AttackPlan, Refusal> {
    let unarmed = context.sides.defender;
    if !unarmed.has_weapons() {
        return context.with_effects(|context| AttackPlan::new(context, can_counter(context)));
    }
    let mut best_plan = None;
    for weapon in &unarmed.stats.unit_type.weapons {
        context.sides.defender = unarmed.with_weapon(Some(weapon));
        let plan_counter = |context: &CombatContext| {
            (context.sides.defender.stats.can_attack() && can_counter(context))
                .then(|| AttackPlan::new(context, true))
        };
        if let Some(plan) = context.with_effects(plan_counter) {
            keep_better_plan(&mut best_plan, plan?, Side::Defender);
        }
    }
    context.sides.defender = unarmed;
    best_plan.map_or_else(
        || context.with_effects(|context| AttackPlan::new(context, false)),
        Ok,
    )
}

/// On a tie, keeps the earlier plan.
fn keep_better_plan(best_plan: &mut Option<AttackPlan>, plan: AttackPlan, side: Side) {
    let is_better = |best: &AttackPlan| match side {
        Side::Attacker => plan.get_score() > best.get_score(),
        Side::Defender => plan.get_score() < best.get_score(),
    };
    if best_plan.as_ref().is_none_or(is_better) {
        *best_plan = Some(plan);
    }
}

#[inline]
pub(super) fn check_can_attack(context: &CombatContext) -> Result<(), Refusal> {
    let (attacker, distance) = (&context.sides.attacker, context.distance);
    let stats = &attacker.stats;
    require!(stats.attacks_per_turn > 0, Refusal::NoAttacksLeft);
    require!(
        stats.is_in_range(distance),
        Refusal::OutOfRange {
            distance,
            range: stats.range,
            min_range: stats.min_range
        }
    );
    let has_attack = attacker.get_attack(context.rules, &context.sides.defender) > 0;
    require!(
        has_attack && can_target(context, Side::Attacker),
        Refusal::CannotTarget
    );
    Ok(())
}

#[inline]
fn can_counter(context: &CombatContext) -> bool {
    let (attacker, defender) = (&context.sides.attacker, &context.sides.defender);
    let (stats, is_ratio_model) = (&defender.stats, context.rules.get_strikes_model().is_none());
    let is_in_range = match stats.counter_range {
        Some(counter_range) => (stats.min_range..=counter_range).contains(&context.distance.max(1)),
        None if is_ratio_model => !attacker.stats.ranged,
        None => stats.is_in_range(context.distance),
    };
    // The ratio model counters with `defense`, so it needs no `attack`.
    is_in_range
        && (is_ratio_model || defender.get_attack(context.rules, attacker) > 0)
        && can_target(context, Side::Defender)
}

#[inline]
fn can_target(context: &CombatContext, side: Side) -> bool {
    context.sides[side]
        .find_target_filter(context.rules)
        .is_none_or(|formula| {
            FormulaEvaluator::new(context, &collect_modifiers(context))
                .evaluate_formula(formula, side)
                != 0
        })
}
