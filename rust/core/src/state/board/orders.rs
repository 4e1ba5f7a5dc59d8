//! The stored state of standing orders. `systems::orders` runs them.

use std::ops::RangeInclusive;

use serde::Serialize;
use smallvec::SmallVec;

use super::Board;
use crate::types::{MemberStatus, MissionState, OrderKind, Posture, SquadState};
use crate::{Cell, Id, PlayerId, SquadId};

/// The valid numbers of units for forming a squad.
pub const SQUAD_SIZES: RangeInclusive<usize> = 3..=5;

const RECENT_CELL_COUNT: usize = 10;

/// A standing order. It runs at the end of its owner's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    /// Attacks one target, if its cell and owner are unchanged.
    QueueAttack {
        target_id: Id,
        target_owner: PlayerId,
        target_cell: Cell,
        posture: Posture,
    },
    /// Attacks the best target in range, every turn.
    AutoEngage { posture: Posture },
    /// Moves to a city and attacks it until it is conquered.
    AttackCity(Mission),
    /// Moves with a squad until the squad assigns missions.
    Squad { squad_id: SquadId, city_id: Id },
    /// Moves to `cell` in the fewest turns. It has been blocked for the last `idle_turns` turns.
    Move { cell: Cell, idle_turns: u32 },
    /// Attacks from within `radius` of `cell`, never advances beyond it, and otherwise returns to `cell`.
    Guard {
        cell: Cell,
        radius: u32,
        posture: Posture,
    },
}

/// One unit's attack on one city.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Mission {
    pub state: MissionState,
    pub city_id: Id,
    pub city_cell: Cell,
    /// [`SquadId::NONE`] if the unit is in no squad.
    pub squad_id: SquadId,
    pub posture: Posture,
    /// The end cells of the latest moves, oldest first, padded with the start cell.
    pub recent_cells: [Cell; RECENT_CELL_COUNT],
    pub lowest_distance: u32,
    pub lowest_city_hp: u32,
    /// The number of turns since `lowest_distance` or `lowest_city_hp` decreased.
    pub idle_turns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Member {
    pub unit_id: Id,
    pub status: MemberStatus,
}

/// Units that move to a city together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Squad {
    pub id: SquadId,
    pub owner: PlayerId,
    pub state: SquadState,
    pub city_id: Id,
    pub city_cell: Cell,
    pub rally_cell: Cell,
    pub posture: Posture,
    pub members: SmallVec<Member, { *SQUAD_SIZES.end() }>,
    /// The number of turns spent waiting in the current state.
    pub waited_turns: u32,
}

/// Every player's squads, in id order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Squads {
    pub last_id: SquadId,
    squads: Vec<Squad>,
}

impl Order {
    pub fn get_kind(&self) -> OrderKind {
        match self {
            Self::QueueAttack { .. } => OrderKind::QueueAttack,
            Self::AutoEngage { .. } => OrderKind::AutoEngage,
            Self::AttackCity(_) => OrderKind::AttackCity,
            Self::Squad { .. } => OrderKind::Squad,
            Self::Move { .. } => OrderKind::Move,
            Self::Guard { .. } => OrderKind::Guard,
        }
    }

    /// Returns [`Id::NONE`] for an order with no target.
    pub fn get_target_id(&self) -> Id {
        match *self {
            Self::QueueAttack { target_id, .. } => target_id,
            Self::AutoEngage { .. } | Self::Guard { .. } | Self::Move { .. } => Id::NONE,
            Self::AttackCity(Mission { city_id, .. }) | Self::Squad { city_id, .. } => city_id,
        }
    }

    /// Returns the goal of a move order, or the post of a guard order.
    pub fn find_destination(&self) -> Option<Cell> {
        match *self {
            Self::Guard { cell, .. } | Self::Move { cell, .. } => Some(cell),
            _ => None,
        }
    }

    /// Returns [`Posture::Default`] for a move order, and for a squad order, whose posture is the squad's.
    pub fn get_posture(&self) -> Posture {
        match *self {
            Self::QueueAttack { posture, .. }
            | Self::AutoEngage { posture }
            | Self::Guard { posture, .. }
            | Self::AttackCity(Mission { posture, .. }) => posture,
            Self::Squad { .. } | Self::Move { .. } => Posture::Default,
        }
    }

    /// Returns [`SquadId::NONE`] if the unit is in no squad.
    pub fn get_squad_id(&self) -> SquadId {
        match *self {
            Self::AttackCity(Mission { squad_id, .. }) | Self::Squad { squad_id, .. } => squad_id,
            Self::QueueAttack { .. }
            | Self::AutoEngage { .. }
            | Self::Guard { .. }
            | Self::Move { .. } => SquadId::NONE,
        }
    }
}

impl Mission {
    pub(crate) fn get_last_cell(&self) -> Cell {
        self.recent_cells[RECENT_CELL_COUNT - 1]
    }

    pub(crate) fn record_move(&mut self, cell: Cell) {
        self.recent_cells.rotate_left(1);
        self.recent_cells[RECENT_CELL_COUNT - 1] = cell;
    }

    /// Returns whether moving to `cell` would repeat a recent move, which starts an oscillation.
    pub(crate) fn is_repeated_move(&self, cell: Cell) -> bool {
        let next_move = [self.get_last_cell(), cell];
        self.recent_cells
            .array_windows()
            .any(|past_move| *past_move == next_move)
    }
}

impl Squad {
    pub fn iter_active_ids(&self) -> impl Iterator<Item = Id> {
        self.iter_ids_where(|status| status == MemberStatus::Active)
    }

    pub(crate) fn iter_ids_where(
        &self,
        predicate: impl Fn(MemberStatus) -> bool,
    ) -> impl Iterator<Item = Id> {
        let members = self.members.iter();
        members.filter_map(move |member| predicate(member.status).then_some(member.unit_id))
    }
}

impl Squads {
    pub fn iter(&self) -> impl Iterator<Item = &Squad> {
        self.squads.iter()
    }

    pub fn get(&self, id: SquadId) -> Option<&Squad> {
        self.find_index(id).map(|index| &self.squads[index])
    }

    pub fn get_mut(&mut self, id: SquadId) -> Option<&mut Squad> {
        self.find_index(id).map(|index| &mut self.squads[index])
    }

    /// `squad.id` must exceed `last_id`.
    pub fn push(&mut self, squad: Squad) {
        self.last_id = squad.id;
        self.squads.push(squad);
    }

    pub fn remove(&mut self, id: SquadId) -> Option<Squad> {
        self.find_index(id).map(|index| self.squads.remove(index))
    }

    fn find_index(&self, id: SquadId) -> Option<usize> {
        self.squads.binary_search_by_key(&id, |squad| squad.id).ok()
    }
}

impl Board {
    /// Removes a unit's order, and sets its `status` in its squad.
    pub fn remove_order(&mut self, unit_id: Id, status: MemberStatus) -> Option<Order> {
        let order = self.orders.remove(&unit_id)?;
        if let Some(squad) = self.squads.get_mut(order.get_squad_id()) {
            for member in squad
                .members
                .iter_mut()
                .filter(|member| member.unit_id == unit_id)
            {
                member.status = status;
            }
        }
        Some(order)
    }
}
