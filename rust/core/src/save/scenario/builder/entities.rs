//! Adds a scenario's cities and units.

use std::collections::BTreeMap;

use crate::json::Field;
use crate::rules::StatOverrides;
use crate::save::scenario::{CitySpec, StatSpec, UnitSpec};
use crate::state::war::{Posture, Reinforcement};
use crate::{Cell, Command, CustomUnit, Id, Name, PlayerId, Refusal, UnitEdit};

use super::{ScenarioBuilder, UnitStatus};

impl ScenarioBuilder<'_> {
    pub(super) fn add_city(&mut self, city: &CitySpec, owner: PlayerId, field: &Field) {
        let stats = self.resolve_stats(&city.stats, true, field);
        let Some(cell) = self.resolve_cell(city.cell, field) else {
            return;
        };
        let name = city.name.clone();
        if self.has_invalid_map()
            || !self.try_command(
                &field.with_key("cell"),
                Command::AddCity { name, owner, cell },
            )
        {
            return;
        }
        // With invalid stats, the maximum for `hp` is unknown.
        let Some(stats) = stats else { return };
        let city_id = self.game.get_view().get_state().war.last_id;
        for (stat, value) in stats {
            let field = field.with_key("stats").with_key(&stat);
            self.try_command(
                &field,
                Command::SetStat {
                    id: city_id,
                    stat,
                    value: Some(value),
                },
            );
        }
        let view = self.game.get_view();
        let max_hp = view.get_city_stats(view.expect_city(city_id)).max_hp;
        let edit = Command::EditCity {
            city_id,
            name: None,
            hp: city.hp.or(Some(max_hp)),
            owner: None,
        };
        self.try_command(&field.with_key("hp"), edit);
    }

    /// Adds or schedules `unit`, then adds its cargo. With `carrier`, `unit` is itself cargo.
    pub(super) fn add_unit(
        &mut self,
        unit: &UnitSpec,
        owner: PlayerId,
        carrier: Option<UnitStatus>,
        field: &Field,
    ) {
        let status = self
            .create_unit(unit, owner, carrier, field)
            .unwrap_or(UnitStatus::Refused);
        if !unit.name.is_empty() {
            self.named_units.push((unit.name.clone(), status));
        }
        if carrier.is_none() {
            for (index, cargo) in unit.cargo.iter().enumerate() {
                self.add_unit(
                    cargo,
                    owner,
                    Some(status),
                    &field.with_key("cargo").with_index(index),
                );
            }
        }
    }

    /// Returns `None` if `unit` or its `carrier` is refused.
    fn create_unit(
        &mut self,
        unit: &UnitSpec,
        owner: PlayerId,
        carrier: Option<UnitStatus>,
        field: &Field,
    ) -> Option<UnitStatus> {
        let has_valid_fields = self.check_unit_fields(unit, carrier.is_some(), field);
        let stats = self.resolve_stats(&unit.stats, false, field);
        if let Err(refusal) = self.game.get_view().get_unit_type_index(&unit.unit_type) {
            self.add_problem(&field.with_key("type"), refusal);
            return None;
        }
        let (cell, carrier_id) = match carrier {
            None => (self.resolve_cell(unit.cell, field)?, None),
            Some(UnitStatus::Spawned(carrier_id)) => (Cell::default(), Some(carrier_id)),
            Some(UnitStatus::Scheduled | UnitStatus::Refused) => return None,
        };
        let abilities = self.resolve_abilities(&unit.abilities, field);
        if !has_valid_fields {
            return None;
        }
        // With invalid stats, the maximum for `hp` is unknown.
        let hp = unit.hp.filter(|_| stats.is_some());
        let (unit_type, stats) = (unit.unit_type.clone(), stats.unwrap_or_default());
        let site_field = if carrier.is_some() {
            field.clone()
        } else {
            field.with_key("cell")
        };
        if let Some(turn) = unit.arrival_turn {
            let name = unit.name.clone();
            let scheduled = Reinforcement {
                turn,
                unit_type,
                owner,
                cell,
                name,
                stats,
                abilities,
            };
            return self
                .try_command(&site_field, Command::ScheduleUnit(Box::new(scheduled)))
                .then_some(UnitStatus::Scheduled);
        }
        let spawn = CustomUnit {
            unit_type,
            owner,
            cell,
            stats,
            abilities,
            carrier_id,
            ..CustomUnit::default()
        };
        if !self.try_command(&site_field, Command::SpawnCustomUnit(Box::new(spawn))) {
            return None;
        }
        let unit_id = self.game.get_view().get_state().war.last_id;
        self.configure_unit(unit, unit_id, hp, field);
        Some(UnitStatus::Spawned(unit_id))
    }

    /// Adds a problem for each field that cargo or a scheduled unit cannot have, and returns
    /// whether there was none.
    fn check_unit_fields(&mut self, unit: &UnitSpec, is_cargo: bool, field: &Field) -> bool {
        let cargo = ("cargo", !unit.cargo.is_empty());
        let guard_radius = ("guard_radius", unit.guard_radius.is_some());
        let (message, keys): (_, &[_]) = if is_cargo {
            (
                "is not allowed on a unit in \"cargo\"",
                &[
                    ("cell", unit.cell.is_some()),
                    ("arrival_turn", unit.arrival_turn.is_some()),
                    cargo,
                    guard_radius,
                ],
            )
        } else if unit.arrival_turn.is_some() {
            (
                "is not allowed on a unit that has an \"arrival_turn\"",
                &[
                    ("hp", unit.hp.is_some()),
                    ("xp", unit.xp.is_some()),
                    ("posture", unit.posture.is_some()),
                    ("data", !unit.data.is_empty()),
                    cargo,
                    guard_radius,
                ],
            )
        } else {
            return true;
        };
        for (key, _) in keys.iter().filter(|(_, is_set)| *is_set) {
            self.add_problem(&field.with_key(key), message);
        }
        keys.iter().all(|(_, is_set)| !is_set)
    }

    /// Applies the fields of `unit` that need their own command, with `hp` in place of its own.
    fn configure_unit(&mut self, unit: &UnitSpec, unit_id: Id, hp: Option<u32>, field: &Field) {
        let no_edit = UnitEdit {
            unit_id,
            ..UnitEdit::default()
        };
        let name = (!unit.name.is_empty()).then(|| unit.name.clone());
        let data = (!unit.data.is_empty()).then(|| unit.data.clone().into());
        let edits = [
            (
                "name",
                UnitEdit {
                    name,
                    ..no_edit.clone()
                },
            ),
            (
                "data",
                UnitEdit {
                    data,
                    ..no_edit.clone()
                },
            ),
            (
                "hp",
                UnitEdit {
                    hp,
                    xp: unit.xp,
                    ..no_edit.clone()
                },
            ),
        ];
        for (key, edit) in edits.into_iter().filter(|(_, edit)| *edit != no_edit) {
            self.try_command(&field.with_key(key), Command::EditUnit(edit));
        }
        if let Some(posture) = unit.posture {
            self.try_command(field, Command::SetPostureOverride { unit_id, posture });
        }
        if let Some(radius) = unit.guard_radius.filter(|_| !self.has_invalid_map()) {
            let command = Command::OrderGuard {
                unit_id,
                radius,
                cell: None,
                posture: Posture::Default,
            };
            self.try_command(&field.with_key("guard_radius"), command);
        }
    }

    /// Returns the cell for the command that adds the unit or city at `field`, or adds a problem.
    fn resolve_cell(&mut self, cell: Option<Cell>, field: &Field) -> Option<Cell> {
        match (cell, &self.scenario.spec.map) {
            (None, Some(_)) => self.add_problem(field, "needs a \"cell\", as there is a map"),
            (Some(_), None) => self.add_problem(&field.with_key("cell"), Refusal::NoMap),
            (cell, _) => return Some(cell.unwrap_or_default()),
        }
        None
    }

    /// Returns the stats of the unit or city at `field` by lowercase name, or adds a problem for
    /// each invalid one.
    fn resolve_stats(
        &mut self,
        stats: &BTreeMap<Name, StatSpec>,
        is_city: bool,
        field: &Field,
    ) -> Option<StatOverrides> {
        let mut resolved = StatOverrides::new();
        for (key, stat) in stats {
            let (rules, value) = (self.game.get_rules(), stat.get_value());
            let name = rules
                .resolve_stat_name(key)
                .and_then(|name| rules.check_override(&name, value, is_city).map(|()| name));
            let message = match name {
                Ok(name) if resolved.contains_key(&name) => {
                    format!("duplicate key; {name:?} is already set")
                }
                Ok(name) => {
                    resolved.insert(name, value);
                    continue;
                }
                Err(refusal) => refusal.to_string(),
            };
            self.add_problem(&field.with_key("stats").with_key(key), message);
        }
        (resolved.len() == stats.len()).then_some(resolved)
    }

    /// Returns the known ids among the `abilities` at `field`, and adds a problem for each other one.
    pub(super) fn resolve_abilities(&mut self, ids: &[Name], field: &Field) -> Vec<Name> {
        let mut known_ids = Vec::new();
        for (index, id) in ids.iter().enumerate() {
            match self.game.get_view().get_ability_index(id) {
                Ok(_) => known_ids.push(id.clone()),
                Err(refusal) => {
                    self.add_problem(&field.with_key("abilities").with_index(index), refusal)
                }
            }
        }
        known_ids
    }
}
