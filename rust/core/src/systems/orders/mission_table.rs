//! The state machine of the attack-city mission, as rows of (state, guard, transition).
//! The first row whose state matches and whose guard holds is taken.

use once_cell::unsync::OnceCell;

use super::siege::get_siege_end;
use crate::combat::DistanceSet;
use crate::event::MissionCause::{self, NoProgress, NoRoute, Unarmed};
use crate::event::MissionEnd::{self, Failed, Stuck};
use crate::map::Tile;
use crate::state::board::Mission;
use crate::state::war::Unit;
use crate::types::MissionState::{self, Approaching, Attacking};
use crate::view::{BoardView, NavigationStep, Navigator};
use crate::{Attack, Id};
use Transition::{Continue, End};

type Guard = fn(&MissionContext) -> bool;

#[derive(Clone, Copy)]
pub(super) enum Transition {
    Continue(MissionState, fn(&MissionContext) -> Action),
    End(MissionEnd, MissionCause),
}

pub(super) enum Action {
    /// Evaluate the table again in the new state.
    Reevaluate,
    Move(Tile),
    /// A move that may lead away from the city.
    Detour(Tile),
    Attack(Id),
    /// End the unit's turn.
    Wait,
}

/// Applies while the city is an enemy's. Each guard may assume that those above it are false.
#[rustfmt::skip]
const TABLE: &[(MissionState, Guard, Transition)] = &[
    (Approaching, is_suspended,       Continue(Approaching, |_| Action::Wait)),
    (Approaching, cannot_attack,      End(Failed, Unarmed)),
    (Approaching, is_in_range,        Continue(Attacking, |_| Action::Reevaluate)),
    (Approaching, has_no_route,       End(Stuck, NoRoute)),
    (Approaching, has_timed_out,      End(Stuck, NoProgress)),
    (Approaching, cannot_act,         Continue(Approaching, |_| Action::Wait)),
    (Approaching, |_| true,           Continue(Approaching, approach_city)),

    (Attacking,   is_suspended,       Continue(Attacking, |_| Action::Wait)),
    (Attacking,   cannot_attack,      End(Failed, Unarmed)),
    (Attacking,   is_out_of_range,    Continue(Approaching, |_| Action::Reevaluate)),
    (Attacking,   has_timed_out,      End(Stuck, NoProgress)),
    (Attacking,   cannot_act,         Continue(Attacking, |_| Action::Wait)),
    (Attacking,   |_| true,           Continue(Attacking, attack_city)),
];

/// What guards and actions read.
pub(super) struct MissionContext<'a> {
    view: BoardView<'a>,
    unit: &'a Unit,
    mission: &'a Mission,
    navigator: OnceCell<Navigator<'a>>,
}

fn is_suspended(context: &MissionContext) -> bool {
    context.view.is_impaired(context.unit)
        && context.get_turns_left() > 0
        && (cannot_attack(context) || has_no_route(context))
}

fn cannot_attack(context: &MissionContext) -> bool {
    context.get_siege_distances().is_empty()
}

fn is_in_range(context: &MissionContext) -> bool {
    let MissionContext {
        view,
        unit,
        mission,
        ..
    } = *context;
    let distance = view
        .get_map()
        .get_distance(view.expect_tile(unit.id), view.expect_tile(mission.city_id));
    context.get_siege_distances().contains(distance)
}

fn is_out_of_range(context: &MissionContext) -> bool {
    !is_in_range(context)
}

fn has_no_route(context: &MissionContext) -> bool {
    context.get_navigator().get_distance().is_none()
}

fn has_timed_out(context: &MissionContext) -> bool {
    let get_distance = || context.get_navigator().get_distance().unwrap_or(u32::MAX);
    context.get_turns_left() == 0 && get_distance() >= context.mission.lowest_distance
}

fn cannot_act(context: &MissionContext) -> bool {
    context.view.check_can_act(context.unit).is_err()
}

fn can_attack_city(context: &MissionContext) -> bool {
    let attack = Attack::new(context.unit.id, context.mission.city_id);
    context.view.plan_attack(&attack).is_ok()
}

fn approach_city(context: &MissionContext) -> Action {
    match context
        .get_navigator()
        .plan_step(context.mission, context.get_turns_left())
    {
        NavigationStep::Advance(tile) => Action::Move(tile),
        NavigationStep::Detour(tile) => Action::Detour(tile),
        NavigationStep::AttackBlocker(enemy_id) => Action::Attack(enemy_id),
        // A unit that cannot reach an entrance may have a second weapon that is in range.
        NavigationStep::Blocked if can_attack_city(context) => {
            Action::Attack(context.mission.city_id)
        }
        NavigationStep::Blocked => Action::Wait,
    }
}

/// A unit that cannot conquer the city first vacates its entrance. A city with no defender is entered.
fn attack_city(context: &MissionContext) -> Action {
    let city_tile = context.view.expect_tile(context.mission.city_id);
    if context.view.can_stop(context.unit, city_tile) {
        return Action::Move(city_tile);
    }
    let exit = context.get_navigator().find_entrance_exit();
    exit.map_or(Action::Attack(context.mission.city_id), Action::Move)
}

impl<'a> MissionContext<'a> {
    pub fn new(view: BoardView<'a>, unit: &'a Unit, mission: &'a Mission) -> Self {
        Self {
            view,
            unit,
            mission,
            navigator: OnceCell::new(),
        }
    }

    pub fn get_transition(&self) -> Transition {
        if let Some((end, cause)) = get_siege_end(
            self.view,
            self.unit.owner,
            self.mission.city_id,
            [self.unit.id],
        ) {
            return End(end, cause);
        }
        let row = TABLE
            .iter()
            .find(|(state, guard, _)| *state == self.mission.state && guard(self));
        row.expect("the last guard of each state always holds").2
    }

    /// Returns the number of turns without progress that remain before the timeout.
    fn get_turns_left(&self) -> u32 {
        let timeout_turns = self.view.get_rules().balance.mission_patience_turns;
        timeout_turns.saturating_sub(self.mission.idle_turns)
    }

    fn get_siege_distances(&self) -> DistanceSet {
        self.view
            .get_siege_distances(self.unit, self.mission.city_id)
    }

    fn get_navigator(&self) -> &Navigator<'a> {
        self.navigator
            .get_or_init(|| Navigator::new_for_siege(self.view, self.unit, self.mission.city_id))
    }
}
