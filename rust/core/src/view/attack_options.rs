//! Every attack that a unit could make this turn, with summary odds.

use serde::Serialize;

use super::View;
use crate::combat::AttackPlan;
use crate::map::Tile;
use crate::state::war::Unit;
use crate::{Attack, Cell, Id, Name};

/// One combination of target, cell and weapon.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AttackOption {
    pub target_id: Id,
    /// The cell to attack from; `None` with no map.
    pub cell: Option<Cell>,
    /// Empty for a unit that has no weapons.
    pub weapon: Name,
    pub defender_falls_chance: f64,
    pub attacker_falls_chance: f64,
    pub attacker_mean_hp: f64,
    pub defender_mean_hp: f64,
}

impl View<'_> {
    /// Returns the options in ascending order of move cost. With no map, each weapon is used at its
    /// minimum range. A unit that cannot act has none.
    pub fn list_attack_options(self, unit_id: Id) -> Vec<AttackOption> {
        let Some(unit) = self
            .get_attacker(unit_id)
            .ok()
            .filter(|_| self.has_attack(unit_id))
        else {
            return Vec::new();
        };
        let tiles: Vec<Option<Tile>> = match self.find_board() {
            Some(board) => board
                .list_attack_tiles(unit)
                .into_iter()
                .map(Some)
                .collect(),
            None => vec![None],
        };
        let weapon_ids = self.list_weapon_choices(unit);
        let (stats, weapons) = (self.get_unit_stats(unit), self.list_weapons(unit));
        let get_min_range = |id: Option<&Name>| {
            weapons
                .iter()
                .find(|weapon| Some(weapon.0) == id)
                .map_or(stats.min_range, |weapon| weapon.2.min_range)
        };
        let mut options = Vec::new();
        for tile in tiles {
            let cell = self
                .find_board()
                .zip(tile)
                .map(|(board, tile)| board.get_map().get_cell(tile));
            for target_id in self.iter_defenders_in_range(unit, tile) {
                for weapon in &weapon_ids {
                    let mut attack = Attack::new(unit_id, target_id).with_weapon(weapon.clone());
                    attack.distance = tile.is_none().then(|| get_min_range(weapon.as_ref()));
                    options.extend(
                        self.plan_attack_from(&attack, tile)
                            .ok()
                            .map(|plan| create_option(plan, cell)),
                    );
                }
            }
        }
        options
    }

    /// Returns each weapon id, or only `None` for a unit that has no weapons.
    pub(crate) fn list_weapon_choices(self, unit: &Unit) -> Vec<Option<Name>> {
        let weapons = &self.get_unit_stats(unit).unit_type.weapons;
        let choices = weapons.keys().cloned().map(Some);
        choices.chain(weapons.is_empty().then_some(None)).collect()
    }
}

fn create_option(plan: AttackPlan, cell: Option<Cell>) -> AttackOption {
    let odds = plan.combat.compute_odds();
    AttackOption {
        target_id: plan.defender_id,
        cell,
        weapon: plan.weapons.attacker,
        defender_falls_chance: odds.defender.falls_chance(),
        attacker_falls_chance: odds.attacker.falls_chance(),
        attacker_mean_hp: odds.attacker.get_mean_hp(),
        defender_mean_hp: odds.defender.get_mean_hp(),
    }
}
