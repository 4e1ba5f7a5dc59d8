//! Generates set-up commands.

use serde_json::{Value, json};
use spoils::rules::BuiltInStat;
use spoils::{Attack, Command, Game, Id, PlayerId};
use strum::VariantNames;

use super::{CommandGenerator, POSTURES};

impl CommandGenerator {
    pub(super) fn generate_setup_command(&mut self, game: &Game) -> Value {
        let (id, other, cell, posture) = (
            self.generate_id(game),
            self.generate_id(game),
            self.generate_cell(),
            self.choose_item(&POSTURES),
        );
        let (player, other_player, unit_type) = (
            1 + self.sample_below(3),
            1 + self.sample_below(4),
            self.generate_unit_type(game),
        );
        match self.sample_below(173) {
            153.. => self.generate_scenario_command(game),
            125..150 => self.generate_ability_command(game),
            100..125 => self.generate_custom_command(game),
            0..25 => {
                json!({"type": "spawn_unit", "unit_type": unit_type, "owner": player, "cell": cell})
            }
            25..35 => {
                json!({"type": "resolve_defeat", "attacker_id": id, "target_id": other, "posture": posture})
            }
            35..40 => {
                json!({"type": "edit_unit", "unit_id": id, "unit_type": unit_type, "xp": self.sample_below(70)})
            }
            40..45 => {
                json!({"type": "edit_unit", "unit_id": id, "owner": other_player, "hp": self.sample_below(110)})
            }
            45..50 => json!({"type": "place_unit", "unit_id": id, "cell": cell}),
            50..54 => json!({"type": "remove_unit", "unit_id": id}),
            54..58 => json!({"type": "add_city", "name": "Town", "owner": player, "cell": cell}),
            58..61 => json!({"type": "edit_city", "city_id": id, "hp": self.sample_below(150)}),
            61..63 => json!({"type": "remove_city", "city_id": id}),
            63..70 => {
                json!({"type": "edit_player", "player_id": player, "gold": self.sample_below(400)})
            }
            70..76 => {
                json!({"type": "set_at_war", "player_id": player, "other_player_id": other_player, "at_war": self.sample_below(3) > 0})
            }
            76..84 => {
                json!({"type": "set_civilian_posture", "player_id": player, "other_player_id": other_player, "posture": posture})
            }
            84..88 => json!({"type": "set_posture_override", "unit_id": id, "posture": posture}),
            88..90 => {
                json!({"type": "set_capture_prompt", "player_id": player, "enabled": self.sample_below(2) == 0})
            }
            90..94 => {
                json!({"type": "set_terrain", "cell": cell, "terrain": self.choose_item(&["plains", "hills", "water", "mountain"])})
            }
            94 => {
                json!({"type": "attack", "attacker_id": id, "target_id": other, "attacker_modifiers": {"Omen": self.sample_below(4000)}})
            }
            95 => json!({"type": "eliminate_player", "player_id": other_player}),
            96 => json!({"type": "add_player", "name": "Late"}),
            97 => json!({"type": "set_seed", "seed": self.sample_below(99).to_string()}),
            98 => {
                json!({"type": self.choose_item(&["set_rules", "reset_rules"]), "rules": self.generate_rules()})
            }
            _ => json!(self.generate_map_command()),
        }
    }

    /// Returns a command that uses a unit's own details, the caller's outcomes or the strikes model.
    fn generate_custom_command(&mut self, game: &Game) -> Value {
        let (id, other, owner) = (
            self.generate_id(game),
            self.generate_id(game),
            1 + self.sample_below(3),
        );
        let stat = self.choose_item(BuiltInStat::VARIANTS);
        let value = self.choose_item(&[None, Some(0), Some(1), Some(2), Some(30)]);
        match self.sample_below(10) {
            0..3 => json!({"type": "set_stat", "id": id, "stat": stat, "value": value}),
            3 => json!({
            "type": "spawn_custom_unit", "unit_type": self.generate_unit_type(game), "owner": owner,
            "cell": self.generate_cell(), "name": "Ash", "stats": {stat: value.unwrap_or(1)},
            }),
            4 => {
                json!({"type": "edit_unit", "unit_id": id, "name": stat, "data": {"value": value}})
            }
            5 | 6 => {
                let city_id = game
                    .get_view()
                    .iter_cities()
                    .last()
                    .map_or(id, |city| city.id);
                json!({"type": "edit_city", "city_id": city_id, "owner": owner})
            }
            7 | 8 => {
                let mut legal = game.get_view().list_legal_commands(PlayerId(owner));
                legal.retain(|command| matches!(command, Command::Attack(_)));
                let mut attack = json!(
                    legal
                        .pop()
                        .unwrap_or(Command::Attack(Attack::new(id, other)))
                );
                attack["outcomes"] = json!([{"attacker_hp": self.sample_below(2), "defender_hp": self.sample_below(2)}]);
                attack
            }
            _ => json!({"type": "set_rules", "rules": {"combat_model": {
            "type": "strikes", "damage": "4 * unit.attack", "hit_chance": 80, "drain_percent": 20,
            }}}),
        }
    }

