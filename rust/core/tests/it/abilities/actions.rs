//! `use_ability`.

use serde_json::json;
use spoils::{AbilityUse, Cell, Command, Session};

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP, create_action_command};
use crate::support::{BLUE, GREEN, RED, create_abilities_json, get_single_event};

#[test]
fn area_action_does_what_its_preview_says() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    fixture.make_peace(RED, GREEN);
    let mage = fixture.spawn_holder("warrior", RED, [0, 1], &["fireball"]);
    let [ally, enemy, weak, neutral, distant] = [
        (RED, 1, 0),
        (BLUE, 2, 1),
        (BLUE, 3, 2),
        (GREEN, 2, 2),
        (BLUE, 4, 1),
    ]
    .map(|(owner, x, y)| fixture.spawn_unit_at("warrior", owner, x, y));
    fixture.set_hp(weak, 60);
    let action = AbilityUse {
        cell: Some(Cell(2, 1)),
        ..AbilityUse::new(mage, "fireball".into())
    };
    let plan = fixture.get_view().preview_action(&action).unwrap();
    assert_eq!(
        Vec::from_iter(
            plan.targets
                .iter()
                .map(|target| (target.unit_id, target.hp_after))
        ),
        [(ally, 40), (enemy, 40), (weak, 0)]
    );
    let events = fixture.submit_command(Command::UseAbility(action));
    assert_eq!(
        [ally, enemy, neutral, distant].map(|id| fixture.get_hp(id)),
        [40, 40, 100, 100]
    );
    assert_eq!(
        get_single_event(&events, "unit_killed")["killer_id"],
        json!(mage)
    );
    assert!(!fixture.get_view().can_act(mage));
}

#[test]
fn healing_stops_at_max_hp_removes_an_ability_and_earns_xp() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let healer = fixture.spawn_holder("worker", RED, [0, 0], &["heal"]);
    let patient = fixture.spawn_holder("warrior", RED, [1, 0], &["poisoned"]);
    fixture.set_hp(patient, 60);
    fixture.use_ability(healer, "heal", [1, 0]);
    assert_eq!(
        (fixture.get_hp(patient), fixture.get_unit(healer).xp),
        (70, 6)
    );
    assert!(fixture.list_abilities(patient).is_empty());
}

#[test]
fn cooldown_needs_its_number_of_turn_starts() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let mage = fixture.spawn_holder("warrior", RED, [0, 0], &["fireball"]);
    fixture.spawn_unit_at("warrior", BLUE, 2, 0);
    fixture.use_ability(mage, "fireball", [2, 0]);
    fixture.end_turns_until(RED);
    assert_eq!(
        fixture.get_refusal_code(create_action_command(mage, "fireball", [2, 0])),
        "on_cooldown"
    );
    fixture.end_turns_until(RED);
    assert_eq!(
        get_single_event(
            &fixture.use_ability(mage, "fireball", [2, 0]),
            "ability_used"
        )["cooldown"],
        2
    );
}

#[test]
fn invalid_uses_are_refused() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let healer = fixture.spawn_holder("warrior", RED, [0, 0], &["heal", "drill"]);
    let enemy = fixture.spawn_holder("warrior", BLUE, [1, 0], &["heal"]);
    for (command, expected) in [
        (
            create_action_command(healer, "heal", [2, 0]),
            "out_of_range",
        ),
        (
            create_action_command(healer, "heal", [1, 0]),
            "invalid_target",
        ),
        (
            create_action_command(healer, "heal", [0, 1]),
            "invalid_target",
        ),
        (
            create_action_command(healer, "drill", [0, 0]),
            "no_such_action",
        ),
        (
            create_action_command(healer, "fireball", [1, 0]),
            "no_such_action",
        ),
        (
            create_action_command(enemy, "heal", [1, 0]),
            "not_your_turn",
        ),
        (
            json!({"type": "use_ability", "unit_id": healer, "ability": "heal", "target_ids": [healer]}),
            "bad_value",
        ),
    ] {
        assert_eq!(
            fixture.get_refusal_code(command.clone()),
            expected,
            "{command}"
        );
    }
    fixture.move_unit(healer, 0, 1);
    fixture.use_ability(healer, "heal", [0, 1]);
    assert_eq!(
        fixture.get_refusal_code(create_action_command(healer, "heal", [0, 1])),
        "no_moves_left"
    );
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "undo"})),
        "nothing_to_undo"
    );
}

