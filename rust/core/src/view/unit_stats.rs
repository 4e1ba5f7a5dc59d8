//! A unit's effective stats, from its abilities, the auras that reach it and its surroundings.

use super::{BoardView, View};
use crate::combat::{ActiveAbilities, Adjustments, CombatSide, FormulaEvaluator, Pair, UnitStats};
use crate::map::Tile;
use crate::rules::{Affects, BuiltInStat, EffectStat, StatBlock, Weapon};
use crate::state::war::Unit;
use crate::{Id, Name, PlayerId, Refusal};

/// A unit that is treated as being on another tile than its own.
pub(crate) type Relocation = Option<(Id, Tile)>;

impl<'a> View<'a> {
    /// Returns the stats of `unit` outside combat, with the effects of abilities.
    #[inline]
    pub fn get_unit_stats(self, unit: &Unit) -> UnitStats<'a> {
        self.get_relocated_stats(unit, None)
    }

    #[inline]
    pub(crate) fn get_relocated_stats(self, unit: &Unit, relocation: Relocation) -> UnitStats<'a> {
        let base = self.get_war().get_base_stats(unit);
        if self.get_rules().get_compiled_abilities().has_stat_effects {
            return self.apply_stat_effects(unit, base, relocation);
        }
        base
    }

    /// Returns the stats of `unit` with no effects of abilities, except those on `max_hp`.
    #[inline]
    pub fn get_base_stats(self, unit: &Unit) -> UnitStats<'a> {
        self.get_war().get_base_stats(unit)
    }

    /// Returns whether abilities lower the attack, attacks or movement of `unit`. Its standing order
    /// then waits for its timeout where it would otherwise fail.
    pub(crate) fn is_impaired(self, unit: &Unit) -> bool {
        if !self.get_rules().get_compiled_abilities().has_stat_effects {
            return false;
        }
        let (stats, base) = (self.get_unit_stats(unit), self.get_base_stats(unit));
        stats.attack < base.attack
            || stats.attacks_per_turn < base.attacks_per_turn
            || stats.movement < base.movement
    }

    #[inline(never)]
    fn apply_stat_effects(
        self,
        unit: &Unit,
        base: UnitStats<'a>,
        relocation: Relocation,
    ) -> UnitStats<'a> {
        let rules = self.get_rules();
        let abilities = self.collect_abilities(
            unit,
            relocation,
            rules.get_compiled_abilities().stat_aura_radius,
        );
        if abilities.is_empty() {
            return base;
        }
        let side = self.create_unit_side(unit, Some(&abilities), relocation);
        Adjustments::from_side(rules, &side, self.get_turn()).adjust_stats(rules, base)
    }

    /// Returns a stat of a unit or city by its case-insensitive name, outside combat and with no weapon.
    pub fn get_stat(self, id: Id, name: &str) -> Result<i64, Refusal> {
        let rules = self.get_rules();
        let (stats, name) = (self.get_stats(id)?, rules.resolve_stat_name(name)?);
        let Some(unit) = self.find_unit(id) else {
            return Ok(stats.get_base_stat(rules, &name));
        };
        let abilities = self.collect_all_abilities(unit, None);
        let side = self
            .create_unit_side(unit, Some(&abilities), None)
            .with_weapon(None);
        let adjustments = Adjustments::from_side(rules, &side, self.get_turn());
        Ok(match name.parse() {
            // The stat block holds the maximum of an `attack` table, not its default.
            Ok(stat) if stat != BuiltInStat::Attack => adjustments
                .adjust_stats(rules, side.stats)
                .get_built_in_stat(rules, stat),
            _ => {
                let is_stat = |stat: &EffectStat| stat.get_name() == name;
                adjustments.adjust_value(is_stat, side.stats.get_base_stat(rules, &name))
            }
        })
    }

    /// Returns the weapons of `unit` in id order, each with its stats outside combat while it uses that weapon.
    pub fn list_weapons(self, unit: &Unit) -> Vec<(&'a Name, &'a Weapon, StatBlock)> {
        self.list_relocated_weapons(unit, None)
    }

    pub(super) fn list_relocated_weapons(
        self,
        unit: &Unit,
        relocation: Relocation,
    ) -> Vec<(&'a Name, &'a Weapon, StatBlock)> {
        let (rules, abilities) = (
            self.get_rules(),
            self.collect_all_abilities(unit, relocation),
        );
        let side = self.create_unit_side(unit, Some(&abilities), relocation);
        let describe_weapon = |(id, weapon)| {
            let armed = side.with_weapon(Some((id, weapon)));
            let adjustments = Adjustments::from_side(rules, &armed, self.get_turn());
            (id, weapon, *adjustments.adjust_stats(rules, armed.stats))
        };
        rules.units[unit.type_index]
            .weapons
            .iter()
            .map(describe_weapon)
            .collect()
    }

    /// Calls `read` with an evaluator in which `unit` is the attacker and `other` the defender, each
    /// with its stats outside combat.
    pub(crate) fn with_ability_evaluator<R>(
        self,
        unit: &Unit,
        other: &Unit,
        relocation: Relocation,
        read: impl FnOnce(&FormulaEvaluator) -> R,
    ) -> R {
        let (rules, turn) = (self.get_rules(), self.get_turn());
        let units = Pair {
            attacker: unit,
            defender: other,
        };
        let abilities = Pair::from_fn(|side| self.collect_all_abilities(units[side], relocation));
        let sides = Pair::from_fn(|side| {
            self.create_unit_side(units[side], Some(&abilities[side]), relocation)
        });
        let adjustments = Pair::from_fn(|side| Adjustments::from_side(rules, &sides[side], turn));
        let sides = Pair::from_fn(|side| sides[side].with_adjustments(rules, &adjustments[side]));
        let distance = self.find_board().and_then(|board| {
            let [from, to] =
                [unit, other].map(|unit| board.find_relocated_tile(unit.id, relocation));
            Some(board.get_map().get_distance(from?, to?))
        });
        let distance = distance.unwrap_or((unit.id != other.id).into());
        read(&FormulaEvaluator::for_abilities(
            rules,
            Pair::from_fn(|side| &sides[side]),
            distance,
            turn,
        ))
    }

    pub(crate) fn collect_all_abilities(
        self,
        unit: &Unit,
        relocation: Relocation,
    ) -> ActiveAbilities<'a> {
        self.collect_abilities(
            unit,
            relocation,
            self.get_rules().get_compiled_abilities().aura_radius,
        )
    }

    /// Returns the abilities that `unit` holds, and the auras of the units within `aura_radius`.
    /// A unit that is not on the board has neither terrain nor auras.
    pub(super) fn collect_abilities(
        self,
        unit: &Unit,
        relocation: Relocation,
        aura_radius: Option<u32>,
    ) -> ActiveAbilities<'a> {
        let site = self
            .find_board()
            .and_then(|board| Some((board, board.find_relocated_tile(unit.id, relocation)?)));
        let Some((board, tile)) = site.filter(|_| self.is_deployed(unit.id)) else {
            return self.get_war().collect_held_abilities(unit, &[]);
        };
        let mut abilities = board.collect_abilities_on(unit, tile);
        for (holder, holder_tile) in aura_radius
            .into_iter()
            .flat_map(|radius| board.iter_units_within(tile, radius, relocation))
        {
            let distance = board.get_map().get_distance(tile, holder_tile);
            self.add_auras(
                &mut abilities,
                unit,
                holder,
                &board.collect_abilities_on(holder, holder_tile),
                distance,
            );
        }
        abilities
    }

    /// Adds those auras among `held` with which `holder` reaches `unit` at `distance`.
    pub(super) fn add_auras(
        self,
        abilities: &mut ActiveAbilities<'a>,
        unit: &Unit,
        holder: &Unit,
        held: &ActiveAbilities<'a>,
        distance: u32,
    ) {
        for effect in held.iter_held_effects(self.get_rules()) {
            if effect.radius >= distance
                && holder.id != unit.id
                && self.is_in_group(effect.affects, holder.owner, unit.owner)
            {
                abilities.add_aura(effect);
            }
        }
    }

    /// Returns whether `affects`, for a holder of `holder_owner`, names a group that includes `owner`'s units.
    pub(crate) fn is_in_group(
        self,
        affects: Affects,
        holder_owner: PlayerId,
        owner: PlayerId,
    ) -> bool {
        let relations = self.get_relations();
        matches!(affects, Affects::Allies | Affects::All) && relations.can_pass(holder_owner, owner)
            || matches!(affects, Affects::Enemies | Affects::All)
                && relations.can_attack(holder_owner, owner)
    }

    /// Describes `unit` with its base stats, and with its surroundings if the game has a map.
    #[inline(always)]
    pub(super) fn create_unit_side<'s>(
        self,
        unit: &Unit,
        abilities: Option<&'s ActiveAbilities<'s>>,
        relocation: Relocation,
    ) -> CombatSide<'s>
    where
        'a: 's,
    {
        let rules = self.get_rules();
        let mut side = CombatSide::new(self.get_base_stats(unit), unit.hp);
        side.abilities = abilities.unwrap_or(side.abilities);
        side.level = unit.get_level(&rules.balance);
        if let Some(board) = self.find_board()
            && let Some(placement) = board.find_placement(unit.id)
        {
            let tile = relocation
                .filter(|&(id, _)| id == unit.id)
                .map_or(placement.tile, |(_, tile)| tile);
            side.terrain = Some(&rules.terrain[board.get_map().get_terrain(tile)]);
            // A hypothetical attack by a waiting player's unit is one of its next turn.
            let is_next_turn = relocation.is_some_and(|(id, _)| id == unit.id)
                && self.get_current_player_id() != unit.owner;
            side.has_moved = placement.has_moved() && !is_next_turn || tile != placement.tile;
            side.fortified_turns = placement.fortified_turns * u16::from(tile == placement.tile);
            if rules.reads_surroundings() {
                board.add_surroundings(&mut side, unit.id, unit.owner, tile, relocation);
            }
        }
        side
    }
}

