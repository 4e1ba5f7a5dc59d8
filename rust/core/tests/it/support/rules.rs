//! Test rules and maps, which are independent of the built-in data.

use std::sync::Arc;

use serde_json::{Value, json};
use spoils::map::{Grid, MapSpec, TileLayout};
use spoils::rules::RulesPatch;
use spoils::{Cell, Rules};

pub fn create_rules_json(balance: Value) -> Value {
    let create_civilian = |extra: Value| merge_objects(json!({"archetype": "civilian"}), extra);
    let fixed = json!({
        "city_max_hp": 140, "city_defense": 10, "city_heal": 6, "city_income": 10, "garrison_percent": 25,
        "unit_heal": 10, "unit_heal_in_city": 20, "city_min_distance": 3, "conquered_city_hp_percent": 50,
    });
    json!({
        "combat_balance": merge_objects(fixed, balance),
        "terrain": {
            "plains": {},
            "hills": {"name": "Hills", "move_cost": 2, "defense_percent": 25},
            "mountain": {"domains": []},
            "water": {"domains": ["water"]},
        },
        "units": {
            "warrior": {"attack": 10, "defense": 10, "build_cost": 20},
            "champion": {"attack": 90, "defense": 90},
            "spearman": {"attack": 10, "defense": 10, "bonus_vs": {"mounted": 50}},
            "horseman": {"attack": 12, "defense": 8, "movement": 4, "tags": ["mounted"]},
            "archer": {"attack": 9, "defense": 7, "range": 2},
            "tower": {"attack": 9, "defense": 20, "range": 2, "movement": 0},
            "galley": {"attack": 90, "defense": 11, "domain": "water", "build_cost": 30},
            "knight": {"attack": 12, "defense": 10, "capturable": true, "build_cost": 15, "ransom_multiplier": 2.3},
            "worker": create_civilian(json!({"build_cost": 30, "income": 2, "capturable": true})),
            "founder": create_civilian(json!({
                "build_cost": 60, "founds_city": true, "capturable": true, "ransom_multiplier": 1.5, "captured_as": "worker",
            })),
            "fisher": create_civilian(json!({"build_cost": 10, "domain": "water", "capturable": true, "captured_as": "worker"})),
            "engineer": create_civilian(json!({})),
        },
    })
}

fn merge_objects(mut base: Value, extra: Value) -> Value {
    base.as_object_mut()
        .unwrap()
        .extend(extra.as_object().unwrap().clone());
    base
}

pub fn create_rules(balance: Value) -> Arc<Rules> {
    let patch: RulesPatch = serde_json::from_value(create_rules_json(balance)).unwrap();
    Arc::new(Rules::from_patch(&patch).unwrap())
}

/// In `rows`, `.` is plains, `h` hills, `^` mountain and `~` water.
pub fn create_map_spec(grid: Grid, rows: &[&str]) -> MapSpec {
    let legend = [
        ('.', "plains"),
        ('h', "hills"),
        ('^', "mountain"),
        ('~', "water"),
    ];
    MapSpec {
        grid,
        layout: TileLayout::Stacked,
        origin: Cell(0, 0),
        legend: legend.map(|(letter, id)| (letter, id.into())).into(),
        rows: rows.iter().map(|row| row.to_string()).collect(),
    }
}

/// Returns abilities that together use every kind of effect, trigger and action.
pub fn create_abilities_json() -> Value {
    json!({
        "drill": {"promotion": {}, "effects": [{"stat": "strength", "percent": 20, "when": "unit.adjacent_allies > 0"}]},
        "blitz": {"promotion": {"requires": ["drill"]}, "effects": [{"stat": "attacks_per_turn", "add": 1}]},
        "raider": {"promotion": {}, "effects": [{"stat": "move_after_attack", "set": true}, {"stat": "movement", "add": 1}]},
        "tough": {"effects": [{"stat": "max_hp", "percent": 50}, {"stat": "income", "add": 1}]},
        "setup": {"effects": [{"stat": "attacks_per_turn", "set": 0, "when": "unit.has_moved"}, {"stat": "range", "add": 1}]},
        "banner": {"effects": [{"stat": "strength", "percent": 10, "radius": 2}, {"stat": "movement", "add": -1, "radius": 1, "affects": "enemies"}]},
        "poisoned": {"effects": [{"stat": "max_hp", "add": -30}], "triggers": [{"on": "turn_start", "damage": 45}]},
        "venom": {"triggers": [{"on": "hit", "affects": "opponent", "damage": 15, "gold": -5, "add_ability": "poisoned", "turns": 2}]},
        "reckless": {"triggers": [{"on": "hit", "damage": 40}, {"on": "kill", "heal": 25, "gold": 10}]},
        "blast": {"triggers": [
            {"on": "hit", "damage": 50, "radius": 1, "center": "opponent"},
            {"on": "kill", "damage": 70, "radius": 1, "affects": "all"},
        ]},
        "heal": {"action": {"heal": 30, "remove_ability": "poisoned", "xp": 6}},
        "fireball": {"action": {"range": 2, "radius": 1, "cooldown": 2, "affects": "all", "damage": 60}},
    })
}
