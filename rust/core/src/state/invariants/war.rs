//! The invariants that hold with or without a map.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::json::{Problem, ensure};
use crate::state::war::{
    AbilityHolder, MAX_ABILITY_ENTRIES, MAX_DETAILS_BYTES, Offer, Player, War,
};
use crate::types::{
    LimitError, MAX_ATTACKS_PER_TURN, MAX_CITIES, MAX_DURATION_TURNS, MAX_GOLD, MAX_PLAYERS,
    MAX_TURN, MAX_UNITS, MAX_XP, check_name_length, check_range, check_text,
};
use crate::{Gold, Id, PlayerId};

/// Ransoms can raise gold above `MAX_GOLD`, but not to where JSON would round it.
const MAX_STORED_GOLD: Gold = 1 << f64::MANTISSA_DIGITS;
/// No game reaches this count, and adding a duration to it cannot overflow.
const MAX_COUNT: u32 = i32::MAX as u32;

pub(super) fn check_war(war: &War, has_map: bool) -> Result<(), Problem> {
    check_counts(war)?;
    for (expected_id, player) in (1..).zip(&war.players) {
        ensure!(
            player.id.0 == expected_id,
            "player {}: `id` must be {expected_id}",
            player.id
        );
    }
    war.players
        .iter()
        .try_for_each(|player| check_player(war, player))?;
    super::victory::check_victory(war)?;
    check_turn(war, has_map)?;
    check_details(war)?;
    check_abilities(war)?;
    check_units(war)?;
    check_cities(war)?;
    check_ownership(war)?;
    war.offers
        .iter()
        .try_for_each(|offer| check_offer(war, offer))?;
    check_safe_conducts(war)?;
    check_cargo(war)?;
    check_round_progress(war, has_map)
}

/// Runs the limit checks of one entity, and names it in the problem.
fn check_limits(
    entity: &str,
    id: impl Display,
    check: impl FnOnce() -> Result<(), LimitError>,
) -> Result<(), Problem> {
    check().map_err(|error| Problem::new(format!("{entity} {id}: {error}")))
}

fn check_counts(war: &War) -> Result<(), Problem> {
    for (entities, count, limit) in [
        ("players", war.players.len(), MAX_PLAYERS),
        ("units", war.units.len(), MAX_UNITS),
        ("cities", war.cities.len(), MAX_CITIES),
    ] {
        ensure!(
            count <= limit as usize,
            "there are {count} {entities}, and the limit is {limit}"
        );
    }
    let to_problem = |error: LimitError| Problem::new(error.to_string());
    check_range("last_offer_id", war.offers.last_id.0, 0..=MAX_COUNT).map_err(to_problem)?;
    // Eliminating the active player passes the turn even in the last round.
    check_range("turn", war.turn, 1..=MAX_TURN + MAX_PLAYERS).map_err(to_problem)?;
    Ok(())
}

fn check_player(war: &War, player: &Player) -> Result<(), Problem> {
    let id = player.id;
    check_limits("player", id, || {
        check_range("gold", player.gold, 0..=MAX_STORED_GOLD)?;
        check_name_length(&player.name)
    })?;
    let is_other_player = |other_id| other_id != id && war.find_player(other_id).is_some();
    for (&other_id, posture) in &player.postures {
        ensure!(
            is_other_player(other_id) && !posture.is_default(),
            "player {id}: the posture toward player {other_id} is invalid"
        );
    }
    for (&other_id, grudge) in &player.grudges {
        ensure!(
            is_other_player(other_id)
                && grudge.last_turn <= war.turn
                && grudge.destroyed <= MAX_COUNT,
            "player {id}: the grudge against player {other_id} is invalid"
        );
    }
    Ok(())
}

