//! Adding, finding and removing players, units and cities.

use godot::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use spoils::rules::StatOverrides;
use spoils::{Command, CustomUnit, Event, Id, Name, PlayerId, Refusal};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::city::GdCity;
use crate::classes::map_unit::GdMapUnit;
use crate::classes::player::GdPlayer;
use crate::classes::result::GdResult;
use crate::convert::{
    Options, encode_data, from_variant_with_stats, parse_id, parse_owner_filter, parse_player_id,
    to_array, to_cell, to_id_array, to_name,
};

#[godot_api(secondary)]
impl GdGame {
    /// Adds a player at the end of the turn order, at war with all the others. With a
    /// `personality`, such as `"merchant"`, the built-in AI controls it. If it is refused, it logs
    /// an error and returns `null`.
    #[func]
    fn add_player(
        &self,
        name: GString,
        #[opt(default = "")] personality: GString,
    ) -> Option<Gd<GdPlayer>> {
        let (name, personality) = (to_name(&name), to_name(&personality));
        match self.add_entity("add_player", || {
            Ok(Command::AddPlayer { name, personality })
        })? {
            Event::PlayerAdded { player_id } => {
                Some(GdPlayer::get_or_create(self.get_shared_game(), player_id))
            }
            _ => None,
        }
    }

    /// Adds a unit of a type such as `"warrior"`. With no map, `cell` is ignored. If it is refused,
    /// it logs an error and returns `null`.
    ///
    /// `options` may set the unit's own `name`, `stats`, `abilities` and `data`, as in
    /// `{name = "Ada", stats = {max_hp = 30}, data = {portrait = 4}}`. See `GdMapUnit.set_stat` and
    /// `GdMapUnit.data`. With the option `carrier_id` it starts aboard that unit, and `cell` is ignored.
    #[func]
    fn spawn_unit(
        &self,
        unit_type: GString,
        owner_id: i64,
        #[opt(default = Vector2i::ZERO)] cell: Vector2i,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<GdMapUnit>> {
        let (unit_type, cell) = (to_name(&unit_type), to_cell(cell));
        match self.add_entity("spawn_unit", || {
            let owner = parse_player_id("owner_id", owner_id)?;
            if options.is_empty() {
                return Ok(Command::SpawnUnit {
                    unit_type,
                    owner,
                    cell,
                });
            }
            let SpawnOptions {
                name,
                stats,
                abilities,
                data,
                carrier_id,
            } = parse_spawn_options(&options)?;
            let unit = CustomUnit {
                unit_type,
                owner,
                cell,
                name,
                stats,
                abilities,
                data,
                carrier_id: carrier_id.filter(|&id| id != Id::NONE),
            };
            Ok(Command::SpawnCustomUnit(Box::new(unit)))
        })? {
            Event::UnitSpawned { unit_id, .. } => {
                Some(GdMapUnit::get_or_create(self.get_shared_game(), unit_id))
            }
            _ => None,
        }
    }

    /// Adds a city, which is neutral if `owner_id` is 0. With no map, `cell` is ignored. If it is
    /// refused, it logs an error and returns `null`.
    #[func]
    fn add_city(
        &self,
        name: GString,
        owner_id: i64,
        #[opt(default = Vector2i::ZERO)] cell: Vector2i,
    ) -> Option<Gd<GdCity>> {
        let (name, cell) = (to_name(&name), to_cell(cell));
        let create_command = |owner| Command::AddCity { name, owner, cell };
        match self.add_entity("add_city", || {
            parse_player_id("owner_id", owner_id).map(create_command)
        })? {
            Event::CityAdded { city_id, .. } => {
                Some(GdCity::get_or_create(self.get_shared_game(), city_id))
            }
            _ => None,
        }
    }

