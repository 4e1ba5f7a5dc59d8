//! Builds a scenario's game by executing commands, so that every invariant is checked.

mod entities;

use std::sync::Arc;

use super::{GoalSpec, PlayerSpec, Scenario};
use crate::json::{Field, Problem, Problems, suggest_closest};
use crate::map::MapError;
use crate::state::war::{Controller, Goal};
use crate::{Command, Game, Id, Name, PlayerEdit, PlayerId, Refusal, Rules};

struct ScenarioBuilder<'a> {
    scenario: &'a Scenario,
    game: Game,
    problems: Problems,
    /// The units that have their own name, by which a `defeat_unit` goal refers to them.
    named_units: Vec<(Name, UnitStatus)>,
}

/// The result of adding a unit.
#[derive(Clone, Copy)]
enum UnitStatus {
    Spawned(Id),
    Scheduled,
    /// A problem has been added for it.
    Refused,
}

/// Returns the value of the only candidate named `name`, preferring an exact match to a
/// case-insensitive one. Error messages call a candidate `singular`, and several `plural`.
fn find_by_name<'a, T>(
    name: &str,
    (singular, plural): (&str, &str),
    candidates: impl Iterator<Item = (&'a Name, T)> + Clone,
) -> Result<T, String> {
    let mut matches = Vec::from_iter(candidates.clone().filter(|(other, _)| *other == name));
    if matches.is_empty() {
        let name = name.to_lowercase();
        matches.extend(
            candidates
                .clone()
                .filter(|(other, _)| other.to_lowercase() == name),
        );
    }
    match matches.pop() {
        Some((_, value)) if matches.is_empty() => Ok(value),
        Some(_) => Err(format!("{} {plural} have this name", matches.len() + 1)),
        None => {
            let hint = suggest_closest(name, candidates.map(|(other, _)| other));
            Err(format!("no {singular} has this name{hint}"))
        }
    }
}

pub(super) fn build_game(
    scenario: &Scenario,
    rules: Arc<Rules>,
    seed: u64,
) -> Result<Game, Problems> {
    let mut builder = ScenarioBuilder {
        scenario,
        game: Game::new(apply_rules_patch(scenario, rules)?, seed),
        problems: Problems::default(),
        named_units: Vec::new(),
    };
    builder.execute_setup();
    if builder.problems.is_empty() {
        Ok(builder.game)
    } else {
        Err(builder.problems.into_sorted())
    }
}

fn apply_rules_patch(scenario: &Scenario, rules: Arc<Rules>) -> Result<Arc<Rules>, Problems> {
    let Some(patch) = &scenario.spec.rules else {
        return Ok(rules);
    };
    let locate_problem = |problem: Problem| {
        let keys = problem.field.split('.').filter(|key| !key.is_empty());
        let field = keys.fold(Field::new("rules"), |outer, key| outer.with_key(key));
        scenario.document.problem(&field, problem.message)
    };
    match rules
        .with_patch(patch)
        .and_then(|patched| patched.check_json_size().map(|()| patched))
    {
        Ok(patched) => Ok(Arc::new(patched)),
        Err(problems) => {
            Err(Problems(problems.0.into_iter().map(locate_problem).collect()).into_sorted())
        }
    }
}

