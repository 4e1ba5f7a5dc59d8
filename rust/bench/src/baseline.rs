//! The opponent that anyone would write first: it spends all its gold on warriors, settles where it
//! first can, and charges the nearest enemy.

use spoils::map::Tile;
use spoils::war::Posture;
use spoils::{Attack, Command, Game, Id, Session};

/// Plays the current seat, all but ending its turn. It learns what is legal by being refused.
pub fn play_turn(session: &mut Session) {
    let war = session.game().get_view();
    let me = war.get_current_player_id();
    let unit_ids = Vec::from_iter(war.iter_units_of(me).map(|unit| unit.id));
    let city_ids = Vec::from_iter(war.iter_cities_of(me).map(|city| city.id));
    for unit_id in unit_ids {
        while let Some(command) = next_command(session.game(), unit_id)
            && session.submit(&command).is_ok()
        {}
    }
    for city_id in city_ids {
        let unit_type = "warrior".into();
        let recruit = Command::Recruit { city_id, unit_type };
        while session.submit(&recruit).is_ok() {}
    }
}

fn next_command(game: &Game, unit_id: Id) -> Option<Command> {
    let board = game.get_view().find_board()?;
    let unit = board.get_ready_unit(unit_id).ok()?;
    let (war, map, here) = (game.get_view(), board.get_map(), board.find_tile(unit_id)?);
    let profile = game.get_rules().get_movement_profile(unit.type_index);
    let goal = if war.get_unit_stats(unit).unit_type.founds_city {
        let is_site = |tile| {
            map.is_connected(profile, here, tile)
                && board.check_founding_site(unit.owner, tile).is_ok()
        };
        match map.find_nearest_tile(here, is_site)? {
            site if site == here => {
                return Some(Command::FoundCity {
                    unit_id,
                    name: None,
                });
            }
            site => site,
        }
    } else if war.get_unit_stats(unit).attack > 0 {
        if let Some(attack) = any_attack(game, unit_id) {
            return Some(attack);
        }
        let enemies = map
            .iter_tiles()
            .filter(|&tile| board.is_blocked(unit.owner, tile));
        let walks =
            enemies.filter_map(|tile| Some((map.get_cost_to_goal(profile, tile, here)?, tile)));
        walks.min()?.1
    } else {
        return None;
    };
    let field = map.get_distance_field(profile, goal);
    let range = war.get_unit_stats(unit).range * u32::from(war.get_unit_stats(unit).attack > 0);
    let left = |tile: Tile| match map.get_distance(tile, goal) <= range {
        true => Some(0),
        false => field.get_cost_from(tile),
    };
    let reach = board.find_reachable_tiles(unit);
    let stops = reach.iter().map(|(tile, _)| tile);
    let stops = stops.filter(|&tile| board.can_stop(unit, tile) && left(tile) < left(here));
    let cell = map.get_cell(stops.min_by_key(|&tile| left(tile))?);
    Some(Command::MoveUnit { unit_id, cell })
}

/// It captures what it can, and destroys what it cannot.
fn any_attack(game: &Game, unit_id: Id) -> Option<Command> {
    let attacks = game
        .get_view()
        .list_attackable_targets(unit_id)
        .into_iter()
        .flat_map(|target_id| {
            [Posture::Capture, Posture::Destroy].map(|posture| {
                Command::Attack(Attack::new(unit_id, target_id).with_posture(posture))
            })
        });
    attacks
        .into_iter()
        .find(|attack| game.get_view().check_command(attack).is_ok())
}