    /// Moves a unit to any cell that it may occupy, without spending movement points.
    #[func]
    fn place_unit(&self, unit_id: i64, cell: Vector2i) -> Gd<GdResult> {
        let cell = to_cell(cell);
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::PlaceUnit { unit_id, cell })
        })
    }

    /// Removes a unit from the game. Its captives are released, its cargo is unloaded, and an offer
    /// for it is withdrawn.
    #[func]
    fn remove_unit(&self, unit_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::RemoveUnit { unit_id })
        })
    }

    /// Removes a city from the game. Losing its last city may eliminate the owner.
    #[func]
    fn remove_city(&self, city_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_id("city_id", city_id).map(|city_id| Command::RemoveCity { city_id })
        })
    }

    /// Eliminates a player: its offers are resolved, then its units are removed.
    #[func]
    fn eliminate_player(&self, player_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_player_id("player_id", player_id)
                .map(|player_id| Command::EliminatePlayer { player_id })
        })
    }

    /// The player with this id, or `null`.
    #[func]
    fn get_player(&self, player_id: i64) -> Option<Gd<GdPlayer>> {
        self.run_query("get_player", |view| {
            let player = view
                .get_player(parse_player_id("player_id", player_id)?)
                .ok();
            Ok(player.map(|player| GdPlayer::get_or_create(self.get_shared_game(), player.id)))
        })
    }

    /// The unit with this id, or `null` if it does not exist.
    #[func]
    fn get_unit(&self, unit_id: i64) -> Option<Gd<GdMapUnit>> {
        self.run_query("get_unit", |view| {
            let unit = view.get_unit(parse_id("unit_id", unit_id)?).ok();
            Ok(unit.map(|unit| GdMapUnit::get_or_create(self.get_shared_game(), unit.id)))
        })
    }

    /// The city with this id, or `null` if it does not exist.
    #[func]
    fn get_city(&self, city_id: i64) -> Option<Gd<GdCity>> {
        self.run_query("get_city", |view| {
            let city = view.get_city(parse_id("city_id", city_id)?).ok();
            Ok(city.map(|city| GdCity::get_or_create(self.get_shared_game(), city.id)))
        })
    }

    /// Every player's id in turn order, eliminated players included.
    #[func]
    fn get_player_ids(&self) -> Array<i64> {
        self.read_view(|view| to_array(view.get_players().iter().map(|player| player.id.0.into())))
    }

    /// The ids of one player's units, or with 0 of all units, in ascending order. A captive counts
    /// as its owner's.
    #[func]
    fn get_unit_ids(&self, #[opt(default = 0)] owner_id: i64) -> Array<i64> {
        self.run_query("get_unit_ids", |view| {
            let matches_owner = parse_owner_filter(owner_id)?;
            let units = view.iter_units().filter(|unit| matches_owner(unit.owner));
            Ok(to_id_array(units.map(|unit| unit.id)))
        })
    }

    /// The ids of one player's cities, or with 0 of all cities, in ascending order.
    #[func]
    fn get_city_ids(&self, #[opt(default = 0)] owner_id: i64) -> Array<i64> {
        self.run_query("get_city_ids", |view| {
            let matches_owner = parse_owner_filter(owner_id)?;
            let cities = view.iter_cities().filter(|city| matches_owner(city.owner));
            Ok(to_id_array(cities.map(|city| city.id)))
        })
    }

    /// The ids of the neutral cities, whose `owner_id` is 0, in ascending order.
    #[func]
    fn get_neutral_ids(&self) -> Array<i64> {
        self.read_view(|view| {
            let cities = view
                .iter_cities()
                .filter(|city| city.owner == PlayerId::NONE);
            to_id_array(cities.map(|city| city.id))
        })
    }

    /// Declares war or makes peace. Players start at war, and only war allows an attack on a player.
    /// War between team mates is refused with `same_team`.
    #[func]
    fn set_at_war(&self, player_id: i64, other_player_id: i64, at_war: bool) -> Gd<GdResult> {
        self.run_command(|| {
            let (player_id, other_player_id) = parse_player_pair(player_id, other_player_id)?;
            Ok(Command::SetAtWar {
                player_id,
                other_player_id,
                at_war,
            })
        })
    }

    /// Whether two players are at war.
    #[func]
    fn is_at_war(&self, player_id: i64, other_player_id: i64) -> bool {
        self.run_query("is_at_war", |view| {
            parse_player_pair(player_id, other_player_id)
                .map(|(first, second)| view.is_at_war(first, second))
        })
    }
}

impl GdGame {
    /// Runs `command` and returns its first event, which has the id of the new entity.
    fn add_entity(
        &self,
        method: &str,
        command: impl FnOnce() -> Result<Command, Refusal>,
    ) -> Option<Event> {
        Self::log_refusal(method, self.try_run_command(command))?
            .first()
            .cloned()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SpawnOptions {
    name: Name,
    stats: StatOverrides,
    abilities: Vec<Name>,
    carrier_id: Option<Id>,
    data: Value,
}

fn parse_spawn_options(options: &Options) -> Result<SpawnOptions, Refusal> {
    let mut options = options.to_dictionary();
    // `data` may hold types that JSON lacks, so it bypasses the deserializer.
    let data = options.remove("data").filter(|data| !data.is_nil());
    let parsed = from_variant_with_stats(&options.to_variant(), &["stats"])?;
    let data = data
        .as_ref()
        .map(encode_data)
        .transpose()?
        .unwrap_or_default();
    Ok(SpawnOptions { data, ..parsed })
}

fn parse_player_pair(
    player_id: i64,
    other_player_id: i64,
) -> Result<(PlayerId, PlayerId), Refusal> {
    Ok((
        parse_player_id("player_id", player_id)?,
        parse_player_id("other_player_id", other_player_id)?,
    ))
}
