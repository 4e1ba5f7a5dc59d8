//! Estimates a combatant's strength from the exact odds of hypothetical attacks, at full HP on open
//! terrain. Results are cached in the rules, so of all abilities only a type's own count.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    ActiveAbilities, AttackPlan, CallerModifiers, CombatContext, CombatSide, Pair, UnitStats,
};
use crate::rules::{Rules, StatsKey};
use crate::types::{Posture, PostureSource};

/// The strength of a unit that deals as much damage as it takes. It equals `(attack + defense) * hp`
/// of the built-in warrior.
const EVEN_STRENGTH: f64 = 2_000.0;
/// Bounds the cost of one estimate under rules with many unit types.
pub(crate) const MAX_OPPONENT_COUNT: usize = 16;
/// Added to the HP fraction dealt, so that every strength is positive.
pub(super) const DEALT_OFFSET: f64 = 0.001;
/// Added to the HP fraction taken, so that every strength is finite.
pub(super) const TAKEN_OFFSET: f64 = 0.05;

impl UnitStats<'_> {
    /// Returns the strength at `hp`, for comparing groups of units and cities.
    #[inline]
    pub(crate) fn estimate_strength(&self, rules: &Rules, hp: u32) -> f64 {
        if rules.has_custom_matchups() {
            self.estimate_full_strength(rules) * f64::from(hp) / f64::from(self.max_hp)
        } else if self.is_city() {
            f64::from(2 * self.defense) * f64::from(hp)
        } else {
            f64::from(self.attack * self.attacks_per_turn + self.defense) * f64::from(hp)
        }
    }

    /// Returns the strength at full HP against an even sample of the armed unit types.
    pub(crate) fn estimate_full_strength(&self, rules: &Rules) -> f64 {
        rules.strength_memo.get_or_compute(self.create_key(), || {
            let types = sample_armed_types(rules, MAX_OPPONENT_COUNT);
            let opponents = Vec::from_iter(types.into_iter().map(|stats| (stats, 1)));
            self.estimate_strength_against(rules, &opponents, 1.0)
        })
    }

    /// Returns the strength at full HP against `opponents`, each with its unit count. It grows with
    /// the square root of damage dealt over damage taken, so that by Lanchester's square law the
    /// strengths of a group add up. `attack_weight` multiplies the damage of its own attacks.
    pub(crate) fn estimate_strength_against(
        &self,
        rules: &Rules,
        opponents: &[(UnitStats, u32)],
        attack_weight: f64,
    ) -> f64 {
        let attack_weight = attack_weight * f64::from(self.without_effects(rules).attacks_per_turn);
        let total_count: u32 = opponents.iter().map(|&(_, count)| count).sum();
        let (mut dealt, mut taken) = (DEALT_OFFSET, TAKEN_OFFSET);
        for (opponent, count) in opponents {
            let share = f64::from(*count) / f64::from(total_count);
            let (attacking, defending) = (
                self.estimate_losses(rules, opponent),
                opponent.estimate_losses(rules, self),
            );
            dealt += share * (attacking.defender * attack_weight + defending.attacker);
            taken += share * (attacking.attacker + defending.defender);
        }
        EVEN_STRENGTH * (dealt / taken).sqrt()
    }

    /// Returns whether an attack on `target` is allowed and can remove HP.
    pub(crate) fn can_damage(&self, rules: &Rules, target: &UnitStats) -> bool {
        !rules.has_custom_matchups() || self.estimate_losses(rules, target).defender > 0.0
    }

    /// Returns the expected fraction of its HP that each side loses when this unit attacks
    /// `defender` from its best distance. Both are 0 if every attack is refused.
    fn estimate_losses(&self, rules: &Rules, defender: &UnitStats) -> Pair<f64> {
        if self.is_city() || !self.without_effects(rules).can_attack() {
            return Pair::default();
        }
        let key = [self.create_key(), defender.create_key()];
        let [attacker, defender] = rules.loss_memo.get_or_compute(key, || {
            let stats = Pair {
                attacker: self,
                defender,
            };
            let abilities = Pair::from_fn(|side| stats[side].collect_type_abilities(rules));
            let sides = Pair::from_fn(|side| stats[side].create_side(rules, &abilities[side]));
            compute_best_losses(rules, sides)
        });
        Pair { attacker, defender }
    }

    fn is_city(&self) -> bool {
        self.type_index.is_none()
    }

    pub(super) fn create_key(&self) -> StatsKey {
        (
            self.type_index.map(|index| index.to_usize()),
            self.overrides.cloned().unwrap_or_default(),
        )
    }
}

