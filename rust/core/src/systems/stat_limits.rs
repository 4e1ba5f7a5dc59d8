//! Keeps HP, movement points and attacks within stats that a command lowers. Raising a stat grants none.

use super::{Context, edit, unit_turn};
use crate::state::war::{AbilityHolder, Unit};
use crate::view::View;

/// Each unit before the change, with its `movement` and `attacks_per_turn`.
pub(super) struct StatLimits(Vec<(Unit, u32, u32)>);

impl StatLimits {
    /// Records the unit `holder`, or every unit of the player `holder`.
    pub fn from_holder(view: View, holder: AbilityHolder) -> Self {
        let record_unit = |unit: &Unit| {
            let stats = view.get_unit_stats(unit);
            (*unit, stats.movement, stats.attacks_per_turn)
        };
        Self(match holder {
            AbilityHolder::Unit(unit_id) => view
                .find_unit(unit_id)
                .map(record_unit)
                .into_iter()
                .collect(),
            AbilityHolder::Player(player_id) => {
                view.iter_units_of(player_id).map(record_unit).collect()
            }
        })
    }

    /// Emits `unit_changed` for each unit that loses HP or movement points, and `unit_turn_changed`
    /// for each that loses attacks.
    pub fn clamp_units(self, context: &mut Context) {
        for (before, old_movement, old_attack_limit) in self.0 {
            context.state.war.clamp_unit_hp(before.id);
            let view = context.get_view();
            let unit = view.expect_unit(before.id);
            let (has_lost_hp, stats) = (unit.hp != before.hp, view.get_unit_stats(unit));
            let placement = view
                .find_board()
                .map(|board| *board.expect_placement(unit.id));
            let clamped = placement
                .filter(|placement| stats.movement < old_movement.min(placement.moves_left.into()))
                .map(|placement| placement.clamp_to_stats(&stats));
            if let Some(clamped) = clamped {
                context.expect_board_mut().placements[before.id] = clamped;
            }
            if has_lost_hp || clamped.is_some() {
                let view = context.get_view();
                context.emit(edit::create_unit_change(
                    view,
                    &before,
                    view.get_unit_type_id(&before).clone(),
                ));
            }
            unit_turn::clamp_attacks(context, before.id, old_attack_limit);
        }
    }
}
