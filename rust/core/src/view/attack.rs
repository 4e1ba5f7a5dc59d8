//! Validates an attack, and plans it.

use smallvec::SmallVec;

use super::View;
use super::combat_context::AttackGeometry;
use crate::combat::{AttackPlan, Preview};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::war::Unit;
use crate::types::{Controller, Posture, PostureSource};
use crate::{Attack, Cell, Id, PlayerId, Refusal};

impl<'a> View<'a> {
    /// Returns the odds of `attack`. It is refused like the attack itself, except for its posture:
    /// see [`AttackPlan::check_posture`].
    pub fn preview_attack(self, attack: &Attack) -> Result<Preview, Refusal> {
        Ok(self.create_preview(self.plan_attack(attack)?))
    }

    /// Returns the odds of `attack` from `cell`, ignoring the turn and the attacker's moves.
    pub fn preview_attack_from(self, attack: &Attack, cell: Cell) -> Result<Preview, Refusal> {
        let tile = self.get_board()?.get_tile_at(cell)?;
        Ok(self.create_preview(self.plan_attack_from(attack, Some(tile))?))
    }

    /// Plans an attack that can be made now.
    pub(crate) fn plan_attack(self, attack: &Attack) -> Result<AttackPlan, Refusal> {
        self.check_not_over()?;
        let attacker = self.get_attacker(attack.attacker_id)?;
        self.check_has_attack(attacker)?;
        self.build_attack_plan(attacker, attack, None)
    }

    /// Plans an attack from `from`, or from the attacker's tile, ignoring the turn and its moves.
    pub fn plan_attack_from(
        self,
        attack: &Attack,
        from: Option<Tile>,
    ) -> Result<AttackPlan, Refusal> {
        self.build_attack_plan(self.get_attacker(attack.attacker_id)?, attack, from)
    }

    /// Returns a unit that is not a captive and whose stats allow attacking.
    #[inline]
    pub(crate) fn get_attacker(self, unit_id: Id) -> Result<&'a Unit, Refusal> {
        let unit = self.get_free_unit(unit_id)?;
        require!(
            self.get_unit_stats(unit).can_attack(),
            Refusal::CannotAttack
        );
        Ok(unit)
    }

    /// Returns the owner of the unit or city `target_id`, if `player_id` may attack it.
    #[inline]
    pub(crate) fn check_hostile(
        self,
        player_id: PlayerId,
        target_id: Id,
    ) -> Result<PlayerId, Refusal> {
        let owner = self.get_owner_id(target_id)?;
        require!(owner != player_id, Refusal::OwnTarget);
        self.check_deployed(target_id)?;
        require!(
            self.get_relations().can_conquer(player_id, owner),
            Refusal::NotAtWar
        );
        Ok(owner)
    }

    /// Returns the first that is set of: `choice`, the unit's override, its owner's posture toward
    /// `defender_owner`, and the owner's default. Prompt applies only to a human player.
    pub fn resolve_posture(
        self,
        attacker: &Unit,
        defender_owner: PlayerId,
        choice: Posture,
    ) -> (Posture, PostureSource) {
        let owner = self.expect_player(attacker.owner);
        let is_human = owner.controller == Controller::Human;
        [
            (choice, PostureSource::Choice),
            (attacker.posture_override, PostureSource::Unit),
            (
                owner.get_posture_toward(defender_owner),
                PostureSource::Relation,
            ),
        ]
        .into_iter()
        .find(|&(posture, _)| !posture.is_default() && (is_human || posture != Posture::Prompt))
        .unwrap_or((owner.get_default_posture(), PostureSource::Default))
    }

    #[inline(always)]
    fn build_attack_plan(
        self,
        attacker: &Unit,
        attack: &Attack,
        from: Option<Tile>,
    ) -> Result<AttackPlan, Refusal> {
        let defender_owner = self.check_hostile(attacker.owner, attack.target_id)?;
        let geometry = match self.find_board() {
            Some(board) => board.get_attack_geometry(attacker, attack, from)?,
            None => AttackGeometry {
                defender_id: attack.target_id,
                from: None,
                distance: attack.distance.unwrap_or(1),
                can_enter: attack.can_capture.unwrap_or(true),
                sheltered_ids: SmallVec::new(),
            },
        };
        let abilities = self.collect_combat_abilities(attacker, attack, &geometry)?;
        let context = self.build_combat_context(
            attacker,
            attack,
            defender_owner,
            &geometry,
            abilities.as_deref(),
        )?;
        // Previews and attack options report no weapon as an empty id.
        let weapon_id = attack.weapon.as_ref().filter(|id| !id.is_empty());
        let mut plan = AttackPlan::with_best_weapons(&context, weapon_id)?;
        plan.attacker_id = attacker.id;
        plan.defender_id = geometry.defender_id;
        plan.defender_owner = defender_owner;

        let is_capturable = |id: &Id| {
            self.find_unit(*id)
                .is_some_and(|unit| self.get_rules().units[unit.type_index].capturable)
        };
        // An attacker that cannot enter the cell, such as a ship, can only destroy the others on it.
        let can_destroy = plan.posture == Posture::Destroy && !context.sides.defender.is_city;
        let is_melee = !plan.is_ranged();
        let can_overrun = is_melee && (context.advances_on_kill || context.sides.defender.is_city);
        plan.overrun_ids = geometry.sheltered_ids;
        plan.overrun_ids
            .retain(|id| can_overrun && (context.can_capture || can_destroy && is_capturable(id)));
        let defeated_ids =
            std::iter::once(plan.defender_id).chain(plan.overrun_ids.iter().copied());
        let mut cargo_ids = SmallVec::<Id, 2>::new();
        for id in defeated_ids {
            plan.capturable_ids.extend(is_capturable(&id).then_some(id));
            // Cargo that the attacker cannot capture dies with its carrier, whatever the posture.
            if context.can_capture && is_melee {
                cargo_ids.extend(
                    self.get_war()
                        .cargo
                        .iter_cargo_ids(id)
                        .filter(is_capturable),
                );
            }
        }
        plan.capturable_ids.extend(&cargo_ids);
        plan.overrun_ids.extend(cargo_ids);
        Ok(plan)
    }

    #[inline]
    fn create_preview(self, plan: AttackPlan) -> Preview {
        let ransom_price = self.get_total_ransom_price(&plan);
        plan.into_preview(ransom_price)
    }
}