impl<'a> UnitStats<'a> {
    pub(crate) fn collect_type_abilities(&self, rules: &Rules) -> ActiveAbilities<'a> {
        let by_unit_type = &rules.get_compiled_abilities().by_unit_type;
        ActiveAbilities::from_held(
            self.type_index
                .iter()
                .flat_map(|index| &by_unit_type[index.to_usize()])
                .copied(),
        )
    }

    /// Places it on the terrain of its domain with the smallest defense modifier and move cost.
    pub(super) fn create_side(
        &self,
        rules: &'a Rules,
        abilities: &'a ActiveAbilities,
    ) -> CombatSide<'a> {
        let stats = self.without_effects(rules);
        let stats = stats.with_max_hp(abilities.get_max_hp(rules, stats.max_hp));
        let terrain = (rules.terrain.iter())
            .map(|(_, terrain)| terrain)
            .filter(|terrain| terrain.has_domain_of(self.unit_type))
            .filter_map(|terrain| Some((terrain, terrain.get_move_cost(self.unit_type)?)))
            .min_by_key(|&(terrain, cost)| {
                (terrain.get_defense_percent(self.unit_type).abs(), cost)
            })
            .map(|(terrain, _)| terrain);
        CombatSide {
            is_city: self.is_city(),
            terrain,
            abilities,
            ..CombatSide::new(stats, stats.max_hp)
        }
    }
}

/// Returns an even sample of at most `max_count` of the armed unit types.
pub(super) fn sample_armed_types(rules: &Rules, max_count: usize) -> Vec<UnitStats<'_>> {
    let types = (rules.units.iter()).map(|(index, _)| UnitStats::from_type(rules, index));
    let armed = Vec::from_iter(types.filter(UnitStats::can_attack));
    let step = armed.len().div_ceil(max_count).max(1);
    armed.into_iter().step_by(step).collect()
}

/// Returns the result of [`compute_losses`] at the attacker's best distance, or zeros if no attack
/// deals damage.
pub(super) fn compute_best_losses(rules: &Rules, sides: Pair<CombatSide>) -> [f64; 2] {
    let distances = BTreeSet::from_iter(
        (sides.attacker.iter_weapon_choices())
            .flat_map(|side| [side.stats.min_range, side.stats.range]),
    );
    (distances.into_iter())
        .filter_map(|distance| compute_losses(rules, sides, distance))
        .filter(|&[_, dealt]| dealt > 0.0)
        .max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
        .unwrap_or_default()
}

/// Returns the HP fractions that the attacker and the defender lose, or `None` for a refused attack.
fn compute_losses(rules: &Rules, sides: Pair<CombatSide>, distance: u32) -> Option<[f64; 2]> {
    let no_modifiers = BTreeMap::new();
    let context = CombatContext {
        rules,
        sides,
        caller_modifiers: CallerModifiers::validate_pair(&no_modifiers, &no_modifiers).ok()?,
        distance,
        turn: 1,
        outcomes: None,
        posture: Posture::Destroy,
        posture_source: PostureSource::Default,
        can_capture: distance <= 1,
        advances_on_kill: true,
    };
    let plan = AttackPlan::with_best_weapons(&context, None).ok()?;
    let odds = plan.combat.compute_odds();
    let pairs = [
        (odds.attacker, sides.attacker),
        (odds.defender, sides.defender),
    ];
    Some(pairs.map(|(distribution, side)| {
        let losses = (distribution.iter_chances())
            .map(|(hp, chance)| chance * (f64::from(side.hp) - f64::from(hp)));
        losses.sum::<f64>() / f64::from(side.stats.max_hp)
    }))
}
