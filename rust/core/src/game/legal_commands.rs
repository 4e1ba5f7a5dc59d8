//! Lists a player's legal commands. Every candidate passes the real checks, so the list is exact.

#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::command::CommandType;
use crate::map::SpatialIndex;
use crate::state::board::SQUAD_SIZES;
use crate::state::war::Unit;
use crate::types::Posture;
use crate::view::{BoardView, View};
use crate::{Attack, Cell, Command, Id, PlayerId};

/// The kind of entity for which a command type has candidates.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Offer,
    Unit,
    Siege,
    City,
    Player,
}

/// Returns `None` for the commands that are never listed: settings, set-up commands, and
/// `order_move`, which is legal for most cells of the map.
fn get_subject(command_type: CommandType) -> Option<Subject> {
    use CommandType as C;
    match command_type {
        C::AcceptRansom | C::RefuseRansom => Some(Subject::Offer),
        C::Attack
        | C::QueueAttack
        | C::MoveUnit
        | C::Fortify
        | C::LoadUnit
        | C::UnloadUnit
        | C::OrderGuard
        | C::EndUnitTurn
        | C::UseAbility
        | C::PromoteUnit
        | C::FoundCity
        | C::AutoEngage
        | C::CancelOrder => Some(Subject::Unit),
        C::AttackCity | C::FormSquad => Some(Subject::Siege),
        C::Recruit => Some(Subject::City),
        C::Undo | C::EndTurn => Some(Subject::Player),
        C::OrderMove
        | C::SetCivilianPosture
        | C::SetPostureOverride
        | C::SetCapturePrompt
        | C::ResolveDefeat
        | C::SetSeed
        | C::SetRules
        | C::ResetRules
        | C::SetMap
        | C::SetTerrain
        | C::AddPlayer
        | C::EditPlayer
        | C::SetAtWar
        | C::EliminatePlayer
        | C::SpawnUnit
        | C::SpawnCustomUnit
        | C::SetStat
        | C::EditUnit
        | C::EditUnitTurn
        | C::AddAbility
        | C::RemoveAbility
        | C::SetTurn
        | C::EndGame
        | C::AddObjective
        | C::RemoveObjective
        | C::ScheduleUnit
        | C::PlaceUnit
        | C::RemoveUnit
        | C::AddCity
        | C::EditCity
        | C::RemoveCity => None,
    }
}

impl CommandType {
    /// Iterates over the types that [`View::list_legal_commands`] lists.
    pub fn iter_listed() -> impl Iterator<Item = Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .filter(|&command_type| get_subject(command_type).is_some())
    }
}

