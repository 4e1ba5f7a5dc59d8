//! Resolves the fleets that arrive at a star in one turn.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::{check_player_id, check_ship_count};
use super::{Battle, FleetError, NPC_ID, Takeover};
use crate::types::Name;

/// A star before the fleets arrive.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Star {
    /// The star's short id, such as `K`.
    pub id: Name,
    /// The owner's player id. The key is required, so that a misspelled key is not read as `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    pub owner: Option<Name>,
    /// The ship count of the garrison.
    pub ships: u64,
}

/// Ships that arrive together.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Fleet {
    /// The owner's player id.
    pub owner: Name,
    /// The ship count. A fleet with 0 ships is ignored.
    pub ships: u64,
}

/// The rounding mode for the winner's losses, which are half the loser's ship count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    /// Defeating 5 ships costs 2.
    #[default]
    Down,
    /// Defeating 5 ships costs 3.
    Up,
}

/// Options for [`resolve`].
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The rounding mode for the winner's losses.
    pub rounding: Rounding,
}

/// The state of a star after all arrivals are resolved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Resolution {
    /// The resulting owner's player id.
    pub owner: Option<Name>,
    /// The resulting ship count of the garrison.
    pub ships: u64,
    /// The battles, in chronological order.
    pub battles: Vec<Battle>,
    /// Set if the owner changed and no entry of `battles` records the change.
    pub takeover: Option<Takeover>,
}

/// Resolves one turn's arrivals at `star`. The result is independent of the order of `fleets`.
///
/// # Errors
/// If a player id is invalid, or one side has more than [`MAX_SHIPS`](super::MAX_SHIPS) ships.
pub fn resolve(star: &Star, fleets: &[Fleet], options: Options) -> Result<Resolution, FleetError> {
    check_player_id("star.owner", star.owner.as_ref())?;
    let mut garrison = check_ship_count("star.ships", star.ships)?;
    let mut invaders = BTreeMap::new();
    for fleet in fleets {
        check_player_id("fleet.owner", Some(&fleet.owner))?;
        let total_ships = if star.owner.as_ref() == Some(&fleet.owner) {
            &mut garrison
        } else {
            invaders.entry(&fleet.owner).or_default()
        };
        let ship_count = total_ships.saturating_add(fleet.ships);
        *total_ships = check_ship_count("the total of one owner's ships", ship_count)?;
    }

    let mut resolver = BattleResolver {
        star,
        rounding: options.rounding,
        battles: Vec::new(),
    };
    let mut survivor = None;
    let mut has_won_clash = false;
    for (owner, ships) in invaders.into_iter().filter(|&(_, ships)| ships > 0) {
        let arrival = Fleet {
            owner: owner.clone(),
            ships,
        };
        has_won_clash = survivor.is_some();
        survivor = match survivor {
            Some(survivor) => resolver.resolve_battle(survivor, arrival, true),
            None => Some(arrival),
        };
    }

    let Some(invader) = survivor else {
        return Ok(resolver.into_resolution(star.owner.clone(), garrison));
    };
    if garrison > 0 {
        let owner = star.owner.clone().unwrap_or(Name::new_static(NPC_ID));
        let winner = resolver.resolve_battle(
            invader,
            Fleet {
                owner,
                ships: garrison,
            },
            false,
        );
        Ok(resolver.transfer_control(winner))
    } else if has_won_clash {
        Ok(resolver.transfer_control(Some(invader)))
    } else {
        let takeover = Some(Takeover {
            star_id: star.id.clone(),
            control_before: star.owner.clone(),
            control_after: invader.owner.clone(),
        });
        Ok(Resolution {
            takeover,
            ..resolver.into_resolution(Some(invader.owner), invader.ships)
        })
    }
}

struct BattleResolver<'a> {
    star: &'a Star,
    rounding: Rounding,
    battles: Vec<Battle>,
}

impl BattleResolver<'_> {
    /// Records one battle. Returns the winner's remaining fleet, or `None` after a tie.
    fn resolve_battle(
        &mut self,
        attacker: Fleet,
        defender: Fleet,
        simultaneous: bool,
    ) -> Option<Fleet> {
        let get_losses = |own: u64, enemy: u64| match (own.cmp(&enemy), self.rounding) {
            (Ordering::Greater, Rounding::Down) => enemy / 2,
            (Ordering::Greater, Rounding::Up) => enemy.div_ceil(2),
            _ => own,
        };
        let attacker_losses = get_losses(attacker.ships, defender.ships);
        let defender_losses = get_losses(defender.ships, attacker.ships);
        self.battles.push(Battle {
            star_id: self.star.id.clone(),
            attacker_id: attacker.owner.clone(),
            defender_id: defender.owner.clone(),
            attacker_ships_before: attacker.ships,
            defender_ships_before: defender.ships,
            attacker_losses,
            defender_losses,
            control_before: self.star.owner.clone(),
            control_after: self.star.owner.clone(),
            simultaneous,
        });
        [(attacker, attacker_losses), (defender, defender_losses)]
            .into_iter()
            .map(|(fleet, losses)| Fleet {
                ships: fleet.ships - losses,
                ..fleet
            })
            .find(|fleet| fleet.ships > 0)
    }

    /// Transfers the star to `winner`, and records the change of control in the last battle.
    fn transfer_control(mut self, winner: Option<Fleet>) -> Resolution {
        let ships = winner.as_ref().map_or(0, |fleet| fleet.ships);
        let owner = winner
            .map(|fleet| fleet.owner)
            .filter(|owner| owner != NPC_ID);
        if let Some(last_battle) = self.battles.last_mut() {
            last_battle.control_after = owner.clone();
        }
        self.into_resolution(owner, ships)
    }

    fn into_resolution(self, owner: Option<Name>, ships: u64) -> Resolution {
        Resolution {
            owner,
            ships,
            battles: self.battles,
            takeover: None,
        }
    }
}
