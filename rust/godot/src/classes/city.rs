//! `GdCity`.

use std::sync::Arc;

use godot::prelude::*;
use spoils::Command::EditCity;
use spoils::combat::UnitStats;
use spoils::rules::BuiltInStat;
use spoils::war::City;
use spoils::{Command, Id, Refusal};

use super::access::GameAccess;
use super::declaration::declare_class;
use super::result::GdResult;
use super::stats;
use crate::convert::{parse_player_id, parse_unsigned, to_name, to_vector};
use crate::runtime::{HandleKey, HandleRegistration, SharedGame};

declare_class! {
    /// A handle to one city, from `GdGame.add_city` or `GdGame.get_city`.
    ///
    /// Reading a property queries the game, and writing one changes the game and emits its signals.
    /// A write that is refused logs an error and changes nothing. Once the city is removed,
    /// `is_valid()` is false and every property except `id` is 0 or empty.
    #[class(tool, no_init, base = RefCounted)]
    pub struct GdCity {
        #[hint(base)]
        base: Base<RefCounted>,
        registration: HandleRegistration,
        city_id: Id,
    }

    read_only(this) {
        /// The city's id, which an attack can take as its target.
        id: u32 = this.city_id.0;
        /// Its cell. With no map, `Vector2i.ZERO`.
        cell: Vector2i = to_vector(this.read_view(|view| view.find_cell(this.city_id).unwrap_or_default()));
    }

    writable(this, value) {
        /// The name that reports use, of 1 to 200 characters.
        name: GString = this.read_city(|city| city.name.as_str().into())
            => EditCity { city_id: this.city_id, name: Some(to_name(&value)), hp: None, owner: None };
        /// Its HP, from 1 to `max_hp`.
        hp: i64 = this.read_city(|city| city.hp.into())
            => EditCity { city_id: this.city_id, name: None, hp: Some(parse_unsigned("hp", value)?), owner: None };
        /// The id of its owner; 0 for a neutral city. Write it to transfer the city, which is refused
        /// while another player's unit is in it.
        owner_id: i64 = this.read_city(|city| city.owner.0.into())
            => EditCity { city_id: this.city_id, name: None, hp: None, owner: Some(parse_player_id("owner_id", value)?) };
        /// Its maximum HP. The default is the balance's `city_max_hp`. Lowering it clamps `hp`.
        max_hp: i64 = this.read_stats(|stats| stats.max_hp.into())
            => this.create_stat_command(BuiltInStat::MaxHp, value)?;
        /// Its base strength when attacked. The default is the balance's `city_defense`.
        defense: i64 = this.read_stats(|stats| stats.defense.into())
            => this.create_stat_command(BuiltInStat::Defense, value)?;
        /// The gold that it earns each turn, on a map. The default is the balance's `city_income`.
        income: i64 = this.read_stats(|stats| stats.income.into())
            => this.create_stat_command(BuiltInStat::Income, value)?;
    }
}

impl GameAccess for GdCity {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        &self.registration.shared
    }
}

#[godot_api(secondary)]
impl GdCity {
    /// Whether the city is still in the game. A conquered city is.
    #[func]
    fn is_valid(&self) -> bool {
        self.read_city(|_| true)
    }

    /// A built-in or custom stat. For a name that the rules lack, it logs an error and returns 0.
    #[func]
    fn get_stat(&self, name: GString) -> i64 {
        stats::get_stat(self, self.city_id, &name)
    }

    /// Overrides `attack`, `defense`, `max_hp`, `income` or a custom stat for this city only.
    /// `value` is an integer, or a bool for a custom stat.
    #[func]
    fn set_stat(&self, name: GString, value: Variant) -> Gd<GdResult> {
        stats::set_stat(self, self.city_id, &name, Some(&value))
    }

    /// Removes this city's override of a stat, so that the default applies.
    #[func]
    fn clear_stat(&self, name: GString) -> Gd<GdResult> {
        stats::set_stat(self, self.city_id, &name, None)
    }
}

impl GdCity {
    pub fn get_or_create(shared: &Arc<SharedGame>, id: Id) -> Gd<Self> {
        shared.get_or_create_handle(HandleKey::City(id), |base, registration| {
            Self::new(base, registration, id)
        })
    }

    fn create_stat_command(&self, stat: BuiltInStat, value: i64) -> Result<Command, Refusal> {
        stats::create_command(
            self.city_id,
            stat.get_name().into(),
            Some(&value.to_variant()),
        )
    }

    fn read_stats<T: Default>(&self, read: impl FnOnce(UnitStats) -> T) -> T {
        self.read_view(|view| view.get_stats(self.city_id).map(read).unwrap_or_default())
    }

    fn read_city<T: Default>(&self, read: impl FnOnce(&City) -> T) -> T {
        self.read_view(|view| view.get_city(self.city_id).map(read).unwrap_or_default())
    }
}
