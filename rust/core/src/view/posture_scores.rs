//! Scores each posture in gold. The AI and its standing orders use the best allowed one.

use serde::Serialize;

use super::View;
use crate::combat::{AttackPlan, UnitStats, get_combat_xp};
use crate::rules::{Elimination, Rules};
use crate::state::war::Player;
use crate::types::{Posture, PostureSource};
use crate::{Attack, Id, PlayerId, Refusal};

/// The strength of the built-in warrior divided by its `build_cost`.
const STRENGTH_PER_GOLD: f64 = 100.0;

/// What each posture is worth to the attacker's owner. All are 0 if nothing can be captured.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PostureScores {
    /// `terms.unit_value + terms.future_production`
    pub capture: f64,
    /// `terms.denial_value * terms.aggression * terms.grudge * terms.poverty + terms.xp_value`
    pub destroy: f64,
    /// `terms.pay_chance * terms.ransom_value + (1 - terms.pay_chance) * terms.unpaid_value`
    pub ransom: f64,
    /// The allowed posture with the highest score.
    pub best: Posture,
    /// What the AI would use: `best`, unless the game has set a unit or relation posture.
    pub chosen: Posture,
    pub allowed: Vec<Posture>,
    pub terms: PostureTerms,
}

/// The parts of the scores. Values are summed over every unit that would be taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct PostureTerms {
    /// `build_cost` times `capture_weight`.
    pub unit_value: f64,
    /// `production_turns` of income, up to doubled by `worker_shortage`.
    pub future_production: f64,
    /// From 0, with all the workers that it wants, to 1, with none.
    pub worker_shortage: f64,
    /// `build_cost` times `denial_value_factor`.
    pub denial_value: f64,
    pub aggression: f64,
    /// A factor from 1.
    pub grudge: f64,
    /// A factor from 1.
    pub poverty: f64,
    pub xp_value: f64,
    pub price: f64,
    /// `price` times `ransom_weight`.
    pub ransom_value: f64,
    pub pay_chance: f64,
    /// The capture score times `unpaid_ransom_discount`.
    pub unpaid_value: f64,
}