impl<'a> BoardView<'a> {
    fn collect_abilities_on(self, unit: &Unit, tile: Tile) -> ActiveAbilities<'a> {
        let by_terrain = &self.get_rules().get_compiled_abilities().by_terrain;
        self.get_war().collect_held_abilities(
            unit,
            &by_terrain[self.get_map().get_terrain(tile).to_usize()],
        )
    }

    pub(super) fn find_relocated_tile(self, unit_id: Id, relocation: Relocation) -> Option<Tile> {
        let relocated = relocation.filter(|&(id, _)| id == unit_id);
        relocated
            .map(|(_, tile)| tile)
            .or_else(|| self.find_tile(unit_id))
    }

    /// Iterates over the deployed units within `radius` of `center`, with their tiles.
    pub(crate) fn iter_units_within(
        self,
        center: Tile,
        radius: u32,
        relocation: Relocation,
    ) -> impl Iterator<Item = (&'a Unit, Tile)> {
        let occupants = self
            .iter_occupied_within(center, radius)
            .flat_map(move |(tile, _)| {
                self.get_occupants(tile)
                    .iter_unit_ids()
                    .map(move |id| (id, tile))
            });
        let relocated =
            relocation.filter(|&(_, tile)| self.get_map().get_distance(center, tile) <= radius);
        occupants
            .filter(move |&(id, _)| relocation.is_none_or(|(relocated_id, _)| id != relocated_id))
            .chain(relocated)
            // Until a command's reactions have run, a tile may still list a defeated unit.
            .filter_map(move |(id, tile)| {
                Some((self.find_unit(id).filter(|_| self.is_deployed(id))?, tile))
            })
    }

    /// Sets the properties of the unit or city `id` that depend on the occupants around `tile`.
    pub(super) fn add_surroundings(
        self,
        side: &mut CombatSide,
        id: Id,
        owner: PlayerId,
        tile: Tile,
        relocation: Relocation,
    ) {
        side.in_city = self.get_occupants(tile).get_city_id().is_some();
        for (other, other_tile) in self
            .iter_units_within(tile, 1, relocation)
            .filter(|(other, _)| other.id != id)
        {
            if other_tile == tile {
                side.is_stacked = true;
            } else if self.get_rules().units[other.type_index].is_military() {
                side.adjacent_allies +=
                    u8::from(self.is_in_group(Affects::Allies, owner, other.owner));
                side.adjacent_enemies +=
                    u8::from(self.is_in_group(Affects::Enemies, owner, other.owner));
            }
        }
    }
}