    /// Returns a set-up command for abilities or turn control.
    pub(super) fn generate_ability_command(&mut self, game: &Game) -> Value {
        let (id, player_id, ability) = (
            self.generate_id(game),
            1 + self.sample_below(3),
            self.generate_ability(),
        );
        let amount = self.sample_below(4);
        match self.sample_below(20) {
            0..10 => {
                json!({"type": "add_ability", "unit_id": id, "ability": ability, "turns": amount})
            }
            10 => {
                json!({"type": "add_ability", "player_id": player_id, "ability": ability, "turns": amount})
            }
            11 => json!({"type": "remove_ability", "player_id": player_id, "ability": ability}),
            12 | 13 => json!({"type": "remove_ability", "unit_id": id, "ability": ability}),
            14 => json!({"type": "edit_unit_turn", "unit_id": id, "moves_left": amount}),
            15 => json!({"type": "edit_unit_turn", "unit_id": id, "attacks_left": amount}),
            16 => json!({"type": "set_turn", "turn": game.get_view().get_turn() + amount - 1}),
            17 => {
                json!({"type": "edit_player", "player_id": player_id, "recruitable_types": ["warrior", self.generate_unit_type(game)]})
            }
            _ => json!({"type": "edit_unit", "unit_id": id, "xp": 30}),
        }
    }

    /// Returns a set-up command for teams, objectives, neutral cities, guards or cargo.
    fn generate_scenario_command(&mut self, game: &Game) -> Value {
        let (id, player_id, cell) = (
            self.generate_id(game),
            1 + self.sample_below(3),
            self.generate_cell(),
        );
        let (amount, turn) = (self.sample_below(3), game.get_view().get_turn());
        match self.sample_below(60) {
            0..10 => json!({"type": "edit_player", "player_id": player_id, "team": amount}),
            10..20 => json!({"type": "add_city", "name": "Village", "owner": 0, "cell": cell}),
            20..30 => json!({"type": "order_guard", "unit_id": id, "cell": cell, "radius": amount}),
            30..36 => {
                json!({"type": "schedule_unit", "unit_type": self.generate_unit_type(game), "owner": player_id, "cell": cell, "turn": turn + amount})
            }
            36..40 => {
                json!({"type": "add_objective", "player_id": player_id, "goal": {"type": "hold_cells", "cells": [cell], "turns": amount}})
            }
            40 | 41 => {
                json!({"type": "add_objective", "player_id": player_id, "goal": {"type": "defeat_unit", "unit_id": id}})
            }
            42 => {
                json!({"type": "add_objective", "player_id": player_id, "goal": {"type": "survive", "turn": turn + 3 * amount}})
            }
            43..46 => json!({"type": "remove_objective", "objective_id": amount}),
            46 => json!({"type": "end_game", "winner_ids": Vec::from_iter(1..=amount)}),
            _ => self.generate_cargo_command(game),
        }
    }

    pub(super) fn generate_cargo_command(&mut self, game: &Game) -> Value {
        let view = game.get_view();
        let carriers = view
            .iter_units()
            .filter(|unit| view.get_unit_stats(unit).capacity > 0);
        let carriers = Vec::from_iter(
            carriers
                .map(|unit| (unit.id, unit.owner))
                .chain([(Id(1), PlayerId(1))]),
        );
        let (carrier_id, owner) = self.choose_item(&carriers);
        json!({"type": "spawn_custom_unit", "unit_type": self.generate_unit_type(game), "owner": owner, "carrier_id": carrier_id})
    }
}
