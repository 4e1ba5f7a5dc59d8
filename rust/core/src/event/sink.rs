use smallvec::SmallVec;

use super::{Audience, Event};
use crate::state::State;
use crate::{Cell, PlayerId};

/// Collects the events of commands, each with its audience. It can be cleared and reused.
#[derive(Clone, Debug, Default)]
pub struct EventSink {
    events: Vec<Event>,
    audiences: SmallVec<Audience, 4>,
}

impl EventSink {
    pub fn get_events(&self) -> &[Event] {
        &self.events
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }

    /// Iterates over the events whose audience includes `player_id`.
    pub fn iter_visible_to(&self, player_id: PlayerId) -> impl Iterator<Item = &Event> {
        let events = self.events.iter().zip(&self.audiences);
        events.filter_map(move |(event, audience)| audience.contains(player_id).then_some(event))
    }

    pub fn clear(&mut self) {
        self.events.clear();
        self.audiences.clear();
    }

    /// Adds `event`, with the current cell and name of its subject, and its audience in `state`.
    pub(crate) fn emit(&mut self, state: &State, mut event: Event) {
        if let Some(board) = &state.board {
            if let Event::CombatResolved(combat) = &mut event {
                combat.from = board.find_cell(combat.attacker_id);
            }
            if let Some((subject_id, cell)) = event.get_subject_cell_mut() {
                *cell = board.find_cell(subject_id);
            }
        }
        if !state.war.details.is_empty()
            && let Some((unit_id, name)) = event.get_unit_name_mut()
        {
            *name = state.war.get_unit_name(unit_id);
        }
        self.audiences
            .push(Audience::from_event(&event, &state.war));
        self.events.push(event);
    }

    /// Completes the event at `index` with the cell on which its displaced unit was placed. That
    /// cell is known only after the attacker's advance, whose event comes later.
    pub(crate) fn set_arrival_cell(&mut self, index: usize, arrival_cell: Cell) {
        if let Some((_, cell)) = self.events[index].get_subject_cell_mut() {
            *cell = Some(arrival_cell);
        }
    }
}
