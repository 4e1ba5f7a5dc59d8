//! Movement profiles: the cost of each terrain, resolved once per domain and movement class.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::terrain::MAX_MOVE_COST;
use super::{Catalog, Rules, Terrain, UnitType, UnitTypeIndex};

/// The stored cost of a terrain that a profile cannot enter.
pub(crate) const IMPASSABLE: u8 = 0;

/// The move cost of each terrain, by terrain index.
pub(crate) type TerrainCosts = Box<[u8]>;

/// Identifies one assignment of move costs to terrains. Unit types with equal costs share a
/// profile, and so a map's cost grid and search caches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MovementProfile(pub u16);

/// Every profile of one set of rules. Those of the unit types are first.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MovementProfiles {
    /// Indexed by profile.
    terrain_costs: Arc<[TerrainCosts]>,
    /// Indexed by unit type.
    unit_profiles: Vec<MovementProfile>,
    /// Indexed by a unit type's profile, then by `movement`: the same profile without the terrain
    /// that costs more. Empty unless `strict_move_cost` is set.
    strict_profiles: Vec<Vec<MovementProfile>>,
}

#[derive(Default)]
struct ProfileInterner(IndexSet<TerrainCosts, FxBuildHasher>);

impl MovementProfiles {
    pub fn new(units: &Catalog<UnitType>, terrain: &Catalog<Terrain>, is_strict: bool) -> Self {
        let mut interner = ProfileInterner::default();
        let unit_types = units.iter().map(|(_, unit)| unit);
        let types_by_key: BTreeMap<_, _> = (unit_types.clone())
            .map(|unit| ((&unit.domain, &unit.movement_class), unit))
            .collect();
        let profiles_by_key: BTreeMap<_, _> = (types_by_key.into_iter())
            .map(|(key, unit)| {
                let costs = terrain
                    .iter()
                    .map(|(_, terrain)| terrain.get_move_cost(unit));
                let costs = costs.map(|cost| cost.map_or(IMPASSABLE, |cost| cost as u8));
                (key, interner.intern_costs(costs.collect()))
            })
            .collect();
        let strict_count = if is_strict { interner.0.len() } else { 0 };
        Self {
            unit_profiles: unit_types
                .map(|unit| profiles_by_key[&(&unit.domain, &unit.movement_class)])
                .collect(),
            strict_profiles: (0..strict_count)
                .map(|index| interner.intern_strict_profiles(index))
                .collect(),
            terrain_costs: interner.0.into_iter().collect(),
        }
    }
}

impl ProfileInterner {
    fn intern_costs(&mut self, costs: TerrainCosts) -> MovementProfile {
        MovementProfile(self.0.insert_full(costs).0 as u16)
    }

    /// Returns the variant of the profile at `index` for each `movement` up to [`MAX_MOVE_COST`].
    fn intern_strict_profiles(&mut self, index: usize) -> Vec<MovementProfile> {
        let costs = self.0[index].clone();
        let mut profiles = Vec::new();
        for limit in BTreeSet::from_iter(costs.iter().copied().chain([IMPASSABLE])) {
            let limit_cost = |&cost: &u8| if cost <= limit { cost } else { IMPASSABLE };
            let profile = self.intern_costs(costs.iter().map(limit_cost).collect());
            profiles.truncate(limit.into());
            profiles.resize(MAX_MOVE_COST as usize + 1, profile);
        }
        profiles
    }
}

impl Rules {
    /// Returns the profile of the terrain on which a unit of the type at `index` may stand.
    #[inline]
    pub fn get_movement_profile(&self, index: UnitTypeIndex) -> MovementProfile {
        self.movement_profiles.unit_profiles[index.to_usize()]
    }

    /// Returns the profile of the terrain that a unit with `profile` and `movement` can step onto.
    /// It differs from `profile` only under `strict_move_cost`.
    #[inline]
    pub(crate) fn get_step_profile(
        &self,
        profile: MovementProfile,
        movement: u32,
    ) -> MovementProfile {
        let by_movement = self
            .movement_profiles
            .strict_profiles
            .get(usize::from(profile.0));
        by_movement.map_or(profile, |profiles| {
            profiles[movement.min(MAX_MOVE_COST) as usize]
        })
    }

    /// Returns the terrain costs of every profile, indexed by profile.
    pub(crate) fn get_terrain_costs(&self) -> &Arc<[TerrainCosts]> {
        &self.movement_profiles.terrain_costs
    }
}
