//! The modifier rows that turn a base value into a strength.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CombatContext, Pair, Side};
use crate::Name;

/// The minimum strength, in percent of the base.
const MIN_PERCENT: i64 = 10;
/// The maximum strength, in percent of the base. It keeps the ratio model within `u128`.
pub(super) const MAX_PERCENT: i64 = 10_000;

/// The cause of a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ModifierSource {
    /// `name` is the terrain's name.
    Terrain,
    Fortified,
    Flanking,
    Veteran,
    /// A military unit is in the city.
    Garrison,
    /// A `bonus_vs` entry; `name` is the tag.
    Against,
    /// Passed by the caller; `name` is its label.
    Custom,
    /// Raises the total to the minimum strength, 10% of the base.
    Floor,
    /// A `strength` effect; `name` is the ability's name.
    Ability,
    /// Lowers the total to the maximum strength, 100 times the base.
    Ceiling,
}

/// One row of a strength's breakdown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub source: ModifierSource,
    pub name: Name,
    pub percent: i32,
}

/// A base value and the rows that modify it. The rows always sum to the total.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Strength {
    pub base: u32,
    pub modifiers: Vec<Modifier>,
}

impl Strength {
    /// Returns 100 plus the sum of the rows.
    pub fn get_percent(&self) -> i64 {
        let percentages = self.modifiers.iter().map(|row| i64::from(row.percent));
        100 + percentages.sum::<i64>()
    }

    pub fn get_total(&self) -> f64 {
        f64::from(self.base) * self.get_percent() as f64 / 100.0
    }

    pub(super) fn get_total_hundredths(&self) -> u32 {
        self.base * self.get_percent() as u32
    }

    /// Adds a row, unless `percent` is 0.
    #[inline]
    fn add_modifier(&mut self, source: ModifierSource, name: Option<&Name>, percent: i32) {
        if percent != 0 {
            let name = name.cloned().unwrap_or_default();
            self.modifiers.push(Modifier {
                source,
                name,
                percent,
            });
        }
    }
}

/// Returns each side's strength with every modifier that applies.
#[inline]
pub(super) fn collect_modifiers(context: &CombatContext) -> Pair<Strength> {
    Pair::from_fn(|side| collect_side_modifiers(context, side))
}

#[inline(always)]
fn collect_side_modifiers(context: &CombatContext, side: Side) -> Strength {
    use ModifierSource as Source;
    let CombatContext {
        rules,
        sides: Pair { attacker, defender },
        ..
    } = context;
    let (balance, caller_modifiers, is_defender) = (
        &rules.balance,
        context.caller_modifiers[side],
        side == Side::Defender,
    );
    let (side, opponent, base) = match side {
        Side::Attacker => (attacker, defender, attacker.get_attack(rules, defender)),
        Side::Defender => (defender, attacker, defender.get_defense(rules, attacker)),
    };
    let mut strength = Strength {
        base,
        modifiers: Vec::new(),
    };
    if let Some(terrain) = side.terrain
        && is_defender
        && let percent = terrain.get_defense_percent(side.stats.unit_type)
        && (side.stats.terrain_defense || percent < 0)
    {
        strength.add_modifier(Source::Terrain, Some(&terrain.name), percent);
    }
    let max_fortified = balance.fortify_percent_max.abs();
    let fortified =
        i32::from(is_defender) * i32::from(side.fortified_turns) * balance.fortify_percent_per_turn;
    for (source, percent) in [
        (
            Source::Fortified,
            fortified.clamp(-max_fortified, max_fortified),
        ),
        (
            Source::Garrison,
            i32::from(side.has_garrison) * balance.garrison_percent,
        ),
        (
            Source::Flanking,
            side.flanker_count as i32 * balance.flanking_percent,
        ),
    ] {
        strength.add_modifier(source, None, percent);
    }
    // A caller's row is listed even at 0%.
    for (name, &percent) in caller_modifiers.iter() {
        strength.modifiers.push(Modifier {
            source: Source::Custom,
            name: name.clone(),
            percent,
        });
    }
    strength.add_modifier(
        Source::Veteran,
        None,
        side.level as i32 * balance.veteran_percent,
    );
    for (tag, &percent) in &side.stats.unit_type.bonus_vs {
        if opponent.has_tag(tag) {
            strength.add_modifier(Source::Against, Some(tag), percent);
        }
    }
    for &(ability, percent) in side
        .adjustments
        .iter()
        .flat_map(|adjustments| &adjustments.strength_rows)
    {
        strength.add_modifier(
            Source::Ability,
            Some(&rules.abilities[ability].name),
            percent,
        );
    }
    let percent = strength.get_percent();
    strength.add_modifier(Source::Ceiling, None, (MAX_PERCENT - percent).min(0) as i32);
    let deficit = (MIN_PERCENT - percent).max(0);
    strength.add_modifier(Source::Floor, None, deficit as i32);
    strength
}
