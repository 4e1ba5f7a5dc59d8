//! Resolution of the fleets that arrive at a star.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spoils::fleet::{MAX_SHIPS, Resolution, Rounding};

use crate::support::{resolve_arrivals, try_resolve_arrivals};

fn get_owner_and_ships(resolution: &Resolution) -> (Option<&str>, u64) {
    (resolution.owner.as_deref(), resolution.ships)
}

/// Formats each battle as `attacker ships-losses verb defender ships-losses: control_after`.
fn format_battles(resolution: &Resolution) -> Vec<String> {
    let lines = resolution.battles.iter().map(|battle| {
        format!(
            "{} {}-{} {} {} {}-{}: {}",
            battle.attacker_id,
            battle.attacker_ships_before,
            battle.attacker_losses,
            if battle.simultaneous {
                "clashes"
            } else {
                "attacks"
            },
            battle.defender_id,
            battle.defender_ships_before,
            battle.defender_losses,
            battle.control_after.as_deref().unwrap_or("none"),
        )
    });
    lines.collect()
}

#[test]
fn winner_loses_half_of_loser_ships_with_configured_rounding() {
    for (rounding, expected_ships) in [(Rounding::Down, 13), (Rounding::Up, 12)] {
        let conquest = try_resolve_arrivals(Some("p2"), 5, &[("p1", 15)], rounding).unwrap();
        assert_eq!(get_owner_and_ships(&conquest), (Some("p1"), expected_ships));
        let defense = try_resolve_arrivals(Some("p2"), 15, &[("p1", 5)], rounding).unwrap();
        assert_eq!(get_owner_and_ships(&defense), (Some("p2"), expected_ships));
    }
}

#[test]
fn unowned_garrison_defends_as_npc_and_stays_unowned() {
    let resolution = resolve_arrivals(None, 8, &[("p1", 5)]);
    assert_eq!(
        format_battles(&resolution),
        ["p1 5-5 attacks npc 8-2: none"]
    );
    assert_eq!(get_owner_and_ships(&resolution), (None, 6));
}

#[test]
fn tie_destroys_both_sides_and_clears_owner() {
    let resolution = resolve_arrivals(Some("p2"), 7, &[("p1", 7)]);
    assert_eq!(format_battles(&resolution), ["p1 7-7 attacks p2 7-7: none"]);
    assert_eq!(get_owner_and_ships(&resolution), (None, 0));
}

#[test]
fn ships_with_same_owner_merge_before_battle() {
    let resolution = resolve_arrivals(Some("p2"), 2, &[("p1", 4), ("p2", 5), ("p1", 6)]);
    assert_eq!(format_battles(&resolution), ["p1 10-3 attacks p2 7-7: p1"]);
    let reinforced = resolve_arrivals(Some("p2"), 2, &[("p2", 5)]);
    assert_eq!(get_owner_and_ships(&reinforced), (Some("p2"), 7));
    assert!(reinforced.battles.is_empty() && reinforced.takeover.is_none());
}

#[test]
fn undefended_star_changes_owner_without_battle() {
    for owner in [None, Some("p2")] {
        let resolution = resolve_arrivals(owner, 0, &[("p1", 3)]);
        assert_eq!(get_owner_and_ships(&resolution), (Some("p1"), 3));
        assert!(resolution.battles.is_empty());
        assert_eq!(
            resolution.takeover.unwrap().control_before.as_deref(),
            owner
        );
    }
}

#[test]
fn empty_fleet_is_ignored() {
    assert_eq!(
        get_owner_and_ships(&resolve_arrivals(Some("p2"), 0, &[("p1", 0)])),
        (Some("p2"), 0)
    );
}

#[test]
fn lower_id_is_attacker_in_clash() {
    let resolution = resolve_arrivals(None, 0, &[("p2", 10), ("p1", 8)]);
    assert_eq!(format_battles(&resolution), ["p1 8-8 clashes p2 10-4: p2"]);
    assert_eq!(resolution.takeover, None);
}

