//! Builds the [`CombatContext`] of an attack from the game.

use smallvec::SmallVec;

use super::{BoardView, View};
use crate::combat::{
    ActiveAbilities, AttackReach, CallerModifiers, CombatContext, CombatSide, Pair, Side,
};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::Order;
use crate::state::war::Unit;
use crate::{Attack, Id, Name, PlayerId, Refusal};

/// The geometry of an attack, from the map or from the caller's options.
pub(super) struct AttackGeometry {
    pub defender_id: Id,
    /// The attacker's tile; `None` with no map.
    pub from: Option<Tile>,
    pub distance: u32,
    /// Whether the attacker could stand on the defender's cell.
    pub can_enter: bool,
    /// The other units that defend the cell.
    pub sheltered_ids: SmallVec<Id, 2>,
}

impl<'a> View<'a> {
    /// Returns `None` if the rules have no abilities.
    #[inline]
    pub(super) fn collect_combat_abilities(
        self,
        attacker: &Unit,
        attack: &Attack,
        geometry: &AttackGeometry,
    ) -> Result<Option<Box<Pair<ActiveAbilities<'a>>>>, Refusal> {
        if self.get_rules().abilities.is_empty()
            && attack.attacker_aura_ids.is_empty()
            && attack.defender_aura_ids.is_empty()
        {
            return Ok(None);
        }
        let collect_side = |unit: Option<&Unit>, aura_ids: &[Id]| {
            let Some(unit) = unit else {
                return Ok(ActiveAbilities::default());
            };
            let mut abilities =
                self.collect_all_abilities(unit, geometry.from.map(|tile| (attacker.id, tile)));
            for &holder_id in aura_ids {
                let holder = self.get_unit(holder_id)?;
                if self.is_deployed(holder_id) {
                    self.add_auras(
                        &mut abilities,
                        unit,
                        holder,
                        &self.collect_all_abilities(holder, None),
                        0,
                    );
                }
            }
            Ok::<_, Refusal>(abilities)
        };
        let mut abilities = Box::new(Pair {
            attacker: collect_side(Some(attacker), &attack.attacker_aura_ids)?,
            defender: collect_side(
                self.find_unit(geometry.defender_id),
                &attack.defender_aura_ids,
            )?,
        });
        let rules = self.get_rules();
        let is_defender_unit = self.find_unit(geometry.defender_id).is_some();
        for (side, terrain_id) in [
            (Side::Attacker, &attack.attacker_terrain),
            (Side::Defender, &attack.defender_terrain),
        ] {
            if let Some(id) = terrain_id
                .as_ref()
                .filter(|_| side == Side::Attacker || is_defender_unit)
            {
                let index = rules.terrain.get_index("terrain", id)?;
                abilities[side].add_held(
                    rules.get_compiled_abilities().by_terrain[index.to_usize()]
                        .iter()
                        .copied(),
                );
            }
        }
        Ok(Some(abilities))
    }

    #[inline(always)]
    pub(super) fn build_combat_context<'s>(
        self,
        attacker: &Unit,
        attack: &'s Attack,
        defender_owner: PlayerId,
        geometry: &AttackGeometry,
        abilities: Option<&'s Pair<ActiveAbilities<'s>>>,
    ) -> Result<CombatContext<'s>, Refusal>
    where
        'a: 's,
    {
        let caller_modifiers =
            CallerModifiers::validate_pair(&attack.attacker_modifiers, &attack.defender_modifiers)?;
        let AttackGeometry {
            defender_id,
            distance,
            ..
        } = *geometry;
        let rules = self.get_rules();
        require!(
            !self.has_safe_conduct(defender_id, attacker.owner),
            Refusal::SafeConduct
        );

        let relocation = geometry.from.map(|tile| (attacker.id, tile));
        let create_unit_side = |unit, side| {
            self.create_unit_side(
                unit,
                abilities.map(|abilities| &abilities[side]),
                relocation,
            )
        };
        let mut sides = Pair {
            attacker: create_unit_side(attacker, Side::Attacker),
            defender: match self.find_unit(defender_id) {
                Some(unit) => create_unit_side(unit, Side::Defender),
                None => {
                    let city = self.expect_city(defender_id);
                    CombatSide {
                        is_city: true,
                        ..CombatSide::new(self.get_city_stats(city), city.hp)
                    }
                }
            },
        };
        if let Some((board, from)) = self.find_board().zip(geometry.from) {
            board.add_board_context(&mut sides, attacker, from, defender_id);
        } else {
            let find_terrain = |id: &Name| {
                rules
                    .terrain
                    .get_index("terrain", id)
                    .map(|index| &rules.terrain[index])
            };
            sides.attacker.terrain = attack
                .attacker_terrain
                .as_ref()
                .map(find_terrain)
                .transpose()?;
            sides.defender.terrain = attack
                .defender_terrain
                .as_ref()
                .map(find_terrain)
                .transpose()?;
        }
        let (posture, posture_source) =
            self.resolve_posture(attacker, defender_owner, attack.posture);
        Ok(CombatContext {
            rules,
            sides,
            caller_modifiers,
            distance,
            turn: self.get_turn(),
            outcomes: attack.outcomes.as_deref(),
            posture,
            posture_source,
            can_capture: geometry.can_enter && distance <= 1,
            advances_on_kill: rules.balance.advance_on_kill
                && self
                    .find_board()
                    .is_none_or(|board| !board.is_outside_guard_radius(attacker.id, defender_id)),
        })
    }
}