impl View<'_> {
    /// Returns every command that `player_id` may submit now, except settings and `order_move`. An attack is listed once per weapon, and has an
    /// explicit posture only where it matters. Missions are listed against each unit's nearest
    /// enemy city, with one squad for each such city, and a guard order only for holding a position.
    pub fn list_legal_commands(self, player_id: PlayerId) -> Vec<Command> {
        let mut commands = Vec::new();
        for subject in [
            Subject::Offer,
            Subject::Unit,
            Subject::Siege,
            Subject::City,
            Subject::Player,
        ] {
            self.add_candidates(subject, player_id, &mut commands);
        }
        commands.retain(|command| self.is_legal(player_id, command));
        commands
    }

    fn add_candidates(self, subject: Subject, player_id: PlayerId, commands: &mut Vec<Command>) {
        match subject {
            Subject::Offer => {
                for offer in self.iter_offers().filter(|offer| offer.owner == player_id) {
                    commands.push(Command::AcceptRansom { offer_id: offer.id });
                    commands.push(Command::RefuseRansom { offer_id: offer.id });
                }
            }
            Subject::Unit => self
                .iter_units_of(player_id)
                .for_each(|unit| self.add_unit_candidates(unit, commands)),
            Subject::Siege => {
                if let Some(board) = self.find_board() {
                    add_siege_candidates(board, player_id, commands);
                }
            }
            Subject::City => {
                for city in self.iter_cities_of(player_id) {
                    let unit_types = self.get_rules().units.get_ids().iter().cloned();
                    commands.extend(unit_types.map(|unit_type| Command::Recruit {
                        city_id: city.id,
                        unit_type,
                    }));
                }
            }
            Subject::Player => {
                commands.extend([Command::Undo {}, Command::EndTurn { run_ai: true }])
            }
        }
    }

    fn add_cargo_candidates(self, unit: &Unit, commands: &mut Vec<Command>) {
        let unit_id = unit.id;
        let load = |carrier: &Unit| Command::LoadUnit {
            unit_id,
            carrier_id: carrier.id,
        };
        let is_carrier = |carrier: &&Unit| self.get_unit_stats(carrier).capacity > 0;
        match (self.find_board(), self.find_carrier_id(unit_id)) {
            (None, None) => {
                commands.extend(self.iter_units_of(unit.owner).filter(is_carrier).map(load))
            }
            (None, Some(_)) => commands.push(Command::UnloadUnit {
                unit_id,
                cell: Cell::default(),
            }),
            (Some(board), None) => commands.extend(
                board
                    .iter_units_within(board.expect_tile(unit_id), 1, None)
                    .map(|(other, _)| other)
                    .filter(is_carrier)
                    .map(load),
            ),
            (Some(board), Some(_)) => {
                let map = board.get_map();
                commands.extend(
                    map.iter_tiles_within(board.expect_tile(unit_id), 1)
                        .map(|tile| Command::UnloadUnit {
                            unit_id,
                            cell: map.get_cell(tile),
                        }),
                );
            }
        }
    }

    fn add_unit_candidates(self, unit: &Unit, commands: &mut Vec<Command>) {
        let (unit_id, posture) = (unit.id, Posture::Default);
        let weapon_ids = self.list_weapon_choices(unit);
        for target_id in self.iter_foreign_ids_in_range(unit, None) {
            for weapon in &weapon_ids {
                let attack = Attack::new(unit_id, target_id).with_weapon(weapon.clone());
                for choice in Posture::DECISIVE {
                    let with_choice = attack.clone().with_posture(choice);
                    if self
                        .plan_attack(&with_choice)
                        .is_ok_and(|plan| plan.get_allowed_postures().contains(&choice))
                    {
                        commands.push(Command::Attack(with_choice));
                    }
                }
                commands.push(Command::Attack(attack));
            }
            commands.push(Command::QueueAttack {
                unit_id,
                target_id,
                posture,
            });
        }
        let plans = self.list_action_plans(unit, None);
        commands.extend(
            plans
                .iter()
                .map(|plan| Command::UseAbility(plan.to_command())),
        );
        let promotions = self
            .list_promotion_options(unit_id)
            .into_iter()
            .map(|index| self.get_rules().abilities.get_id(index).clone());
        commands.extend(promotions.map(|ability| Command::PromoteUnit { unit_id, ability }));
        self.add_cargo_candidates(unit, commands);
        let cells = self.list_reachable_cells(unit_id).into_iter();
        commands.extend(cells.map(|cell| Command::MoveUnit { unit_id, cell }));
        commands.extend([
            Command::Fortify { unit_id },
            Command::OrderGuard {
                unit_id,
                radius: 0,
                cell: None,
                posture,
            },
            Command::EndUnitTurn { unit_id },
            Command::FoundCity {
                unit_id,
                name: None,
            },
            Command::AutoEngage { unit_id, posture },
            Command::CancelOrder { unit_id },
        ]);
    }
}

fn add_siege_candidates(view: BoardView, player_id: PlayerId, commands: &mut Vec<Command>) {
    let enemy_cities = view
        .iter_cities()
        .filter(|city| view.get_relations().can_conquer(player_id, city.owner));
    let enemy_cities = SpatialIndex::new(
        view.get_map(),
        enemy_cities.map(|city| (view.expect_tile(city.id), city.id)),
    );
    let mut idle_ids_by_city: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
    let posture = Posture::Default;
    for unit in view
        .iter_units_of(player_id)
        .filter(|unit| view.get_attacker(unit.id).is_ok())
    {
        if let Some(&(_, city_id)) =
            enemy_cities.find_nearest(view.expect_tile(unit.id), u32::MAX, |_| true)
        {
            commands.push(Command::AttackCity {
                unit_ids: vec![unit.id],
                city_id,
                posture,
            });
            if view.find_order(unit.id).is_none() {
                idle_ids_by_city.entry(city_id).or_default().push(unit.id);
            }
        }
    }
    for (city_id, mut unit_ids) in idle_ids_by_city {
        unit_ids.truncate(*SQUAD_SIZES.end());
        commands.push(Command::FormSquad {
            unit_ids,
            city_id,
            posture,
        });
    }
}