fn check_turn(war: &War, has_map: bool) -> Result<(), Problem> {
    let living_count = war.iter_living_players().count();
    let current_id = war.current_player_id;
    let is_valid = match war.find_player(current_id) {
        Some(player) => has_map && (war.is_over || !player.eliminated),
        None => current_id == PlayerId::NONE && (!has_map || living_count == 0),
    };
    ensure!(is_valid, "`current_player_id` cannot be {current_id}");
    Ok(())
}

fn check_details(war: &War) -> Result<(), Problem> {
    let byte_count = war.details.get_byte_count();
    ensure!(
        byte_count <= MAX_DETAILS_BYTES,
        "`details` has {byte_count} bytes, and the limit is {MAX_DETAILS_BYTES}"
    );
    for (id, details) in war.details.iter() {
        let is_city = war.cities.get(id).is_some();
        ensure!(
            is_city || war.units.get(id).is_some(),
            "`details` has the id {id}, which is no unit or city"
        );
        check_limits("unit", id, || check_text("name", &details.name, 0))?;
        for (stat, &value) in &details.stats {
            ensure!(
                war.rules.has_stat(stat),
                "`details` of {id}: the rules have no stat {stat:?}"
            );
            let result = war.rules.check_override(stat, value, is_city);
            result.map_err(|cause| Problem::new(format!("`details` of {id}: {cause}")))?;
        }
    }
    Ok(())
}

fn check_abilities(war: &War) -> Result<(), Problem> {
    ensure!(
        war.abilities.has_capacity_for(0),
        "there are more than {MAX_ABILITY_ENTRIES} added abilities and cooldowns"
    );
    for (holder, state) in war.abilities.iter() {
        let exists = match holder {
            AbilityHolder::Unit(id) => war.units.get(id).is_some(),
            AbilityHolder::Player(id) => war.find_player(id).is_some(),
        };
        ensure!(exists, "{holder} has abilities, but does not exist");
        let mut abilities = BTreeSet::new();
        for held in &state.held {
            let is_source_valid =
                held.source_owner == PlayerId::NONE || war.find_player(held.source_owner).is_some();
            ensure!(
                abilities.insert(held.ability) && is_source_valid,
                "{holder} has the ability {:?} twice, or from an unknown player",
                war.rules.abilities.get_id(held.ability)
            );
        }
        let mut durations = (state.held.iter().filter_map(|held| held.turns_left))
            .chain(state.cooldowns.iter().map(|&(_, turns)| turns));
        check_limits("abilities of", holder, || {
            durations.try_for_each(|turns| {
                check_range("turns_left", turns, 1..=MAX_DURATION_TURNS).map(drop)
            })
        })?;
    }
    Ok(())
}

fn check_units(war: &War) -> Result<(), Problem> {
    for unit in war.units.iter() {
        let (id, first_owner) = (unit.id, unit.first_owner);
        check_limits("unit", id, || {
            check_range("id", id, Id(1)..=war.last_id)?;
            check_range("hp", unit.hp, 1..=war.get_base_stats(unit).max_hp)?;
            check_range("xp", unit.xp, 0..=MAX_XP).map(drop)
        })?;
        ensure!(
            war.find_player(first_owner).is_some(),
            "unit {id}: `first_owner` {first_owner} does not exist"
        );
    }
    Ok(())
}

fn check_cities(war: &War) -> Result<(), Problem> {
    for city in war.cities.iter() {
        let id = city.id;

        ensure!(
            war.units.get(id).is_none(),
            "id {id} is both a unit and a city"
        );
        check_limits("city", id, || {
            check_range("id", id, Id(1)..=war.last_id)?;
            check_range("hp", city.hp, 1..=war.get_city_stats(id).max_hp)?;
            check_name_length(&city.name)
        })?;
    }
    Ok(())
}

