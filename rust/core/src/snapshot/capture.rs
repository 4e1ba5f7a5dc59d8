//! Converts a game to a [`BaseSnapshot`].
//!
//! Each state struct is destructured, so that a new field fails to compile until it is saved.

use std::collections::BTreeMap;

use super::base::{
    self, BaseSnapshot, SafeConduct, SavedCity, SavedPlacement, SavedPlayer, SavedUnit,
};
use super::convert_values;
use crate::state::State;
use crate::state::board::{Board, Order, Squad, UnitPlacement};
use crate::state::war::{City, Player, Stance, Unit, War};
use crate::{Id, PlayerId};

impl BaseSnapshot {
    pub fn from_live(state: &State) -> Self {
        let State {
            war,
            board,
            is_format_1_playback: _,
        } = state;
        let War {
            rules: _,
            rng,
            turn,
            current_player_id,
            is_over,
            players,
            // Stored with each player.
            relations: _,
            units,
            cities,
            last_id,
            offers,
            safe_conducts,
            // Stored in `Extensions`.
            round: _,
            details: _,
            abilities: _,
            cargo: _,
            victory: _,
        } = war;
        let mut snapshot = Self {
            seed: rng.get_seed(),
            draws: rng.get_draw_count(),
            turn: *turn,
            current_player_id: *current_player_id,
            over: *is_over,
            last_id: *last_id,
            last_offer_id: offers.last_id,
            players: Vec::from_iter(
                players
                    .iter()
                    .map(|player| SavedPlayer::from_live(player, war)),
            ),
            cities: Vec::from_iter(
                cities
                    .iter()
                    .map(|city| SavedCity::from_live(city, board.as_ref())),
            ),
            units: Vec::with_capacity(units.len()),
            offers: offers.iter().map(|&offer| offer.into()).collect(),
            safe_conducts: safe_conducts.iter().map(SafeConduct::from_live).collect(),
            orders: BTreeMap::new(),
            squads: base::Squads::default(),
            undo: Vec::new(),
        };
        let to_saved_unit = |unit| SavedUnit::from_live(unit, war, board.as_ref());
        snapshot.units.extend(units.iter().map(to_saved_unit));
        if let Some(board) = board {
            let Board {
                map: _,
                occupancy: _,
                placements: _,
                city_tiles: _,
                orders,
                squads,
                undo_stack,
            } = board;

            snapshot.orders = convert_values(orders.clone());
            snapshot.squads = base::Squads {
                last_id: squads.last_id,
                active: squads.iter().map(|squad| squad.clone().into()).collect(),
            };
            let to_saved_move = |(id, before): &(Id, UnitPlacement)| {
                (*id, SavedPlacement::from_live(before, board))
            };
            snapshot.undo = undo_stack.iter().map(to_saved_move).collect();
        }
        snapshot
    }
}

impl SavedPlayer {
    fn from_live(player: &Player, war: &War) -> Self {
        let Player {
            id,
            name,
            gold,
            controller,
            personality,
            new_player_capture_prompt,
            eliminated,
            postures,
            grudges,
            // Stored in `Extensions`.
            recruitable_types: _,
            // Derived.
            unit_count: _,
            city_count: _,
            worker_count: _,
        } = player.clone();
        let others = war.players.iter().map(|other| other.id);
        Self {
            id,
            name,
            gold,
            controller: controller.into(),
            personality: personality.map(|kind| war.rules.personalities.get_id(kind).clone()),
            new_player_capture_prompt,
            eliminated,
            postures: convert_values(postures),
            grudges: convert_values(grudges),
            at_peace_with: Vec::from_iter(others.filter(|&to| {
                matches!(
                    war.relations.get_stance(id, to),
                    Some(Stance::Peace | Stance::Team)
                )
            })),
        }
    }
}

impl SavedCity {
    fn from_live(city: &City, board: Option<&Board>) -> Self {
        let City {
            id,
            name,
            owner,
            hp,
        } = city.clone();
        Self {
            id,
            name,
            owner,
            hp,
            cell: board.map(|board| board.get_cell(id)).unwrap_or_default(),
        }
    }
}

impl SavedUnit {
    fn from_live(unit: &Unit, war: &War, board: Option<&Board>) -> Self {
        let Unit {
            id,
            type_index,
            owner,
            hp,
            xp,
            posture_override,
            first_owner,
            first_type_index,
        } = *unit;
        Self {
            id,
            unit_type: war.rules.units.get_id(type_index).clone(),
            owner,
            hp,
            xp,
            posture_override: posture_override.into(),
            first_owner,
            first_type: war.rules.units.get_id(first_type_index).clone(),
            placement: board.map(|board| SavedPlacement::from_live(&board.placements[id], board)),
        }
    }
}

impl SavedPlacement {
    fn from_live(placement: &UnitPlacement, board: &Board) -> Self {
        let UnitPlacement {
            tile,
            moves_left,
            fortified_turns,
            is_resting,
            // Stored in `Extensions`.
            attacks: _,
        } = *placement;
        Self {
            cell: board.map.get_cell(tile),
            moves_left,
            fortified_turns,
            resting: is_resting,
        }
    }
}

impl SafeConduct {
    fn from_live((&(unit_id, from_player_id), &until_turn): (&(Id, PlayerId), &u32)) -> Self {
        Self {
            unit_id,
            from_player_id,
            until_turn,
        }
    }
}

impl From<Order> for base::Order {
    fn from(order: Order) -> Self {
        match order {
            Order::QueueAttack {
                target_id,
                target_owner,
                target_cell,
                posture,
            } => Self::QueueAttack {
                target_id,
                target_owner,
                target_cell,
                posture: posture.into(),
            },
            Order::AutoEngage { posture } => Self::AutoEngage {
                posture: posture.into(),
            },
            Order::AttackCity(mission) => Self::AttackCity(mission.into()),
            Order::Squad { squad_id, city_id } => Self::Squad { squad_id, city_id },
            Order::Guard {
                cell,
                radius,
                posture,
            } => Self::Guard {
                cell,
                radius,
                posture: posture.into(),
            },
            Order::Move { cell, idle_turns } => Self::Move { cell, idle_turns },
        }
    }
}

impl From<Squad> for base::Squad {
    fn from(squad: Squad) -> Self {
        Self {
            id: squad.id,
            owner: squad.owner,
            state: squad.state.into(),
            city_id: squad.city_id,
            city_cell: squad.city_cell,
            rally_cell: squad.rally_cell,
            posture: squad.posture.into(),
            members: squad.members.into_iter().map(Into::into).collect(),
            waited_turns: squad.waited_turns,
        }
    }
}
