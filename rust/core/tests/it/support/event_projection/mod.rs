//! Rebuilds the game state from events and the current rules, as a network client does.

#![deny(clippy::wildcard_enum_match_arm)]

mod state;

use std::collections::BTreeMap;

use spoils::board::{Member, MemberStatus, Squad, SquadState};
use spoils::event::{
    MissionCause, MissionEnd, MoveReason, ObjectiveChange, OrderEndReason, OrderKind,
};
use spoils::war::{Objective, Offer, Posture};
use spoils::{Event, Id, Rules, SquadId, View};

pub use state::ProjectedState;
use state::{OrderState, PlayerState, replace_expected};

/// Reads the game once, in [`EventProjection::new`], and afterwards only events and rules.
pub struct EventProjection {
    state: ProjectedState,
    /// For each unit, its `fortified_turns` before each move, which an undo restores.
    fortification_stacks: BTreeMap<Id, Vec<u32>>,
}

impl EventProjection {
    /// `view` must have no move to undo.
    pub fn new(view: View) -> Self {
        Self {
            state: ProjectedState::from_view(view),
            fortification_stacks: BTreeMap::new(),
        }
    }

    pub fn get_state(&self) -> &ProjectedState {
        &self.state
    }

    /// Panics if a previous value in `event` differs from the projected one.
    pub fn apply_event(&mut self, event: &Event, rules: &Rules) {
        use Event as E;
        let state = &mut self.state;
        match *event {
            E::CombatResolved(ref combat) => state.apply_combat(combat),
            E::UnitSpawned {
                unit_id,
                ref unit_type,
                owner,
                cell,
                ref unit_name,
                ref stats,
                hp,
            } => {
                state.add_unit(unit_id, owner, unit_type, cell, hp);
                let has_map = state.has_map;
                let unit = state.get_unit_mut(unit_id);
                (unit.name, unit.stats) = (unit_name.clone(), stats.clone());

                if has_map {
                    unit.restore_moves(rules);
                }
            }
            E::UnitRenamed {
                unit_id,
                ref unit_name,
                ..
            } => state.get_unit_mut(unit_id).name = unit_name.clone(),
            E::StatChanged {
                id,
                ref stat,
                value,
                ..
            } => {
                let stats = match state.cities.get_mut(&id) {
                    Some(city) => &mut city.stats,
                    None => &mut state.get_unit_mut(id).stats,
                };
                match value {
                    Some(value) => stats.insert(stat.clone(), value),
                    None => stats.remove(stat),
                };
            }
            E::UnitRecruited {
                unit_id,
                ref unit_type,
                owner,
                price,
                cell,
                hp,
                ..
            } => {
                state.get_player_mut(owner).gold -= price;
                state.add_unit(unit_id, owner, unit_type, Some(cell), hp);
            }
            E::UnitKilled { unit_id, owner, .. }
            | E::CivilianDestroyed { unit_id, owner, .. }
            | E::UnitLost { unit_id, owner, .. }
            | E::UnitRemoved { unit_id, owner, .. } => {
                assert_eq!(state.units.remove(&unit_id).unwrap().owner, owner)
            }
            E::UnitCaptured {
                unit_id,
                ref unit_type,
                ref new_type,
                owner,
                captor,
                hp,
                cell,
                ..
            } => {
                state.transfer_unit(unit_id, owner, captor, cell);
                let unit = state.get_unit_mut(unit_id);
                replace_expected(&mut unit.unit_type, unit_type.clone(), new_type.clone());
                unit.hp = hp;
            }
            E::UnitTransferred {
                unit_id,
                owner,
                new_owner,
                cell,
                ..
            } => state.transfer_unit(unit_id, owner, new_owner, cell),
            E::UnitChanged {
                unit_id,
                ref unit_type,
                ref new_type,
                hp_before,
                hp_after,
                xp,
                cell,
                moves_left,
                fortified_turns,
                ..
            } => {
                let unit = state.get_unit_mut(unit_id);
                replace_expected(&mut unit.unit_type, unit_type.clone(), new_type.clone());
                replace_expected(&mut unit.hp, hp_before, hp_after);
                (unit.xp, unit.cell) = (xp, cell);
                (unit.moves_left, unit.fortified_turns) = (moves_left, fortified_turns);
            }
            E::AbilityAdded {
                unit_id,
                owner,
                ref ability,
                ..
            } => drop(
                state
                    .get_abilities_mut(unit_id, owner)
                    .insert(ability.clone()),
            ),
            E::AbilityRemoved {
                unit_id,
                owner,
                ref ability,
                ..
            } => assert!(state.get_abilities_mut(unit_id, owner).remove(ability)),
            E::AbilityUsed {
                unit_id, xp_gained, ..
            } => {
                let unit = state.get_unit_mut(unit_id);
                unit.xp += xp_gained;
                unit.exhaust_moves();
            }
            E::UnitTurnChanged {
                unit_id,
                moves_left,
                ..
            } => state.get_unit_mut(unit_id).moves_left = moves_left,
            E::TurnChanged { turn_before, turn } => {
                replace_expected(&mut state.turn, turn_before, turn)
            }
            E::UnitDamaged {
                unit_id,
                hp_before,
                hp_after,
                ..
            }
            | E::UnitHealed {
                unit_id,
                hp_before,
                hp_after,
                ..
            } => replace_expected(&mut state.get_unit_mut(unit_id).hp, hp_before, hp_after),
            E::UnitPromoted { unit_id, level, .. } => {
                let xp = state.units[&unit_id].xp;
                let thresholds = rules.balance.veteran_xp.iter();
                assert_eq!(
                    thresholds.filter(|&&min_xp| xp >= min_xp).count(),
                    level as usize
                );
            }
            E::UnitMoved {
                unit_id,
                from,
                cell,
                ref path,
                moves_left,
                reason,
                ..
            } => {
                assert!(reason != MoveReason::Move || (path.len() > 1 && from != cell));
                let unit = state.get_unit_mut(unit_id);
                replace_expected(&mut unit.cell, Some(from), Some(cell));
                let stack = self.fortification_stacks.entry(unit_id).or_default();
                unit.moves_left = moves_left;
                unit.fortified_turns = match reason {
                    MoveReason::Move => {
                        stack.push(unit.fortified_turns);
                        0
                    }
                    MoveReason::Undo => stack.pop().unwrap(),
                    MoveReason::Advance | MoveReason::SteppedAside => 0,
                    MoveReason::Placed => unit.fortified_turns,
                };
            }
            E::UnitFortified { unit_id, .. } => {
                let unit = state.get_unit_mut(unit_id);
                (unit.moves_left, unit.fortified_turns) = (0, 1);
            }
            E::PostureOverrideChanged {
                unit_id, posture, ..
            } => state.get_unit_mut(unit_id).posture_override = posture,

            E::UnitRansomOffered {
                offer_id,
                unit_id,
                owner,
                captor,
                captor_unit_id,
                price,
                expires_turn,
                ..
            } => {
                let offer = Offer {
                    id: offer_id,
                    captor,
                    captor_unit_id,
                    owner,
                    unit_id,
                    price,
                    expires_turn,
                };
                assert_eq!(state.offers_by_captive.insert(unit_id, offer), None);
                state.get_player_mut(owner).is_ready = false;
                state.get_unit_mut(unit_id).carrier_id = None;
                state.get_unit_mut(unit_id).exhaust_moves();
            }
            E::UnitRansomAccepted {
                unit_id,
                owner,
                captor,
                price,
                cell,
                ..
            } => {
                state.get_player_mut(owner).gold -= price;
                state.get_player_mut(captor).gold += price;
                state.close_offer(unit_id, cell);
            }
            E::CaptiveFreed { unit_id, cell, .. } | E::UnitRansomExpired { unit_id, cell, .. } => {
                state.close_offer(unit_id, cell)
            }

            E::CityAdded {
                city_id,
                ref city_name,
                owner,
                cell,
            } => state.add_city(city_id, owner, city_name, cell, rules),
            E::CityFounded {
                city_id,
                ref city_name,
                owner,
                cell,
                ..
            } => state.add_city(city_id, owner, city_name, Some(cell), rules),
            E::CityTransferred {
                city_id,
                owner,
                new_owner,
                ..
            } => replace_expected(&mut state.get_city_mut(city_id).owner, owner, new_owner),
            E::CityConquered {
                city_id,
                owner,
                conqueror,
                hp,
                cell,
                ..
            } => {
                let city = state.get_city_mut(city_id);
                assert_eq!(cell, city.cell);
                replace_expected(&mut city.owner, owner, conqueror);
                city.hp = hp;
            }
            E::CityHealed {
                city_id,
                hp_before,
                hp_after,
                ..
            } => replace_expected(&mut state.get_city_mut(city_id).hp, hp_before, hp_after),
            E::CityChanged {
                city_id,
                ref city_name,
                hp_before,
                hp_after,
                ..
            } => {
                let city = state.get_city_mut(city_id);
                replace_expected(&mut city.hp, hp_before, hp_after);
                city.name = city_name.clone();
            }
            E::CityRemoved { city_id, owner, .. } => {
                assert_eq!(state.cities.remove(&city_id).unwrap().owner, owner)
            }

            E::OrderGiven {
                unit_id,
                order: kind,
                target_id,
                posture,
                destination,
                ..
            } => {
                // Only a squad's order is replaced without ending, by that squad's mission.
                let squad_id = state
                    .orders
                    .get(&unit_id)
                    .map_or(SquadId::NONE, |previous| {
                        assert_eq!(
                            (previous.kind, kind),
                            (OrderKind::Squad, OrderKind::AttackCity)
                        );
                        previous.squad_id
                    });

                state.orders.insert(
                    unit_id,
                    OrderState {
                        kind,
                        target_id,
                        squad_id,
                        posture,
                        destination,
                    },
                );
            }
            E::OrderEnded {
                unit_id, reason, ..
            } => {
                let is_lost = reason == OrderEndReason::UnitLost;
                state.end_order(
                    unit_id,
                    if is_lost {
                        MemberStatus::Lost
                    } else {
                        MemberStatus::Left
                    },
                );
            }

            E::MissionEnded {
                unit_id,
                reason,
                cause,
                ..
            } => {
                let status = match (reason, cause) {
                    (_, MissionCause::ArmyLost) => MemberStatus::Lost,
                    (MissionEnd::Stuck, _) => MemberStatus::Stuck,
                    _ => MemberStatus::Left,
                };
                state.end_order(unit_id, status);
            }
            E::SquadFormed {
                squad_id,
                owner,
                ref unit_ids,
                city_id,
                cell,
                posture,
                rally_cell,
                ..
            } => {
                for unit_id in unit_ids {
                    state.orders.get_mut(unit_id).unwrap().squad_id = squad_id;
                }
                let members = unit_ids.iter().map(|&unit_id| Member {
                    unit_id,
                    status: MemberStatus::Active,
                });
                let squad = Squad {
                    id: squad_id,
                    owner,
                    state: SquadState::Assembling,
                    city_id,
                    city_cell: cell,
                    rally_cell: rally_cell.unwrap(),
                    posture,
                    members: members.collect(),
                    waited_turns: 0,
                };
                assert_eq!(state.squads.insert(squad_id, squad), None);
            }
            E::SquadChanged {
                squad_id,
                state: squad_state,
                ..
            } => state.squads.get_mut(&squad_id).unwrap().state = squad_state,
            E::SquadEnded { squad_id, .. } => assert!(state.squads.remove(&squad_id).is_some()),

            E::PlayerAdded { player_id } => {
                assert_eq!(
                    state.players.insert(player_id, PlayerState::default()),
                    None
                );
                state.activate_first_player();
            }
            E::GoldChanged {
                player_id,
                gold_before,
                gold_after,
                ..
            } => replace_expected(
                &mut state.get_player_mut(player_id).gold,
                gold_before,
                gold_after,
            ),
            E::CivilianPostureChanged {
                player_id,
                other_player_id,
                posture,
            } => {
                let postures = &mut state.get_player_mut(player_id).postures;
                postures.insert(other_player_id, posture);
                postures.retain(|_, posture| *posture != Posture::Default);
            }
            E::DiplomacyChanged {
                player_id,
                other_player_id,
                at_war,
            } => {
                for (from, to) in [(player_id, other_player_id), (other_player_id, player_id)] {
                    let at_peace_with = &mut state.get_player_mut(from).at_peace_with;
                    let has_changed = if at_war {
                        at_peace_with.remove(&to)
                    } else {
                        at_peace_with.insert(to)
                    };
                    assert!(has_changed);
                }
            }
            E::TurnStarted { turn, player_id } => state.start_turn(turn, player_id, rules),
            E::PlayerReady { player_id } => {
                replace_expected(&mut state.get_player_mut(player_id).is_ready, false, true)
            }
            E::PlayerEliminated { player_id, .. } => replace_expected(
                &mut state.get_player_mut(player_id).is_eliminated,
                false,
                true,
            ),
            E::GameOver {
                winner_id,
                ref winner_ids,
                ..
            } => {
                assert_eq!(
                    winner_id,
                    winner_ids.iter().copied().min().unwrap_or_default()
                );
                replace_expected(&mut state.is_over, false, true);
                state.winner_ids = winner_ids.clone();
            }
            E::TeamChanged { player_id, team } => state.get_player_mut(player_id).team = team,
            E::ObjectiveChanged {
                objective_id,
                change: ObjectiveChange::Removed,
                ..
            } => assert!(state.objectives.remove(&objective_id).is_some()),
            E::ObjectiveChanged {
                objective_id: id,
                player_id,
                ref goal,
                held_turns,
                ..
            } => drop(state.objectives.insert(
                id,
                Objective {
                    id,
                    player_id,
                    goal: goal.clone(),
                    held_turns,
                },
            )),
            E::UnitLoaded {
                unit_id,
                carrier_id,
                ..
            } => {
                let unit = state.get_unit_mut(unit_id);
                unit.carrier_id = Some(carrier_id);
                unit.exhaust_moves();
            }
            E::UnitUnloaded {
                unit_id,
                carrier_id,
                cell,
                ..
            } => {
                let unit = state.get_unit_mut(unit_id);
                replace_expected(&mut unit.carrier_id, Some(carrier_id), None);
                unit.cell = cell;
            }
            E::MapChanged => {
                state.has_map = true;
                state.clear_readiness();
                state.activate_first_player();
            }
            E::PostureNeeded { .. }
            | E::UnitScheduled { .. }
            | E::AttackFailed { .. }
            | E::PlayerChanged { .. }
            | E::UnitDataChanged { .. }
            | E::TerrainChanged { .. }
            | E::RulesChanged => {}
        }
        state.move_carried_units();
    }
}