impl ScenarioBuilder<'_> {
    fn execute_setup(&mut self) {
        let spec = &self.scenario.spec;
        if let Some(map) = spec.map.clone().map(Box::new) {
            self.try_command(&Field::new("map"), Command::SetMap { map });
        }
        let players = spec.players.iter().zip(0..).map(|(player, index)| {
            let field = Field::new("players").with_index(index as usize);
            (player, PlayerId(index + 1), field)
        });
        for (player, id, field) in players.clone() {
            self.add_player(player, id, &field);
        }
        for (player, id, field) in players.clone() {
            self.set_relations(player, id, &field);
            for (index, city) in player.cities.iter().enumerate() {
                self.add_city(city, id, &field.with_key("cities").with_index(index));
            }
            for (index, unit) in player.units.iter().enumerate() {
                self.add_unit(unit, id, None, &field.with_key("units").with_index(index));
            }
        }
        for (index, city) in spec.neutral_cities.iter().enumerate() {
            self.add_city(
                city,
                PlayerId::NONE,
                &Field::new("neutral_cities").with_index(index),
            );
        }
        for (player, id, field) in players {
            for (index, goal) in player.objectives.iter().enumerate() {
                self.add_objective(goal, id, &field.with_key("objectives").with_index(index));
            }
        }
    }

    fn add_player(&mut self, player: &PlayerSpec, player_id: PlayerId, field: &Field) {
        let (name, personality) = (player.name.clone(), Name::default());
        self.try_command(field, Command::AddPlayer { name, personality });
        let default_controller = (!player.personality.is_empty()).then_some(Controller::Ai);
        let edit = PlayerEdit {
            player_id,
            gold: Some(player.gold),
            controller: player.controller.or(default_controller),
            personality: Some(player.personality.clone()),
            ..PlayerEdit::default()
        };
        self.try_command(&field.with_key("personality"), Command::EditPlayer(edit));
        let edit = PlayerEdit {
            player_id,
            team: Some(player.team),
            ..PlayerEdit::default()
        };
        self.try_command(&field.with_key("team"), Command::EditPlayer(edit));
        let recruitable_types = player.recruitable_types.clone();
        let edit = PlayerEdit {
            player_id,
            recruitable_types,
            ..PlayerEdit::default()
        };
        self.try_command(
            &field.with_key("recruitable_types"),
            Command::EditPlayer(edit),
        );
        for ability in self.resolve_abilities(&player.abilities, field) {
            self.try_command(
                field,
                Command::AddAbility {
                    unit_id: Id::NONE,
                    player_id,
                    ability,
                    turns: 0,
                },
            );
        }
        if let Some(enabled) = player.new_player_capture_prompt {
            self.try_command(field, Command::SetCapturePrompt { player_id, enabled });
        }
    }

    fn set_relations(&mut self, player: &PlayerSpec, player_id: PlayerId, field: &Field) {
        for (name, &posture) in &player.postures {
            let field = field.with_key("postures").with_key(name);
            if let Some(other_player_id) = self.find_other_player(player_id, name, &field) {
                let command = Command::SetCivilianPosture {
                    player_id,
                    other_player_id,
                    posture,
                };
                self.try_command(&field, command);
            }
        }
        for (index, name) in player.at_peace_with.iter().enumerate() {
            let field = field.with_key("at_peace_with").with_index(index);
            if let Some(other_player_id) = self.find_other_player(player_id, name, &field) {
                let command = Command::SetAtWar {
                    player_id,
                    other_player_id,
                    at_war: false,
                };
                self.try_command(&field, command);
            }
        }
    }

    /// Returns the only player other than `player_id` that has `name`, or adds a problem at `field`.
    fn find_other_player(
        &mut self,
        player_id: PlayerId,
        name: &str,
        field: &Field,
    ) -> Option<PlayerId> {
        let players = self.game.get_view().get_players().iter();
        let others = players
            .filter(|other| other.id != player_id)
            .map(|other| (&other.name, other.id));
        find_by_name(name, ("other player", "players"), others)
            .map_err(|message| self.add_problem(field, message))
            .ok()
    }

    fn add_objective(&mut self, goal: &GoalSpec, player_id: PlayerId, field: &Field) {
        let goal = match *goal {
            GoalSpec::DefeatUnit { ref unit } => {
                let Some(unit_id) = self.find_named_unit(unit, &field.with_key("unit")) else {
                    return;
                };
                Goal::DefeatUnit { unit_id }
            }
            GoalSpec::HoldCells { .. } if self.has_invalid_map() => return,
            GoalSpec::HoldCells { ref cells, turns } => Goal::HoldCells {
                cells: cells.clone(),
                turns,
            },
            GoalSpec::Survive { turn } => Goal::Survive { turn },
        };
        self.try_command(field, Command::AddObjective { player_id, goal });
    }

    /// Returns the only unit that has `name`, or adds a problem at `field`.
    fn find_named_unit(&mut self, name: &str, field: &Field) -> Option<Id> {
        let units = self
            .named_units
            .iter()
            .map(|(name, status)| (name, *status));
        match find_by_name(name, ("unit", "units"), units) {
            Ok(UnitStatus::Spawned(unit_id)) => return Some(unit_id),
            Ok(UnitStatus::Scheduled) => {
                self.add_problem(field, "cannot name a unit that has an \"arrival_turn\"")
            }
            Ok(UnitStatus::Refused) => {}
            Err(message) => self.add_problem(field, message),
        }
        None
    }

    /// Returns whether the map was refused, in which case cells cannot be validated.
    fn has_invalid_map(&self) -> bool {
        self.scenario.spec.map.is_some() && self.game.get_view().find_board().is_none()
    }

    /// Returns whether `command` was accepted. A refusal is added as a problem at `field`.
    fn try_command(&mut self, field: &Field, command: Command) -> bool {
        match self.game.submit(&command) {
            Ok(_) => return true,
            Err(Refusal::BadMap { cause }) => {
                self.add_problem(&self.get_map_error_field(field, &cause), cause)
            }
            Err(refusal) => self.add_problem(field, refusal),
        }
        false
    }

    fn get_map_error_field(&self, map: &Field, cause: &MapError) -> Field {
        match cause {
            MapError::UnknownLetter { row, .. } => map.with_key("rows").with_index(row - 1),
            MapError::UnknownTerrain { id, .. } | MapError::SpaceInLegend { id } => {
                let mut legend = self.scenario.spec.map.iter().flat_map(|map| &map.legend);
                let entry = legend.find(|(_, terrain)| *terrain == id);
                let letter = String::from_iter(entry.map(|(letter, _)| letter));
                map.with_key("legend").with_key(&letter)
            }
            _ => map.clone(),
        }
    }

    fn add_problem(&mut self, field: &Field, message: impl ToString) {
        let document = &self.scenario.document;
        self.problems
            .add_problem(|| document.problem(field, message.to_string()));
    }
}
