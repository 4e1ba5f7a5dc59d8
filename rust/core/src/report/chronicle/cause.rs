//! Links an event to the earlier event of its command that caused it.

use crate::event::Combat;
use crate::{Event, Id, Name};

#[derive(Clone, Copy)]
pub(super) enum Cause<'a> {
    Combat(&'a Combat),
    /// The id of an ability.
    Ability(&'a Name),
}

#[derive(Default)]
pub(super) struct CauseTracker<'a> {
    last_combat: Option<&'a Combat>,
    /// The last unit that an ability reduced to 0 HP, and the id of that ability.
    last_victim: Option<(Id, &'a Name)>,
}

impl<'a> CauseTracker<'a> {
    /// Call it for every event, in order. Returns the ability that `event` is about or that killed
    /// its unit, and otherwise the latest combat, which may be `event`.
    #[inline]
    pub fn track_event(&mut self, event: &'a Event) -> Option<Cause<'a>> {
        match event {
            Event::CombatResolved(combat) => self.last_combat = Some(combat),
            Event::UnitDamaged {
                unit_id,
                ability,
                hp_after: 0,
                ..
            } => self.last_victim = Some((*unit_id, ability)),
            Event::UnitDamaged { ability, .. }
            | Event::AbilityAdded { ability, .. }
            | Event::AbilityRemoved { ability, .. }
            | Event::AbilityUsed { ability, .. } => return Some(Cause::Ability(ability)),
            Event::UnitKilled { unit_id, .. } | Event::CivilianDestroyed { unit_id, .. } => {
                if let Some((_, ability)) = self.last_victim.filter(|(id, _)| id == unit_id) {
                    return Some(Cause::Ability(ability));
                }
            }
            _ => {}
        }
        self.last_combat.map(Cause::Combat)
    }
}
