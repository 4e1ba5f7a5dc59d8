//! Ransom prices, grudges, and the estimated probability of payment.

use super::View;
use crate::combat::AttackPlan;
use crate::state::war::Unit;
use crate::types::Controller;
use crate::{Gold, PlayerId};

impl View<'_> {
    /// Returns the price that `unit`'s owner would pay to ransom it.
    pub fn get_ransom_price(self, unit: &Unit) -> Gold {
        let stats = self.get_unit_stats(unit);
        self.get_rules()
            .compute_ransom_price(stats.unit_type, stats.build_cost)
    }

    /// Returns the sum of the ransom prices of the units that `plan` can capture.
    #[inline]
    pub(super) fn get_total_ransom_price(self, plan: &AttackPlan) -> Gold {
        let units = plan.capturable_ids.iter().map(|&id| self.expect_unit(id));
        units.map(|unit| self.get_ransom_price(unit)).sum()
    }

    /// Returns how many of `player_id`'s civilians `other_id` has destroyed, or 0 once the
    /// personality's `grudge_turns` have passed.
    pub(crate) fn get_grudge_count(self, player_id: PlayerId, other_id: PlayerId) -> u32 {
        let duration = self.get_personality(player_id).grudge_turns;
        let grudge = self.expect_player(player_id).grudges.get(&other_id);
        let active =
            grudge.filter(|grudge| self.get_turn().saturating_sub(grudge.last_turn) < duration);
        active.map_or(0, |grudge| grudge.destroyed)
    }

    /// Returns `captor`'s estimate of the probability that `owner` pays `price` before the offer expires.
    pub(super) fn estimate_pay_chance(self, captor: PlayerId, owner: PlayerId, price: Gold) -> f64 {
        let player = self.expect_player(owner);
        // Only the built-in AI's policy is known. Any other player may spend all of its gold.
        let threshold = match player.controller {
            Controller::Ai if self.get_grudge_count(owner, captor) > 0 => return 0.0,
            Controller::Ai => self.get_personality(owner).ransom_accept_threshold,
            Controller::Human | Controller::External => 1.0,
        };
        let turn_count = Gold::from(self.get_rules().balance.ransom_offer_duration_turns);
        let expected_gold = player.gold + self.get_income(owner) * turn_count;
        let coverage = match get_min_gold_to_pay(price, threshold) {
            required_gold if required_gold <= expected_gold => 1.0,
            required_gold => expected_gold as f64 / required_gold as f64,
        };
        self.get_personality(captor).ransom_trust * coverage * coverage
    }
}

/// Returns the minimum gold of which `price` is at most the fraction `threshold`. It uses
/// fixed-point arithmetic, because in floating point 0.6 * 100 < 60.
pub(crate) fn get_min_gold_to_pay(price: Gold, threshold: f64) -> Gold {
    const MILLION: Gold = 1_000_000;
    match (threshold * MILLION as f64 + 0.5) as Gold {
        0 if price > 0 => Gold::MAX,
        millionths => (price * MILLION).div_ceil(millionths.max(1)),
    }
}
