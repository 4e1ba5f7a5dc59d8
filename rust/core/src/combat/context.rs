//! The inputs of one combat, independent of any game state.

use std::collections::BTreeMap;

use super::{CombatSide, Pair, WeightedOutcome};
use crate::refusal::require;
use crate::rules::Rules;
use crate::types::{Posture, PostureSource, check_text};
use crate::{Name, Refusal};

const MAX_CALLER_MODIFIERS: usize = 32;
/// The maximum sum of the absolute percentages of one side's caller modifiers.
const MAX_CALLER_PERCENT: u64 = 3_000;

/// Everything that the modifiers and the combat model read.
pub(crate) struct CombatContext<'a> {
    pub rules: &'a Rules,
    pub sides: Pair<CombatSide<'a>>,
    pub caller_modifiers: Pair<CallerModifiers<'a>>,
    pub distance: u32,
    pub turn: u32,
    /// The caller's outcomes, which replace the model.
    pub outcomes: Option<&'a [WeightedOutcome]>,
    pub posture: Posture,
    pub posture_source: PostureSource,
    /// Whether the attacker is adjacent to the defender and could enter its cell.
    pub can_capture: bool,
    /// Whether the attacker may enter the cell of a unit that it defeats.
    pub advances_on_kill: bool,
}

/// Validated percentages by label, passed with one attack.
#[derive(Clone, Copy)]
pub(crate) struct CallerModifiers<'a>(&'a BTreeMap<Name, i32>);

impl CombatContext<'_> {
    /// Returns whether the defender keeps at least 1 HP: it is a city that the attacker cannot enter.
    #[inline]
    pub(super) fn has_defender_hp_floor(&self) -> bool {
        self.sides.defender.is_city && (self.sides.attacker.stats.ranged || !self.can_capture)
    }
}

impl<'a> CallerModifiers<'a> {
    #[inline]
    pub fn validate_pair(
        attacker: &'a BTreeMap<Name, i32>,
        defender: &'a BTreeMap<Name, i32>,
    ) -> Result<Pair<Self>, Refusal> {
        for (field, modifiers) in [
            ("attacker_modifiers", attacker),
            ("defender_modifiers", defender),
        ] {
            if !modifiers.is_empty() {
                check_caller_modifiers(field, modifiers)?;
            }
        }
        Ok(Pair {
            attacker: Self(attacker),
            defender: Self(defender),
        })
    }

    pub fn iter(self) -> impl Iterator<Item = (&'a Name, &'a i32)> {
        self.0.iter()
    }
}

fn check_caller_modifiers(
    field: &'static str,
    modifiers: &BTreeMap<Name, i32>,
) -> Result<(), Refusal> {
    let percentages = modifiers
        .values()
        .map(|percent| u64::from(percent.unsigned_abs()));
    let (row_count, total_percent) = (modifiers.len(), percentages.sum::<u64>());
    require!(
        row_count <= MAX_CALLER_MODIFIERS && total_percent <= MAX_CALLER_PERCENT,
        Refusal::bad_value(
            field,
            format!(
                "at most {MAX_CALLER_MODIFIERS} rows whose absolute values sum to at most \
             {MAX_CALLER_PERCENT}%, got {row_count} rows and {total_percent}%"
            )
        )
    );
    Ok(modifiers
        .keys()
        .try_for_each(|label| check_text("label", label, 0))?)
}
