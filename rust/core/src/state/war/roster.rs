//! Adds, removes and transfers players, units and cities, and maintains each player's counts.

use super::{AbilityHolder, City, Details, Player, Unit, War};

use crate::rules::UnitTypeIndex;
use crate::types::Posture;
use crate::{Id, Name, PlayerId};

impl War {
    pub(crate) fn insert_player(&mut self, player: Player) {
        self.players.push(player);
        self.relations.add_player();
    }

    pub(crate) fn create_unit(&mut self, type_index: UnitTypeIndex, owner: PlayerId) -> Unit {
        let mut unit = Unit {
            id: self.allocate_id(),
            type_index,
            owner,
            hp: 0,
            xp: 0,
            posture_override: Posture::Default,
            first_owner: owner,
            first_type_index: type_index,
        };
        unit.hp = self.get_base_stats(&unit).max_hp;
        self.insert_unit(unit);
        unit
    }

    pub(crate) fn insert_unit(&mut self, unit: Unit) {
        self.adjust_counts(unit, 1);
        self.units.push(unit.id, unit);
    }

    /// Removes a unit, and returns its type id and owner for the event.
    pub(crate) fn delete_unit(&mut self, id: Id) -> (Name, PlayerId) {
        let unit = self.units.remove(id).expect("a validated unit id exists");
        self.adjust_counts(unit, -1);
        self.end_safe_conducts(id);
        self.round.attacks_left.remove(&id);
        self.cargo.remove(id);
        self.abilities.remove(AbilityHolder::Unit(id));
        (self.get_unit_type_id(&unit).clone(), unit.owner)
    }

    /// Also clears the unit's posture override and safe conducts, and takes it off its carrier.
    pub(crate) fn set_unit_owner(&mut self, id: Id, new_owner: PlayerId) {
        self.update_unit(id, |unit| {
            unit.owner = new_owner;
            unit.posture_override = Posture::Default;
        });
        self.cargo.remove(id);
        self.end_safe_conducts(id);
    }

    /// Also clamps the unit's HP to its new maximum.
    pub(crate) fn set_unit_type(&mut self, id: Id, type_index: UnitTypeIndex) {
        self.update_unit(id, |unit| {
            unit.type_index = type_index;
            if unit.owner == unit.first_owner {
                unit.first_type_index = type_index;
            }
        });
        self.clamp_unit_hp(id);
    }

    pub(crate) fn clamp_unit_hp(&mut self, id: Id) {
        let max_hp = self.get_base_stats(&self.units[id]).max_hp;
        let unit = &mut self.units[id];
        unit.hp = unit.hp.min(max_hp);
    }

    pub(crate) fn create_city(&mut self, name: Name, owner: PlayerId) -> Id {
        let (id, hp) = (self.allocate_id(), self.rules.balance.city_max_hp);
        self.insert_city(City {
            id,
            name,
            owner,
            hp,
        });
        id
    }

    pub(crate) fn insert_city(&mut self, city: City) {
        self.adjust_city_count(city.owner, 1);
        self.cities.push(city.id, city);
    }

    pub(crate) fn delete_city(&mut self, id: Id) -> City {
        let city = self.cities.remove(id).expect("a validated city id exists");
        self.adjust_city_count(city.owner, -1);
        city
    }

    pub(crate) fn set_city_owner(&mut self, id: Id, new_owner: PlayerId) {
        let old_owner = std::mem::replace(&mut self.cities[id].owner, new_owner);
        self.adjust_city_count(old_owner, -1);
        self.adjust_city_count(new_owner, 1);
    }

    /// Neutral cities are not counted.
    fn adjust_city_count(&mut self, owner: PlayerId, delta: i32) {
        if let Some(player) = self.players.get_mut(owner.to_index()) {
            player.city_count = player.city_count.strict_add_signed(delta);
        }
    }

    /// Replaces the details of a unit or city, and clamps its HP to its new maximum.
    pub(crate) fn set_details(&mut self, id: Id, details: Details) {
        if let Some(&unit) = self.units.get(id) {
            self.adjust_counts(unit, -1);
            self.details.insert(id, details);
            self.adjust_counts(unit, 1);
            self.units[id].hp = unit.hp.min(self.get_base_stats(&unit).max_hp);
        } else {
            self.details.insert(id, details);
            self.cities[id].hp = self.cities[id].hp.min(self.get_city_stats(id).max_hp);
        }
    }

    fn allocate_id(&mut self) -> Id {
        self.last_id.0 += 1;
        self.last_id
    }

    fn update_unit(&mut self, id: Id, update: impl FnOnce(&mut Unit)) {
        self.adjust_counts(self.units[id], -1);
        update(&mut self.units[id]);
        self.adjust_counts(self.units[id], 1);
    }

    /// Adds `unit` to its owner's counts if `delta` is 1, and removes it if `delta` is -1.
    fn adjust_counts(&mut self, unit: Unit, delta: i32) {
        let worker_delta = delta * i32::from(self.get_base_stats(&unit).has_income());
        let owner = self.get_player_mut(unit.owner);
        owner.unit_count = owner.unit_count.strict_add_signed(delta);
        owner.worker_count = owner.worker_count.strict_add_signed(worker_delta);
    }
}
