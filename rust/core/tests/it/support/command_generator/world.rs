//! Generates rules and maps.

use serde_json::{Value, json};
use spoils::{Cell, Command};

use crate::support::{create_abilities_json, create_map_spec, create_rules_json};

use super::{CommandGenerator, GRIDS, MAP_SIZE};

impl CommandGenerator {
    /// Half of the rules have only the basic mechanics.
    pub(super) fn generate_rules(&mut self) -> Value {
        let mut rules = create_rules_json(self.generate_balance());
        self.generate_classes(&mut rules);
        if self.sample_below(2) == 0 {
            rules["abilities"] = create_abilities_json();
            rules["terrain"]["hills"]["abilities"] = json!(["setup"]);
            rules["units"]["horseman"]["move_after_attack"] = true.into();
            for carrier in ["galley", "knight", "horseman", "fisher"] {
                rules["units"][carrier]["capacity"] = 2.into();
            }
            rules["units"]["galley"]["cargo_tags"] = json!(["land"]);
            rules["units"]["archer"]["attacks_per_turn"] = 2.into();
            rules["units"]["engineer"]["abilities"] = json!(["heal", "banner"]);
            for field in [
                "attack_requires_movement",
                "advance_on_kill",
                "capture_ends_turn",
                "cities_defend",
            ] {
                rules["combat_balance"][field] = (self.sample_below(2) == 0).into();
            }
        }
        rules
    }

    /// Adds movement classes to `rules` in one case of three.
    fn generate_classes(&mut self, rules: &mut Value) {
        if self.sample_below(3) == 0 {
            for (id, class) in [
                ("warrior", "foot"),
                ("founder", "foot"),
                ("horseman", "mounted"),
                ("archer", "wheels"),
            ] {
                rules["units"][id]["movement_class"] = class.into();
            }
            rules["terrain"]["hills"]["move_cost"] =
                json!({"default": 3, "foot": 2, "wheels": null});
            rules["terrain"]["hills"]["defense_percent"] = json!({"default": 25, "mounted": -10});
            rules["terrain"]["water"]["move_cost"] = json!({"foot": 2});
        }
    }

    fn generate_balance(&mut self) -> Value {
        json!({
            "elimination": self.choose_item(&["last_city", "last_unit", "never"]),
            "ransom_offer_duration_turns": 1 + self.sample_below(3),
            "city_max_hp": 20 + self.sample_below(100),
            "city_min_distance": 1 + self.sample_below(2),
            "mission_patience_turns": self.choose_item(&[2, 10]),
            "strict_move_cost": self.sample_below(3) == 0,
            "zone_of_control": self.choose_item(&["none", "none", "stop_on_entry", "stop_between"]),
        })
    }

    pub(super) fn generate_map_command(&mut self) -> Command {
        // On an all-water map, a unit that changes its type may have no legal cell.
        let terrain_symbols = if self.sample_below(8) == 0 {
            "~"
        } else {
            ".........hh~~^ "
        };
        let letters = Vec::from_iter(terrain_symbols.chars());
        let mut row = |_| {
            (0..MAP_SIZE)
                .map(|_| self.choose_item(&letters))
                .collect::<String>()
        };
        let rows: Vec<String> = (0..MAP_SIZE).map(&mut row).collect();
        let mut spec = create_map_spec(
            self.choose_item(&GRIDS),
            &Vec::from_iter(rows.iter().map(String::as_str)),
        );
        spec.origin = Cell(-2, -3);
        Command::SetMap {
            map: Box::new(spec),
        }
    }
}
