//! Income, and where and whether units and cities can be added.

use super::{BoardView, View};
use crate::map::Tile;
use crate::refusal::require;
use crate::rules::UnitTypeIndex;
use crate::types::{MAX_CITIES, MAX_UNITS};
use crate::{Gold, Name, PlayerId, Refusal};

impl<'a> View<'a> {
    /// Returns the gold that `player_id` earns at the start of each turn from round 2 on.
    pub fn get_income(self, player_id: PlayerId) -> Gold {
        let balance = &self.get_rules().balance;
        if self.find_board().is_none() || !balance.economy {
            return 0;
        }
        let unit_incomes = self
            .iter_units_of(player_id)
            .map(|unit| (unit.id, self.get_unit_stats(unit).income));
        let earned = unit_incomes.filter(|&(id, income)| income > 0 && self.is_deployed(id));
        let city_incomes = self
            .iter_cities_of(player_id)
            .map(|city| Gold::from(self.get_city_stats(city).income));
        city_incomes.sum::<Gold>() + earned.map(|(_, income)| Gold::from(income)).sum::<Gold>()
    }

    /// Returns the price of the unit type at `index`, or `None` if `player_id` cannot recruit it.
    pub fn get_recruit_cost(self, player_id: PlayerId, index: UnitTypeIndex) -> Option<Gold> {
        let (rules, allowed_ids) = (
            self.get_rules(),
            &self.get_player(player_id).ok()?.recruitable_types,
        );
        rules.get_recruit_cost(index).filter(|_| {
            allowed_ids
                .as_ref()
                .is_none_or(|ids| ids.contains(rules.get_lowercase_type_id(index)))
        })
    }

    /// Iterates over the ids of the unit types that `player_id` can recruit, given the gold.
    pub fn iter_recruitable_types(self, player_id: PlayerId) -> impl Iterator<Item = &'a Name> {
        let units = &self.get_rules().units;
        units.iter().filter_map(move |(index, _)| {
            self.get_recruit_cost(player_id, index)
                .map(|_| units.get_id(index))
        })
    }

    pub(crate) fn check_can_add_unit(self) -> Result<(), Refusal> {
        self.check_can_add("units", self.get_unit_count(), MAX_UNITS)
    }

    pub(crate) fn check_can_add_city(self) -> Result<(), Refusal> {
        self.check_can_add("cities", self.get_city_count(), MAX_CITIES)
    }

    fn check_can_add(self, what: &'static str, count: usize, limit: u32) -> Result<(), Refusal> {
        require!(
            count < limit as usize,
            Refusal::LimitReached { what, limit }
        );
        require!(
            self.get_war().last_id.0 < u32::MAX,
            Refusal::LimitReached {
                what: "ids",
                limit: u32::MAX
            }
        );
        Ok(())
    }
}

impl BoardView<'_> {
    /// Checks that a founder of `owner` on `tile` could found a city.
    pub fn check_founding_site(self, owner: PlayerId, tile: Tile) -> Result<(), Refusal> {
        self.board.check_city_site(self.get_rules(), owner, tile)?;
        let distance = self.get_rules().balance.city_min_distance;
        let mut too_close = self
            .get_map()
            .iter_tiles_within(tile, distance.saturating_sub(1));
        require!(
            too_close.all(|tile| self.get_occupants(tile).get_city_id().is_none()),
            Refusal::CityTooClose { distance }
        );
        self.check_can_add_city()
    }
}
