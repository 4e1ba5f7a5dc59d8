//! The generated descriptions of abilities.

use std::borrow::Cow;

use serde_json::{Value, json};
use spoils::report::ability::describe_ability;
use spoils::text::{English, Localizer, Template};

use super::fixture::{AbilityFixture, NO_MAP};

fn describe_with_localizer(ability: Value, localizer: &dyn Localizer) -> Vec<String> {
    let rules = json!({
        "abilities": {"subject": ability, "poisoned": {"name": "Poisoned {amount}"}},
        "units": {"mage": {"attack": 1, "defense": 1, "stats": {"spell_power": 1}}},
    });
    let fixture = AbilityFixture::new(rules, NO_MAP);
    let rules = fixture.get_view().get_rules();
    describe_ability(
        rules,
        rules.abilities.find_index("subject").unwrap(),
        localizer,
    )
}

#[track_caller]
fn assert_description(ability: Value, expected: &str) {
    assert_eq!(describe_with_localizer(ability, &English), [expected]);
}

#[test]
fn conditions_are_put_into_words_or_quoted() {
    for (when, expected) in [
        (
            "is_attacker and opponent.terrain.has_tag('open')",
            " when attacking a unit on open terrain",
        ),
        (
            "opponent.ranged and not is_attacker",
            " when defending against a ranged unit",
        ),
        (
            "opponent.has_tag('armored') or opponent.is_city",
            " against an armored unit or against a city",
        ),
        (
            "opponent.hp < opponent.max_hp",
            " against a unit that is wounded",
        ),
        (
            "not (unit.hp < unit.max_hp or unit.has_moved)",
            " when at full health and before moving",
        ),
        (
            "unit.has_tag('melee') and unit.adjacent_allies >= 1 and turn >= 10",
            " for a melee unit, when next to an ally and when the turn number is at least 10",
        ),
        (
            "is_attacker and (distance > 1 or unit.in_city)",
            " when attacking and (when the distance is above 1 or when in a city)",
        ),
        (
            "not unit.adjacent_enemies < 2",
            " when its number of adjacent enemies is at least 2",
        ),
        ("unit.spell_power > 0", " when its spell power is above 0"),
        (
            "not opponent.has_ability('poisoned')",
            " against a unit without Poisoned {amount}",
        ),
        (
            "unit.hp < opponent.max_hp",
            " when unit.hp < opponent.max_hp",
        ),
        ("turn % 2\n  == 0", " when turn % 2 == 0"),
        ("false", " when false"),
        ("true", ""),
    ] {
        assert_description(
            json!({"effects": [{"stat": "strength", "percent": 15, "when": when}]}),
            &format!("+15% strength{expected}"),
        );
    }
}

#[test]
fn longest_condition_is_quoted() {
    let when = ["turn"; 500].join(" or ");
    assert_description(
        json!({"effects": [{"stat": "attack", "add": 1, "when": when}]}),
        &format!("+1 attack when {when}"),
    );
}

#[test]
fn effects_name_the_change_and_the_affected_units() {
    for (effect, expected) in [
        (
            json!({"stat": "attacks_per_turn", "add": 1}),
            "+1 attack per turn",
        ),
        (
            json!({"stat": "attacks_per_turn", "add": 2}),
            "+2 attacks per turn",
        ),
        (
            json!({"stat": "attacks_per_turn", "set": 0, "when": "unit.has_moved"}),
            "Cannot attack after moving",
        ),
        (
            json!({"stat": "move_after_attack", "set": true}),
            "Can move after attacking",
        ),
        (json!({"stat": "range", "set": 3}), "Sets range to 3"),
        (
            json!({"stat": "spell_power", "add": -2, "percent": "5 * unit.level"}),
            "-2 spell power and +(5 * unit.level)% spell power",
        ),
        (
            json!({"stat": "strength", "percent": 10, "radius": 2}),
            "Allies within 2 cells: +10% strength",
        ),
        (
            json!({"stat": "movement", "add": -1, "radius": 1, "affects": "enemies"}),
            "Enemies within 1 cell: -1 movement",
        ),
        (
            json!({"stat": "counter_range", "set": 0, "affects": "opponent"}),
            "Its opponent: Cannot counterattack",
        ),
    ] {
        assert_description(json!({"effects": [effect]}), expected);
    }
}

#[test]
fn triggers_and_actions_are_sentences() {
    for (trigger, expected) in [
        (
            json!({"on": "kill", "heal": 25, "gold": 10, "when": "opponent.has_tag('mounted')"}),
            "On a kill against a mounted unit, this unit regains 25 HP and earns its owner 10 gold",
        ),
        (
            json!({"on": "hit", "affects": "opponent", "damage": 5, "gold": -3, "add_ability": "poisoned", "turns": 3}),
            "On a hit, the opponent takes 5 damage, costs its owner 3 gold and gains Poisoned {amount} for 3 turns",
        ),
        (
            json!({"on": "hit", "damage": "unit.attack / 2", "radius": 1, "center": "opponent"}),
            "On a hit, each enemy within 1 cell of the opponent takes (unit.attack / 2) damage",
        ),
        (
            json!({"on": "turn_start", "heal": 5, "radius": 2, "when": "unit.in_city"}),
            "At the start of its turn, each ally within 2 cells regains 5 HP if this unit is in a city",
        ),
    ] {
        assert_description(json!({"triggers": [trigger]}), expected);
    }
    for (action, expected) in [
        (
            json!({"heal": 30, "xp": 6, "when": "opponent.hp < opponent.max_hp"}),
            "Action (range 1, earns 6 XP): each ally in the target cell regains 30 HP if it is wounded",
        ),
        (
            json!({"min_range": 2, "range": 3, "radius": 1, "cooldown": 2, "affects": "all", "damage": 60}),
            "Action (range 2 to 3, cooldown 2 turns): each unit within 1 cell of the target takes 60 damage",
        ),
        (
            json!({"affects": "self", "remove_ability": "poisoned"}),
            "Action: this unit loses Poisoned {amount}",
        ),
    ] {
        assert_description(json!({"action": action}), expected);
    }
}

#[test]
fn every_word_comes_from_a_template_or_a_term() {
    /// Translates to upper case, except for placeholders.
    struct Uppercase;

    impl Localizer for Uppercase {
        fn localize_template(&self, template: &Template, count: u64) -> Cow<'_, str> {
            let segments = template.get_english(count).split_inclusive(['{', '}']);
            segments
                .map(|segment| {
                    if segment.ends_with('}') {
                        segment.to_owned()
                    } else {
                        segment.to_uppercase()
                    }
                })
                .collect()
        }

        fn localize_term(&self, english: &str) -> Option<String> {
            Some(english.to_uppercase())
        }
    }

    let ability = json!({
        "effects": [{"stat": "spell_power", "add": 1, "radius": 1, "when": "unit.terrain.has_tag('open') and unit.level > 1"}],
        "triggers": [{"on": "hit", "add_ability": "poisoned", "turns": 1}],
        "action": {"heal": 1, "cooldown": 1},
    });
    let lines = describe_with_localizer(ability, &Uppercase);
    assert_eq!(lines.len(), 3);
    assert!(!lines.concat().contains(char::is_lowercase), "{lines:?}");
}
