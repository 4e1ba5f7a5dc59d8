//! Combat from numbers alone, for a caller with no game.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{
    AttackPlan, AttackSummary, CallerModifiers, CombatContext, CombatResult, CombatSide, Pair,
    Preview, UnitStats, WeightedOutcome,
};
use crate::refusal::require;
use crate::rules::{Balance, BuiltInStat, Rules, RulesPatch, StatOverrides, scale_cost};
use crate::types::{MAX_BASE_STRENGTH, MAX_HP, Outcome, Posture, PostureSource, check_range};
use crate::{Gold, Id, Name, OfferId, Refusal, Rng};

/// The parameters of a combat. Only `attack` has no valid default.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StandaloneCombat {
    pub attack: u32,
    pub defense: u32,
    pub attacker_modifiers: BTreeMap<Name, i32>,
    pub defender_modifiers: BTreeMap<Name, i32>,
    /// The maximum HP if absent.
    pub attacker_hp: Option<u32>,
    pub defender_hp: Option<u32>,
    /// 100 if absent.
    pub attacker_max_hp: Option<u32>,
    pub defender_max_hp: Option<u32>,
    pub ranged: bool,
    /// Replaces the combat model of the rules. Its formulas may read the stats of either side.
    pub combat_model: Option<Value>,
    /// Further stats, such as the defender's `attack` and custom stats for formulas.
    pub attacker_stats: StatOverrides,
    pub defender_stats: StatOverrides,
    /// 2 if absent and `ranged`, else 1.
    pub distance: Option<u32>,
    /// Replaces the combat model.
    pub outcomes: Option<Vec<WeightedOutcome>>,
    pub defender_capturable: bool,
    /// Capture if absent.
    pub posture: Posture,
    /// The defender's, for the ransom price.
    pub build_cost: u32,
    /// The balance's default if absent.
    pub ransom_multiplier: Option<f64>,
}

/// The result of a [`StandaloneCombat`]. It has no offer, so `summary.offer_id` is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandaloneResult {
    pub summary: AttackSummary,
    pub combat: CombatResult,
    pub xp_gained: Pair<u32>,
}

impl StandaloneCombat {
    /// Returns the plan that a game would make, with every id `NONE`.
    pub fn plan_attack(&self, rules: &Rules) -> Result<AttackPlan, Refusal> {
        use BuiltInStat as S;
        let custom_rules = self
            .combat_model
            .as_ref()
            .map(|model| self.create_rules(rules, model))
            .transpose()?;
        let rules = custom_rules.as_ref().unwrap_or(rules);
        let create_side = |overrides, (hp_field, hp), (max_hp_field, max_hp): (_, Option<u32>)| {
            let mut stats = UnitStats::from_typeless(overrides);
            stats.block.max_hp =
                check_range(max_hp_field, max_hp.unwrap_or(stats.max_hp), 1..=MAX_HP)?;
            let hp = check_range(
                hp_field,
                Option::unwrap_or(hp, stats.max_hp),
                1..=stats.max_hp,
            )?;
            Ok::<_, Refusal>(CombatSide::new(stats, hp))
        };
        let overrides = Pair {
            attacker: rules.resolve_overrides(&self.attacker_stats)?,
            defender: rules.resolve_overrides(&self.defender_stats)?,
        };
        for (field, stats, stat) in [
            ("attacker_stats", &overrides.attacker, S::Attack),
            ("defender_stats", &overrides.defender, S::Defense),
        ] {
            require!(
                !stats.contains_key(stat.get_name()),
                Refusal::bad_value(
                    field,
                    format!("free of `{}`, which is a key of its own", stat.get_name())
                )
            );
        }
        let attack = check_range("attack", self.attack, 1..=MAX_BASE_STRENGTH)?;
        let defense = check_range("defense", self.defense, 0..=MAX_BASE_STRENGTH)?;
        let caller_modifiers =
            CallerModifiers::validate_pair(&self.attacker_modifiers, &self.defender_modifiers)?;
        let mut attacker = create_side(
            &overrides.attacker,
            ("attacker_hp", self.attacker_hp),
            ("attacker_max_hp", self.attacker_max_hp),
        )?;
        let mut defender = create_side(
            &overrides.defender,
            ("defender_hp", self.defender_hp),
            ("defender_max_hp", self.defender_max_hp),
        )?;
        (attacker.stats.block.attack, defender.stats.block.defense) = (attack, defense);
        attacker.stats.block.ranged |= self.ranged;
        let distance = self.distance.unwrap_or(1 + u32::from(self.ranged));
        if !overrides.attacker.contains_key(S::Range.get_name()) {
            attacker.stats.block.range = distance.max(1);
        }
        let (posture, posture_source) = match self.posture {
            Posture::Default => (Posture::Capture, PostureSource::Default),
            choice => (choice, PostureSource::Choice),
        };
        let context = CombatContext {
            rules,
            sides: Pair { attacker, defender },
            caller_modifiers,
            distance,
            turn: 1,
            outcomes: self.outcomes.as_deref(),
            posture,
            posture_source,
            can_capture: true,
            advances_on_kill: true,
        };
        let mut plan = AttackPlan::with_best_weapons(&context, None)?;
        plan.capturable_ids
            .extend(self.defender_capturable.then_some(Id::NONE));
        Ok(plan)
    }