fn check_ownership(war: &War) -> Result<(), Problem> {
    let mut counts = vec![(0, 0, 0); war.players.len()];
    let get_owner_index = |entity: &str, id: Id, owner: PlayerId| {
        let is_living = war
            .find_player(owner)
            .is_some_and(|player| !player.eliminated);
        ensure!(
            is_living,
            "{entity} {id}: `owner` {owner} is not in the game"
        );
        Ok(owner.to_index())
    };
    for unit in war.units.iter() {
        let (unit_count, _, worker_count) =
            &mut counts[get_owner_index("unit", unit.id, unit.owner)?];
        *unit_count += 1;
        *worker_count += u32::from(war.get_base_stats(unit).has_income());
    }
    for city in war
        .cities
        .iter()
        .filter(|city| city.owner != PlayerId::NONE)
    {
        counts[get_owner_index("city", city.id, city.owner)?].1 += 1;
    }
    for (player, expected) in war.players.iter().zip(counts) {
        ensure!(
            (player.unit_count, player.city_count, player.worker_count) == expected,
            "player {}: the cached unit, city and worker counts must be {expected:?}",
            player.id
        );
    }
    Ok(())
}

fn check_offer(war: &War, offer: &Offer) -> Result<(), Problem> {
    let Offer {
        id,
        captor,
        captor_unit_id,
        owner,
        unit_id,
        price,
        expires_turn,
    } = *offer;
    check_limits("offer", id, || {
        check_range("id", id.0, 1..=war.offers.last_id.0)?;
        check_range("price", price, 0..=MAX_GOLD)?;
        check_range("expires_turn", expires_turn, war.turn..=MAX_COUNT).map(drop)
    })?;
    ensure!(captor != owner, "offer {id}: `captor` equals `owner`");
    for (unit_id, player_id) in [(unit_id, owner), (captor_unit_id, captor)] {
        ensure!(
            war.units
                .get(unit_id)
                .is_some_and(|unit| unit.owner == player_id),
            "offer {id}: player {player_id} has no unit {unit_id}"
        );
    }
    ensure!(
        war.offers.find_by_captive(unit_id) == Some(offer),
        "unit {unit_id} is the captive of more than one offer"
    );
    ensure!(
        !war.offers.is_captive(captor_unit_id),
        "unit {captor_unit_id} is both a guard and a captive"
    );
    Ok(())
}

fn check_cargo(war: &War) -> Result<(), Problem> {
    for (carrier_id, unit_id) in war.cargo.iter() {
        let [owner, carrier_owner] =
            [unit_id, carrier_id].map(|id| war.units.get(id).map(|unit| unit.owner));
        ensure!(
            owner.is_some()
                && owner == carrier_owner
                && !war.is_carried(carrier_id)
                && !war.offers.is_captive(unit_id),
            "unit {unit_id} cannot be aboard unit {carrier_id}"
        );
    }
    Ok(())
}

fn check_safe_conducts(war: &War) -> Result<(), Problem> {
    for (&(unit_id, player_id), &until_turn) in &war.safe_conducts {
        let is_foreign_unit = war
            .units
            .get(unit_id)
            .is_some_and(|unit| unit.owner != player_id);
        ensure!(
            is_foreign_unit && war.find_player(player_id).is_some(),
            "unit {unit_id} cannot be under safe conduct from player {player_id}"
        );
        check_limits("safe conduct of unit", unit_id, || {
            check_range("until_turn", until_turn, war.turn + 1..=MAX_COUNT).map(drop)
        })?;
    }
    Ok(())
}

fn check_round_progress(war: &War, has_map: bool) -> Result<(), Problem> {
    for &id in &war.round.ready_player_ids {
        ensure!(
            !has_map && war.find_player(id).is_some(),
            "`ready_player_ids` has {id}, but the game has a map or no such player"
        );
    }
    for (&id, &count) in &war.round.attacks_left {
        ensure!(
            !has_map && war.units.get(id).is_some(),
            "`round_attacks_left` has {id}, but the game has a map or no such unit"
        );
        check_limits("unit", id, || {
            check_range("attacks_left", count, 0..=MAX_ATTACKS_PER_TURN).map(drop)
        })?;
    }
    Ok(())
}