impl<'a> BoardView<'a> {
    /// Returns how `attacker` could attack the unit or city `target_id` in a turn in which it does
    /// not move. It computes no odds, so an attack may still be too complex.
    #[inline]
    pub(crate) fn get_attack_reach(self, attacker: &Unit, target_id: Id) -> AttackReach {
        if !self.get_rules().has_custom_matchups() {
            return AttackReach::from_stats(&self.get_unit_stats(attacker));
        }
        let attack = Attack::new(attacker.id, target_id);
        let geometry = AttackGeometry {
            defender_id: target_id,
            from: Some(self.expect_tile(attacker.id)),
            distance: 1,
            can_enter: true,
            sheltered_ids: SmallVec::new(),
        };
        let abilities = self
            .collect_combat_abilities(attacker, &attack, &geometry)
            .unwrap_or_default();
        let context = (self.get_owner_id(target_id)).and_then(|owner| {
            self.build_combat_context(attacker, &attack, owner, &geometry, abilities.as_deref())
        });
        context.map_or_else(
            |_| AttackReach::default(),
            |mut context| {
                context.sides.attacker.has_moved = false;
                AttackReach::from_context(&context)
            },
        )
    }

    /// Returns whether the unit has a guard order whose radius excludes the tile of `target_id`.
    #[inline]
    pub(crate) fn is_outside_guard_radius(self, unit_id: Id, target_id: Id) -> bool {
        let Some(&Order::Guard { cell, radius, .. }) = self.find_order(unit_id) else {
            return false;
        };
        let map = self.get_map();
        map.get_tile(cell)
            .is_some_and(|post| map.get_distance(post, self.expect_tile(target_id)) > radius)
    }

    #[inline]
    pub(super) fn get_attack_geometry(
        self,
        attacker: &Unit,
        attack: &Attack,
        from: Option<Tile>,
    ) -> Result<AttackGeometry, Refusal> {
        for (field, is_given) in [
            ("distance", attack.distance.is_some()),
            ("can_capture", attack.can_capture.is_some()),
            ("attacker_terrain", attack.attacker_terrain.is_some()),
            ("defender_terrain", attack.defender_terrain.is_some()),
            ("attacker_aura_ids", !attack.attacker_aura_ids.is_empty()),
            ("defender_aura_ids", !attack.defender_aura_ids.is_empty()),
        ] {
            require!(
                !is_given,
                Refusal::bad_value(field, "omitted in a game with a map")
            );
        }
        let (from, tile) = (
            from.unwrap_or_else(|| self.expect_tile(attacker.id)),
            self.expect_tile(attack.target_id),
        );
        let stats = self.get_relocated_stats(attacker, Some((attacker.id, from)));
        let mut defender_ids = self.iter_defenders(attacker.owner, tile);
        let defender_id = defender_ids
            .next()
            .or_else(|| self.find_unit(attack.target_id).map(|unit| unit.id));
        let Some(defender_id) = defender_id else {
            return Err(Refusal::CannotTarget);
        };
        Ok(AttackGeometry {
            defender_id,
            from: Some(from),
            distance: self.get_map().get_distance(from, tile),
            can_enter: stats.movement > 0 && self.can_enter_terrain(&stats, tile),
            sheltered_ids: defender_ids.collect(),
        })
    }

    #[inline]
    fn add_board_context<'s>(
        self,
        sides: &mut Pair<CombatSide<'s>>,
        attacker: &Unit,
        from: Tile,
        defender_id: Id,
    ) where
        'a: 's,
    {
        let (map, tile) = (self.get_map(), self.expect_tile(defender_id));
        let is_friendly = |owner| self.get_relations().can_pass(attacker.owner, owner);
        let flanker_ids = map
            .iter_neighbors(tile)
            .filter(|&neighbor| self.get_tile_owner(neighbor).is_some_and(is_friendly))
            .filter_map(|neighbor| self.get_occupants(neighbor).get_military_id())
            .filter(|&id| {
                id != attacker.id && self.get_unit_stats(self.expect_unit(id)).is_melee()
            });
        sides.attacker.flanker_count = flanker_ids.count() as u32;
        let defender = &mut sides.defender;
        defender.has_garrison = !self.get_rules().balance.cities_defend
            && self.get_occupants(tile).get_city_id().is_some();
        if defender.is_city {
            defender.terrain = Some(&self.get_rules().terrain[map.get_terrain(tile)]);
            defender.has_garrison = self.get_occupants(tile).get_military_id().is_some();
            if self.get_rules().reads_surroundings() {
                self.add_surroundings(
                    defender,
                    defender_id,
                    self.expect_city(defender_id).owner,
                    tile,
                    Some((attacker.id, from)),
                );
            }
        }
    }
}
