//! Fleet battles as viewer-relative JSON, for agents.

use serde::Serialize;

use crate::fleet::{Battle, FleetError};
use crate::report::Side;
use crate::types::Name;

/// A battle record with player ids replaced by `me` and `opp`. An unowned garrison is `opp`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Observation {
    star: Name,
    attacker: Side,
    defender: Side,
    attacker_ships_before: u64,
    defender_ships_before: u64,
    attacker_losses: u64,
    defender_losses: u64,
    control_before: Option<Side>,
    control_after: Option<Side>,
}

/// Returns `battle` relative to `viewer_id`.
///
/// # Errors
/// If [`Battle::check_consistency`] fails.
pub fn observe_battle(battle: &Battle, viewer_id: &str) -> Result<Observation, FleetError> {
    battle.check_consistency()?;
    let get_side = |player: &Name| Side::from_player(player.as_str(), viewer_id);
    Ok(Observation {
        star: battle.star_id.clone(),
        attacker: get_side(&battle.attacker_id),
        defender: get_side(&battle.defender_id),
        attacker_ships_before: battle.attacker_ships_before,
        defender_ships_before: battle.defender_ships_before,
        attacker_losses: battle.attacker_losses,
        defender_losses: battle.defender_losses,
        control_before: battle.control_before.as_ref().map(get_side),
        control_after: battle.control_after.as_ref().map(get_side),
    })
}
