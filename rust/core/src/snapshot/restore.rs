//! Converts a [`BaseSnapshot`] to a game state. It validates only what construction requires, and
//! leaves the rest to `Game::check_invariants`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::base::{self, BaseSnapshot, SavedCity, SavedPlacement, SavedPlayer, SavedUnit};
use super::{Extensions, convert_values};
use crate::json::{Problem, ensure};
use crate::map::Map;
use crate::state::State;
use crate::state::board::{AttackState, Board, Order, Squad, UnitPlacement};
use crate::state::war::{City, MAX_PLAYERS, Offer, Player, Stance, Unit};
use crate::{Id, PlayerId, Refusal, Rng, Rules, SquadId, View};

impl BaseSnapshot {
    pub fn restore_state(
        self,
        rules: Arc<Rules>,
        map: Option<Map>,
        mut extensions: Extensions,
    ) -> Result<State, Problem> {
        let Self {
            seed,
            draws,
            turn,
            current_player_id,
            over,
            last_id,
            last_offer_id,
            players,
            cities,
            units,
            offers,
            safe_conducts,
            orders,
            squads,
            undo,
        } = self;
        let mut state = State::new(rules, seed);
        state.board = map.map(|map| Board::new(Arc::new(map)));
        extensions.restore_before_units(&mut state);
        let war = &mut state.war;
        war.rng = Rng::from_state(seed, draws);
        (war.turn, war.current_player_id, war.is_over) = (turn, current_player_id, over);
        (war.last_id, war.offers.last_id) = (last_id, last_offer_id);
        for offer in offers.into_iter().map(Offer::from) {
            let id = offer.id;
            ensure!(
                war.offers.get(id).is_none(),
                "offer {id} occurs twice in `offers`"
            );
            war.offers.insert(offer);
        }
        for conduct in safe_conducts {
            let key = (conduct.unit_id, conduct.from_player_id);
            war.safe_conducts.insert(key, conduct.until_turn);
        }
        let peace_pairs = players.iter().flat_map(|player| {
            player
                .at_peace_with
                .iter()
                .map(|&other_id| (player.id, other_id))
        });
        let peace_pairs = BTreeSet::from_iter(peace_pairs);
        for player in players {
            let id = player.id;
            restore_player(&mut state, player)
                .map_err(|cause| create_entity_problem("player", id, cause))?;
        }
        restore_relations(&mut state, &peace_pairs)?;
        check_ascending_ids("unit", units.iter().map(|unit| unit.id))?;
        check_ascending_ids("city", cities.iter().map(|city| city.id))?;
        for city in cities {
            let id = city.id;
            restore_city(&mut state, city)
                .map_err(|cause| create_entity_problem("city", id, cause))?;
        }
        for unit in units {
            let id = unit.id;
            restore_unit(&mut state, unit)
                .map_err(|cause| create_entity_problem("unit", id, cause))?;
        }
        if let Some(board) = &mut state.board {
            board.orders = convert_values(orders);
            for squad in squads.active {
                board.squads.push(squad.into());
            }
            board.squads.last_id = squads.last_id;
            for (id, before) in undo {
                let before = restore_placement(board, before)
                    .map_err(|cause| create_entity_problem("unit", id, cause));
                board.undo_stack.push_back((id, before?));
            }
        } else {
            let has_no_board_state = orders.is_empty()
                && undo.is_empty()
                && squads.active.is_empty()
                && squads.last_id == SquadId::NONE;
            ensure!(
                has_no_board_state,
                "`orders`, `squads` and `undo` must be empty in a game with no map"
            );
        }

        extensions.restore_into(&mut state)?;
        Ok(state)
    }
}

fn check_ascending_ids(
    entity_type: &str,
    ids: impl Iterator<Item = Id> + Clone,
) -> Result<(), Problem> {
    for (previous, id) in ids.clone().zip(ids.skip(1)) {
        ensure!(
            id > previous,
            "{entity_type} {id} occurs twice or out of order"
        );
    }
    Ok(())
}

