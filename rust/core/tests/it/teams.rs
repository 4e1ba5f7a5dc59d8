//! Teams, and the end of a game.

use serde_json::{Value, json};
use spoils::{Attack, Command, Event, PlayerId};

use crate::support::*;

fn create_team_command(player_id: PlayerId, team: u32) -> Value {
    json!({"type": "edit_player", "player_id": player_id, "team": team})
}

/// Puts Red and Green on team 1.
fn create_allied_fixture(rows: &[&str]) -> GameFixture {
    let mut fixture = GameFixture::from_rows(rows);
    fixture.submit_json(create_team_command(RED, 1));
    fixture.submit_json(create_team_command(GREEN, 1));
    fixture
}

fn eliminate_player(fixture: &mut GameFixture, player_id: PlayerId) -> Vec<Event> {
    fixture.submit_json(json!({"type": "eliminate_player", "player_id": player_id}))
}

#[test]
fn team_mates_are_at_peace_until_one_leaves_and_declares_war() {
    let mut fixture = create_allied_fixture(&["."]);
    fixture.game = reload_game(&fixture.game);
    let declaration =
        json!({"type": "set_at_war", "player_id": RED, "other_player_id": GREEN, "at_war": true});
    assert_eq!(fixture.get_refusal_code(declaration.clone()), "same_team");
    fixture.submit_json(create_team_command(GREEN, 0));
    assert!(!fixture.game.get_view().is_at_war(RED, GREEN));
    fixture.submit_json(declaration);
    assert!(fixture.game.get_view().is_at_war(RED, GREEN));
}

#[test]
fn team_mates_pass_through_each_other_but_share_no_cell() {
    let mut fixture = create_allied_fixture(&["...."]);
    let horseman = fixture.spawn_unit_at("horseman", RED, 0, 0);
    fixture.spawn_unit_at("worker", GREEN, 1, 0);
    fixture.add_city(GREEN, 2, 0);
    assert_eq!(
        [1, 2].map(|x| fixture.get_move_refusal_code(horseman, x, 0)),
        ["occupied"; 2]
    );
    fixture.move_unit(horseman, 3, 0);
    assert_eq!(
        observe_game(&fixture.game, RED)["units"][1]["owner"],
        "ally"
    );
}

#[test]
fn team_mates_flank_together() {
    let mut fixture = create_allied_fixture(&["..."]);
    let [attacker, defender, _] = [(RED, 0), (BLUE, 1), (GREEN, 2)]
        .map(|(owner, x)| fixture.spawn_unit_at("warrior", owner, x, 0));
    let get_percent = |fixture: &GameFixture| {
        fixture
            .game
            .preview(&Attack::new(attacker, defender))
            .unwrap()
            .plan
            .strengths
            .attacker
            .get_percent()
    };
    assert_eq!(get_percent(&fixture), 110);
    fixture.submit_json(create_team_command(GREEN, 0));
    assert_eq!(get_percent(&fixture), 100);
}

#[test]
fn last_team_wins_with_its_eliminated_players() {
    for is_red_eliminated in [false, true] {
        let mut fixture = create_allied_fixture(&["."]);
        if is_red_eliminated {
            eliminate_player(&mut fixture, RED);
        }
        let command = json!({"type": "eliminate_player", "player_id": BLUE});
        assert_eq!(
            list_command_entries(&fixture.game, command.clone(), GREEN)[1],
            "You and your allies won the war!"
        );
        assert_eq!(
            list_command_entries(&fixture.game, command, BLUE)[1],
            "Red and their allies won the war!"
        );
        let event = get_single_event(&eliminate_player(&mut fixture, BLUE), "game_over");
        assert_eq!(
            (&event["winner_id"], &event["winner_ids"]),
            (&json!(RED), &json!([RED, GREEN]))
        );
        assert_eq!(
            reload_game(&fixture.game).get_view().list_winner_ids(),
            [RED, GREEN]
        );
        assert_eq!(observe_game(&fixture.game, GREEN)["winner"], "me");
    }
}

#[test]
fn nobody_wins_by_set_up_by_peace_or_by_a_command_of_its_own() {
    let mut fixture = create_allied_fixture(&["."]);
    fixture.submit_json(create_team_command(BLUE, 1));
    assert!(!fixture.game.get_view().is_over());

    let mut fixture = GameFixture::from_rows(&["."]);
    eliminate_player(&mut fixture, BLUE);
    fixture.make_peace(RED, GREEN);
    fixture.submit_json(create_team_command(GREEN, 1));
    assert!(!fixture.game.get_view().is_over());
    let command: Command = serde_json::from_value(create_team_command(RED, 1)).unwrap();
    assert_eq!(
        fixture
            .game
            .get_view()
            .authorize_command(RED, &command)
            .unwrap_err()
            .get_code(),
        "not_allowed"
    );
    assert_eq!(
        count_events(&fixture.submit_command(command), "game_over"),
        1
    );
}

#[test]
fn end_game_sets_any_winners_and_stops_play() {
    for (winner_ids, expected) in [
        (vec![GREEN, BLUE, GREEN], vec![BLUE, GREEN]),
        (vec![], vec![]),
    ] {
        let mut fixture = GameFixture::from_rows(&[".."]);
        let warrior = fixture.spawn_unit("warrior", RED);
        fixture.move_unit(warrior, 1, 0);
        assert_eq!(
            fixture.get_refusal_code(json!({"type": "end_game", "winner_ids": [4]})),
            "unknown_player"
        );
        let events = fixture.submit_command(Command::EndGame { winner_ids });
        assert_eq!(get_single_event(&events, "game_over")["reason"], "by_game");
        fixture.game = reload_game(&fixture.game);
        assert_eq!(fixture.game.get_view().list_winner_ids(), expected);
        assert_eq!(
            fixture.get_refusal_code(json!({"type": "end_turn"})),
            "game_over"
        );
        assert_eq!(
            fixture.get_refusal_code(json!({"type": "undo"})),
            "nothing_to_undo"
        );
    }
}

#[test]
fn joining_a_team_frees_the_captives_of_its_players() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let (guard, worker) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit_at("worker", GREEN, 1, 0),
    );
    fixture.demand_ransom(guard, worker);
    fixture.submit_json(create_team_command(RED, 1));
    assert_eq!(
        count_events(
            &fixture.submit_json(create_team_command(GREEN, 1)),
            "captive_freed"
        ),
        1
    );
}