    pub fn preview_attack(&self, rules: &Rules) -> Result<Preview, Refusal> {
        Ok(self
            .plan_attack(rules)?
            .into_preview(self.get_ransom_price(&rules.balance)?))
    }

    pub fn resolve_attack(
        &self,
        rules: &Rules,
        rng: &mut Rng,
    ) -> Result<StandaloneResult, Refusal> {
        let balance = &rules.balance;
        let (plan, price) = (self.plan_attack(rules)?, self.get_ransom_price(balance)?);
        plan.check_posture()?;
        let combat = plan.combat.sample_result(rng);
        let (outcome, xp_gained) = (
            plan.get_outcome(&combat),
            plan.get_xp_gained(balance, &combat),
        );
        let (hp_before, hp_left) = (plan.combat.get_hp(), combat.hp_left);
        let summary = AttackSummary {
            outcome,
            damage_dealt: hp_before.defender.saturating_sub(hp_left.defender),
            damage_taken: hp_before.attacker.saturating_sub(hp_left.attacker),
            attacker_died: hp_left.attacker == 0,
            xp_gained: xp_gained.attacker,
            ransom_price: price * Gold::from(outcome == Outcome::RansomOffered),
            offer_id: OfferId::NONE,
            expires_turn: 0,
        };
        Ok(StandaloneResult {
            summary,
            combat,
            xp_gained,
        })
    }

    /// Returns `base` with `model`, and with one unit type that declares the custom stats of both sides.
    fn create_rules(&self, base: &Rules, model: &Value) -> Result<Rules, Refusal> {
        let names = self
            .attacker_stats
            .keys()
            .chain(self.defender_stats.keys())
            .map(|name| name.to_lowercase());
        let custom_names = names.filter(|name| name.parse::<BuiltInStat>().is_err());
        let stats = Map::from_iter(custom_names.map(|name| (name, 0.into())));
        let units = json!({"unit": {"archetype": "civilian", "stats": stats}});
        Ok(base.with_patch(&RulesPatch(json!({"combat_model": model, "units": units})))?)
    }

    /// Returns the defender's ransom price, or 0 if it is not capturable.
    fn get_ransom_price(&self, balance: &Balance) -> Result<Gold, Refusal> {
        let multiplier = self
            .ransom_multiplier
            .unwrap_or(balance.default_ransom_multiplier);
        let multiplier = check_range("ransom_multiplier", multiplier, 0.0..=100.0)?;
        Ok(scale_cost(self.build_cost, multiplier) * Gold::from(self.defender_capturable))
    }
}