impl View<'_> {
    /// Returns how the attacker's owner, AI or not, would score each posture. A target that is
    /// out of range is scored as if the attacker were at the nearest distance that it can attack from.
    pub fn score_postures(self, attacker_id: Id, target_id: Id) -> Result<PostureScores, Refusal> {
        let attack = Attack::new(attacker_id, target_id);
        let plan = match self.plan_attack_from(&attack, None) {
            Err(refusal @ Refusal::OutOfRange { .. }) => {
                self.plan_nearest_attack(&attack).unwrap_or(Err(refusal))?
            }
            other => other?,
        };
        Ok(self.score_plan_postures(&plan))
    }

    /// Returns the plan at the smallest distance that allows `attack`, or else the first refusal
    /// that is not `OutOfRange`.
    fn plan_nearest_attack(self, attack: &Attack) -> Option<Result<AttackPlan, Refusal>> {
        let range = self
            .get_unit_stats(self.expect_unit(attack.attacker_id))
            .range;
        let plan_at_distance = |distance| {
            let Some(board) = self.find_board() else {
                let attack = Attack {
                    distance: Some(distance),
                    ..attack.clone()
                };
                return Some(self.plan_attack_from(&attack, None));
            };
            let (map, target_tile) = (board.get_map(), board.find_tile(attack.target_id)?);
            let from = (map.iter_tiles_within(target_tile, distance))
                .find(|&tile| map.get_distance(tile, target_tile) == distance)?;
            Some(self.plan_attack_from(attack, Some(from)))
        };
        let mut results = (1..=range).filter_map(plan_at_distance);
        (results.clone().find(Result::is_ok))
            .or_else(|| results.find(|result| !matches!(result, Err(Refusal::OutOfRange { .. }))))
    }

    /// Returns the posture that the AI attacks with: the chosen one if the defender can be defeated.
    pub(crate) fn choose_ai_posture(self, plan: &AttackPlan) -> Posture {
        if plan.combat.can_defeat_defender() {
            self.score_plan_postures(plan).chosen
        } else {
            Posture::Default
        }
    }

    pub(crate) fn score_plan_postures(self, plan: &AttackPlan) -> PostureScores {
        let allowed = plan.get_allowed_postures().to_vec();
        if allowed.is_empty() {
            return PostureScores::default();
        }
        let terms = self.compute_posture_terms(plan);
        let capture = terms.unit_value + terms.future_production;
        let destroy =
            terms.denial_value * terms.aggression * terms.grudge * terms.poverty + terms.xp_value;
        let ransom =
            terms.pay_chance * terms.ransom_value + (1.0 - terms.pay_chance) * terms.unpaid_value;
        let scored = Posture::DECISIVE
            .into_iter()
            .zip([capture, destroy, ransom]);
        let best = scored
            .filter(|(posture, _)| allowed.contains(posture))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .map_or(Posture::Default, |(posture, _)| posture);
        let is_posture_unset = plan.posture_source == PostureSource::Default;
        PostureScores {
            capture,
            destroy,
            ransom,
            best,
            chosen: if is_posture_unset { best } else { plan.posture },
            allowed,
            terms,
        }
    }

    fn compute_posture_terms(self, plan: &AttackPlan) -> PostureTerms {
        let rules = self.get_rules();
        let captor = self.expect_player(self.expect_unit(plan.attacker_id).owner);
        let personality = self.get_personality(captor.id);
        let iter_targets = || plan.capturable_ids.iter().map(|&id| self.expect_unit(id));
        let get_captured_stats =
            |unit| UnitStats::from_type(rules, self.get_type_after_capture(unit, captor.id));
        let value: f64 = iter_targets()
            .map(|unit| get_unit_value(rules, &self.get_unit_stats(unit)))
            .sum();
        let income: f64 = iter_targets()
            .map(|unit| self.estimate_income(&get_captured_stats(unit)))
            .sum();
        let price = self.get_total_ransom_price(plan);

        let worker_shortage = self.get_worker_shortage(captor);
        let unit_value = value * personality.capture_weight;
        let future_production = income * personality.production_turns * (1.0 + worker_shortage);
        let gold_deficit = personality
            .comfortable_gold
            .saturating_sub(captor.gold.try_into().unwrap_or(u32::MAX));
        let xp = get_combat_xp(&rules.balance, plan.is_ranged()).attacker;
        let grudge_count = self.get_grudge_count(captor.id, plan.defender_owner);
        PostureTerms {
            unit_value,
            future_production,
            worker_shortage,
            denial_value: value * rules.balance.denial_value_factor,
            aggression: personality.destroy_civilian_aggression,
            grudge: 1.0 + personality.grudge_weight * f64::from(grudge_count),
            poverty: 1.0 + f64::from(gold_deficit) / f64::from(personality.comfortable_gold.max(1)),
            xp_value: f64::from(xp) * personality.xp_value,
            price: price as f64,
            ransom_value: price as f64 * personality.ransom_weight,
            pay_chance: if self.would_eliminate_defender(plan) {
                0.0
            } else {
                self.estimate_pay_chance(captor.id, plan.defender_owner, price)
            },
            unpaid_value: (unit_value + future_production) * personality.unpaid_ransom_discount,
        }
    }

    /// A player that loses its last city is eliminated, and cannot pay, unless it has scheduled units.
    fn would_eliminate_defender(self, plan: &AttackPlan) -> bool {
        self.get_rules().balance.elimination == Elimination::LastCity
            && self.find_city(plan.defender_id).is_some()
            && self
                .get_player(plan.defender_owner)
                .is_ok_and(|owner| owner.city_count == 1)
            && !self
                .get_reinforcements()
                .iter()
                .any(|unit| unit.owner == plan.defender_owner)
    }

    /// Returns the income per turn of a unit, or of the city that it can found.
    fn estimate_income(self, stats: &UnitStats) -> f64 {
        let city_income =
            self.get_rules().balance.city_income * u32::from(stats.unit_type.founds_city);
        f64::from(stats.income.max(city_income))
    }

    /// Returns the number of units with income that the player's personality aims for.
    pub(crate) fn get_target_worker_count(self, player_id: PlayerId) -> f64 {
        self.get_personality(player_id).workers_per_city
            * f64::from(self.expect_player(player_id).city_count.max(1))
    }

    fn get_worker_shortage(self, player: &Player) -> f64 {
        let (count, target_count) = (
            f64::from(player.worker_count),
            self.get_target_worker_count(player.id),
        );
        if count < target_count {
            1.0 - count / target_count
        } else {
            0.0
        }
    }
}

/// Returns `build_cost`, or a measure of strength for a unit that has none. It is at least 1.
pub(crate) fn get_unit_value(rules: &Rules, stats: &UnitStats) -> f64 {
    let value = match stats.build_cost {
        Some(cost @ 1..) => cost.into(),
        _ if rules.has_custom_matchups() => stats.estimate_full_strength(rules) / STRENGTH_PER_GOLD,
        _ => f64::from(stats.attack + stats.defense),
    };
    value.max(1.0)
}