#[test]
fn clash_winner_attacks_garrison() {
    let resolution = resolve_arrivals(None, 3, &[("p1", 10), ("p2", 8)]);
    assert_eq!(
        format_battles(&resolution),
        ["p1 10-4 clashes p2 8-8: none", "p1 6-1 attacks npc 3-3: p1"]
    );
}

#[test]
fn tied_clash_leaves_star_unchanged() {
    for (owner, ships) in [(None, 3), (Some("p3"), 3), (Some("p3"), 0)] {
        let resolution = resolve_arrivals(owner, ships, &[("p1", 8), ("p2", 8)]);
        assert_eq!(
            (get_owner_and_ships(&resolution), resolution.battles.len()),
            ((owner, ships), 1)
        );
    }
}

#[test]
fn three_fleets_clash_pairwise_in_id_order() {
    let resolution = resolve_arrivals(None, 0, &[("c", 7), ("a", 4), ("b", 10)]);
    assert_eq!(
        format_battles(&resolution),
        ["a 4-4 clashes b 10-2: none", "b 8-3 clashes c 7-7: b"]
    );
    let tie_resolution = resolve_arrivals(None, 0, &[("c", 1), ("a", 4), ("b", 4)]);
    assert_eq!(tie_resolution.takeover.unwrap().control_after, "c");
}

#[test]
fn invalid_player_ids_and_excessive_ship_counts_are_rejected() {
    let get_error_code = |owner, fleets: &[_]| {
        try_resolve_arrivals(owner, 1, fleets, Rounding::Down)
            .unwrap_err()
            .get_code()
    };
    assert_eq!(get_error_code(None, &[("npc", 1)]), "invalid_player_id");
    assert_eq!(get_error_code(Some(""), &[]), "invalid_player_id");
    assert_eq!(
        get_error_code(None, &[("p1", MAX_SHIPS), ("p1", 1)]),
        "too_many_ships"
    );
    assert_eq!(
        get_error_code(Some("p1"), &[("p1", u64::MAX)]),
        "too_many_ships"
    );
}

#[test]
fn ship_count_error_names_field_limit_and_value() {
    let error = try_resolve_arrivals(None, MAX_SHIPS + 1, &[], Rounding::Down).unwrap_err();
    assert_eq!(
        error.to_string(),
        "star.ships must be at most 1000000000000000, got 1000000000000001"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 2000, ..Default::default() })]

    #[test]
    fn ships_are_conserved_and_every_change_of_control_is_recorded_once(
        owner in prop::sample::select(vec![None, Some("a"), Some("c")]),
        ships in 0..6u64,
        mut fleets in prop::collection::vec((prop::sample::select(vec!["a", "b", "c", "d"]), 0..6u64), 0..6),
        rounding in prop::sample::select(vec![Rounding::Down, Rounding::Up]),
    ) {
        let resolution = try_resolve_arrivals(owner, ships, &fleets, rounding).unwrap();
        let arriving_ships: u64 = fleets.iter().map(|fleet| fleet.1).sum();
        let total_losses: u64 = (resolution.battles.iter())
            .map(|battle| battle.attacker_losses + battle.defender_losses)
            .sum();
        prop_assert_eq!(resolution.ships + total_losses, ships + arriving_ships);

        let change_count = (resolution.battles.iter())
            .filter(|battle| battle.control_after != battle.control_before)
            .count();
        let has_owner_changed = resolution.owner.as_deref() != owner;
        prop_assert_eq!(change_count + resolution.takeover.iter().count(), usize::from(has_owner_changed));
        for battle in &resolution.battles {
            prop_assert_eq!(battle.check_consistency(), Ok(()));
        }

        fleets.reverse();
        prop_assert_eq!(try_resolve_arrivals(owner, ships, &fleets, rounding).unwrap(), resolution);
    }
}
