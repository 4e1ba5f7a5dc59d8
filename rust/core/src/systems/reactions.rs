//! Runs what events trigger, in this order: update the board, advance, settle cargo, free
//! captives, place displaced units, end orders, eliminate players.

use smallvec::SmallVec;

use super::movement::{self, MovePlan};
use super::{Context, capture, elimination, orders, placement, transport};
use crate::Id;
use crate::event::{MoveReason, Reactions};

use crate::state::board::UnitPlacement;

/// The move of a melee attacker to the tile that it has won.
pub(super) struct Advance {
    pub unit_id: Id,
    pub end: UnitPlacement,
}

/// The reactions of a range of events, each with the index of its event.
struct Batch {
    reactions: SmallVec<(usize, Reactions), 2>,
    next_event_index: usize,
}

impl Batch {
    /// Adds the reactions of the events that were emitted since the last call.
    fn collect_new_reactions(&mut self, context: &Context) {
        let events = context.sink.get_events();
        let new_events = (self.next_event_index..).zip(&events[self.next_event_index..]);
        (self.reactions)
            .extend(new_events.filter_map(|(index, event)| Some((index, event.get_reactions()?))));
        self.next_event_index = events.len();
    }

    fn iter_from(&self, start: usize) -> impl Iterator<Item = &Reactions> + Clone {
        self.reactions[start..]
            .iter()
            .map(|(_, reactions)| reactions)
    }
}

/// Runs the reactions of the events from `first_event_index` on, and of those that they emit.
pub(super) fn run_reactions(
    context: &mut Context,
    first_event_index: usize,
    mut advance: Option<Advance>,
) {
    let mut batch = Batch {
        reactions: SmallVec::new(),
        next_event_index: first_event_index,
    };
    let has_map = context.state.board.is_some();
    loop {
        batch.reactions.clear();
        batch.collect_new_reactions(context);
        if batch.reactions.is_empty() {
            return;
        }
        if has_map {
            batch
                .iter_from(0)
                .for_each(|reactions| remove_departed_from_board(context, reactions));
        }
        if let Some(Advance { unit_id, end }) = advance.take() {
            let from = context.expect_board_view().expect_tile(unit_id);
            let plan = MovePlan::new_direct(from, end);
            movement::move_unit(context, unit_id, plan, MoveReason::Advance);
            batch.collect_new_reactions(context);
        }
        place_displaced_units(context, &mut batch);
        if has_map {
            orders::end_stale_orders(context, batch.iter_from(0));
            for (player_id, loss) in batch.iter_from(0).filter_map(|reactions| reactions.loss) {
                elimination::check_elimination(context, player_id, loss);
            }
        }
        batch
            .iter_from(0)
            .for_each(|reactions| delete_details(context, reactions));
    }
}

/// Runs last, because the events of the other reactions name the removed unit.
fn delete_details(context: &mut Context, reactions: &Reactions) {
    let war = &mut context.state.war;
    let unit_id = reactions.departed_unit.as_ref().map(|unit| unit.unit_id);
    if let Some(id) = unit_id.or(reactions.removed_city_id)
        && war.units.get(id).is_none()
    {
        war.details.remove(id);
    }
}

fn remove_departed_from_board(context: &mut Context, reactions: &Reactions) {
    let (war, board) = context.state.split_mut();
    if let Some(city_id) = reactions.removed_city_id {
        board.remove_occupant(city_id);
        board.city_tiles.remove(city_id);
    }
    let Some(unit_id) = reactions.departed_unit.as_ref().map(|unit| unit.unit_id) else {
        return;
    };
    board.remove_occupant(unit_id);
    if war.units.get(unit_id).is_some() {
        let holder_id = war.find_holder_id(unit_id).unwrap_or(unit_id);
        board.placements[unit_id] = UnitPlacement::new_exhausted(board.get_tile(holder_id));
    } else {
        board.placements.remove(unit_id);
    }
}

/// Settles the cargo and frees the captives of departed units, and places every displaced unit. It repeats, because a
/// unit with no legal tile is lost, and may itself guard captives.
fn place_displaced_units(context: &mut Context, batch: &mut Batch) {
    let mut start = 0;
    while start < batch.reactions.len() {
        for (carrier_id, fate) in batch
            .iter_from(start)
            .filter_map(|reactions| reactions.carrier)
        {
            transport::settle_cargo(context, carrier_id, fate);
        }
        batch.collect_new_reactions(context);
        for guard in batch
            .iter_from(start)
            .filter_map(|reactions| reactions.departed_unit.as_ref())
        {
            capture::free_captives_of(context, guard.unit_id);
        }
        batch.collect_new_reactions(context);
        for (event_index, reactions) in &batch.reactions[start..] {
            if let Some((unit_id, destination)) = reactions.displaced_unit
                && context.state.board.is_some()
            {
                placement::place_displaced_unit(context, unit_id, destination, *event_index);
            }
        }
        start = batch.reactions.len();
        batch.collect_new_reactions(context);
    }
}