fn create_entity_problem(entity_type: &str, id: impl std::fmt::Display, cause: Refusal) -> Problem {
    Problem::new(format!("{entity_type} {id}: {cause}"))
}

fn restore_player(state: &mut State, saved: SavedPlayer) -> Result<(), Refusal> {
    let personality =
        View::new(state).get_personality_index(&saved.personality.unwrap_or_default())?;
    state.war.insert_player(Player {
        id: saved.id,
        name: saved.name,
        gold: saved.gold,
        controller: saved.controller.into(),
        personality,
        new_player_capture_prompt: saved.new_player_capture_prompt,
        eliminated: saved.eliminated,
        postures: convert_values(saved.postures),
        grudges: convert_values(saved.grudges),
        recruitable_types: None,
        unit_count: 0,
        city_count: 0,
        worker_count: 0,
    });
    Ok(())
}

fn restore_relations(
    state: &mut State,
    peace_pairs: &BTreeSet<(PlayerId, PlayerId)>,
) -> Result<(), Problem> {
    let war = &mut state.war;
    let player_count = war.players.len();
    ensure!(
        player_count <= MAX_PLAYERS as usize,
        "there are {player_count} players, and the limit is {MAX_PLAYERS}"
    );
    for &(id, other_id) in peace_pairs {
        ensure!(
            war.relations
                .get_stance(id, other_id)
                .is_some_and(|stance| stance != Stance::Own),
            "player {id}: `at_peace_with` has {other_id}, which is not another player"
        );
        ensure!(
            peace_pairs.contains(&(other_id, id)),
            "player {id} is at peace with player {other_id}, but not the reverse"
        );
        war.relations.set_at_war(id, other_id, false);
    }
    Ok(())
}

fn restore_city(state: &mut State, saved: SavedCity) -> Result<(), Refusal> {
    if saved.owner != PlayerId::NONE {
        View::new(state).get_player(saved.owner)?;
    }
    if let Some(board) = &mut state.board {
        board.insert_city(saved.id, saved.owner, board.get_tile_at(saved.cell)?);
    }
    state.war.insert_city(City {
        id: saved.id,
        name: saved.name,
        owner: saved.owner,
        hp: saved.hp,
    });
    Ok(())
}

fn restore_unit(state: &mut State, saved: SavedUnit) -> Result<(), Refusal> {
    View::new(state).get_player(saved.owner)?;
    let unit = Unit {
        id: saved.id,
        type_index: View::new(state).get_unit_type_index(&saved.unit_type)?,
        owner: saved.owner,
        hp: saved.hp,
        xp: saved.xp,
        posture_override: saved.posture_override.into(),
        first_owner: saved.first_owner,
        first_type_index: View::new(state).get_unit_type_index(&saved.first_type)?,
    };
    state.war.insert_unit(unit);
    if let Some(placement) = saved.placement {
        let board = state.board.as_mut().ok_or(Refusal::NoMap)?;
        board.insert_unit(&state.war, &unit, restore_placement(board, placement)?);
    }
    Ok(())
}

fn restore_placement(board: &Board, saved: SavedPlacement) -> Result<UnitPlacement, Refusal> {
    Ok(UnitPlacement {
        tile: board.get_tile_at(saved.cell)?,
        moves_left: saved.moves_left,
        fortified_turns: saved.fortified_turns,
        is_resting: saved.resting,
        attacks: AttackState::default(),
    })
}

impl From<base::Order> for Order {
    fn from(order: base::Order) -> Self {
        match order {
            base::Order::QueueAttack {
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
            base::Order::AutoEngage { posture } => Self::AutoEngage {
                posture: posture.into(),
            },
            base::Order::AttackCity(mission) => Self::AttackCity(mission.into()),
            base::Order::Squad { squad_id, city_id } => Self::Squad { squad_id, city_id },
            base::Order::Guard {
                cell,
                radius,
                posture,
            } => Self::Guard {
                cell,
                radius,
                posture: posture.into(),
            },
            base::Order::Move { cell, idle_turns } => Self::Move { cell, idle_turns },
        }
    }
}

impl From<base::Squad> for Squad {
    fn from(squad: base::Squad) -> Self {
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