#[test]
fn legal_commands_list_exactly_the_cells_that_are_accepted() {
    let abilities = json!({"mortar": {"action": {"min_range": 2, "range": 3, "radius": 1, "damage": 10, "when": "opponent.hp == opponent.max_hp"}}});
    let mut fixture = AbilityFixture::from_abilities(abilities, OPEN_MAP);
    let gunner = fixture.spawn_holder("warrior", RED, [0, 0], &["mortar"]);
    let [.., wounded] =
        [(1, 1), (4, 0), (3, 4)].map(|(x, y)| fixture.spawn_unit_at("warrior", BLUE, x, y));
    fixture.set_hp(wounded, 50);
    let mut listed = Vec::from_iter(
        fixture
            .get_view()
            .list_legal_commands(RED)
            .into_iter()
            .filter_map(|command| match command {
                Command::UseAbility(action) => action.cell.map(|Cell(x, y)| [x, y]),
                _ => None,
            }),
    );
    listed.sort_unstable();
    let is_accepted = |&cell: &[i32; 2]| {
        fixture
            .game
            .clone()
            .submit(&serde_json::from_value(create_action_command(gunner, "mortar", cell)).unwrap())
            .is_ok()
    };
    assert_eq!(
        listed,
        Vec::from_iter(
            (0..8)
                .flat_map(|x| (0..5).map(move |y| [x, y]))
                .filter(is_accepted)
        )
    );
    assert_eq!(
        listed,
        [[0, 2], [1, 2], [2, 0], [2, 1], [2, 2], [3, 0], [3, 1]]
    );
}

#[test]
fn action_does_not_affect_a_unit_under_safe_conduct() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), NO_MAP);
    let mage = fixture.spawn_holder("warrior", RED, [0, 0], &["fireball"]);
    let worker = fixture.spawn_unit("worker", BLUE);
    let command = json!({"type": "use_ability", "unit_id": mage, "ability": "fireball", "target_ids": [worker]});
    let offer = fixture.demand_ransom(mage, worker);
    assert_eq!(fixture.get_refusal_code(command.clone()), "invalid_target");
    fixture.pay_ransom(offer);
    assert_eq!(fixture.get_refusal_code(command), "invalid_target");
}

#[test]
fn without_a_map_an_action_takes_unit_ids_and_a_peer_gets_one_target_and_one_use() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), NO_MAP);
    let mage = fixture.spawn_holder("warrior", RED, [0, 0], &["fireball", "heal"]);
    let enemies = [(); 2].map(|()| fixture.spawn_unit("warrior", BLUE));
    let create_command = |ability: &str, target_ids: &[_]| {
        Command::UseAbility(AbilityUse {
            target_ids: target_ids.to_vec(),
            ..AbilityUse::new(mage, ability.into())
        })
    };

    let mut session = Session::from(fixture.game.clone());
    let mut submit_as_red = |command| {
        session
            .submit_as(RED, &command)
            .map(drop)
            .map_err(|refusal| refusal.get_code())
    };
    assert_eq!(
        submit_as_red(create_command("fireball", &enemies)),
        Err("not_allowed")
    );
    assert_eq!(
        submit_as_red(create_command("fireball", &enemies[..1])),
        Ok(())
    );
    assert_eq!(
        submit_as_red(create_command("heal", &[])),
        Err("no_moves_left")
    );

    assert_eq!(
        fixture.get_refusal_code(json!(create_command("fireball", &[enemies[0]; 2]))),
        "bad_value"
    );
    assert_eq!(
        fixture.get_refusal_code(create_action_command(mage, "fireball", [0, 0])),
        "bad_value"
    );
    fixture.submit_command(create_command("fireball", &enemies));
    assert_eq!(enemies.map(|id| fixture.get_hp(id)), [40, 40]);
}

#[test]
fn action_that_changes_nothing_earns_no_xp() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let healer = fixture.spawn_holder("worker", RED, [0, 0], &["heal"]);
    fixture.use_ability(healer, "heal", [0, 0]);
    assert_eq!(fixture.get_unit(healer).xp, 0);
}
