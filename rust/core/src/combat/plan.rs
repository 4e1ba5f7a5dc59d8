//! A validated attack. The preview and the real attack read the same plan.

use smallvec::SmallVec;

use super::modifiers::collect_modifiers;
use super::{CombatContext, CombatResult, Odds, Pair, PlannedCombat, Strength};
use crate::refusal::require;
use crate::rules::Balance;
use crate::types::{Outcome, Posture, PostureSource};
use crate::{Gold, Id, Name, OfferId, PlayerId, Refusal};

/// An attack that the rules allow, fully determined except for its rolls.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackPlan {
    pub attacker_id: Id,
    pub defender_id: Id,
    pub defender_owner: PlayerId,
    pub strengths: Pair<Strength>,
    pub combat: PlannedCombat,
    /// The id of each side's weapon; empty for a side that uses none.
    pub weapons: Pair<Name>,
    /// The capturable units whose outcome the posture decides if the defender is defeated.
    pub capturable_ids: SmallVec<Id, 2>,
    pub posture: Posture,
    pub posture_source: PostureSource,
    /// The other units that are defeated together with the defender: those on its cell, then capturable cargo.
    pub(crate) overrun_ids: SmallVec<Id, 2>,
    can_capture: bool,
    can_advance: bool,
    is_defender_city: bool,
    is_ranged: bool,
    has_defender_hp_floor: bool,
}

/// The possible results of an attack. Computing it draws no random number and changes nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub plan: AttackPlan,
    pub odds: Odds,
    /// The total ransom for `plan.capturable_ids`.
    pub ransom_price: Gold,
}

/// The result of an attack, from the attacker's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackSummary {
    pub outcome: Outcome,
    pub damage_dealt: u32,
    pub damage_taken: u32,
    pub attacker_died: bool,
    pub xp_gained: u32,
    /// This field and the next two describe the first offer that the attack left open, or are 0.
    pub ransom_price: Gold,
    pub offer_id: OfferId,
    pub expires_turn: u32,
}

impl AttackPlan {
    /// Creates a plan whose ids are all `NONE`, for a game to fill in.
    #[inline]
    pub(super) fn new(context: &CombatContext, can_counter: bool) -> Result<Self, Refusal> {
        let strengths = collect_modifiers(context);
        Ok(Self {
            attacker_id: Id::NONE,
            defender_id: Id::NONE,
            defender_owner: PlayerId::NONE,
            combat: PlannedCombat::new(context, &strengths, can_counter)?,
            weapons: Pair::from_fn(|side| {
                context.sides[side]
                    .weapon
                    .map(|(id, _)| id.clone())
                    .unwrap_or_default()
            }),
            strengths,
            capturable_ids: SmallVec::new(),
            posture: context.posture,
            posture_source: context.posture_source,
            overrun_ids: SmallVec::new(),
            can_capture: context.can_capture,
            can_advance: context.can_capture
                && !context.sides.attacker.stats.ranged
                && (context.advances_on_kill || context.sides.defender.is_city),
            is_defender_city: context.sides.defender.is_city,
            is_ranged: context.sides.attacker.stats.ranged,
            has_defender_hp_floor: context.has_defender_hp_floor(),
        })
    }

    pub fn is_ranged(&self) -> bool {
        self.is_ranged
    }

    /// Returns whether a victory moves the attacker to the defender's cell.
    pub fn can_advance(&self) -> bool {
        self.can_advance
    }

    /// Returns whether the defender is at the 1 HP that this attack cannot remove.
    pub(crate) fn is_blocked_by_hp_floor(&self) -> bool {
        self.has_defender_hp_floor && self.combat.get_hp().defender == 1
    }

    pub fn is_defender_capturable(&self) -> bool {
        self.capturable_ids.contains(&self.defender_id)
    }

    /// Returns the postures that may be chosen; none if nothing can be captured.
    pub fn get_allowed_postures(&self) -> &'static [Posture] {
        match (self.capturable_ids.is_empty(), self.can_capture) {
            (true, _) => &[],
            (false, true) => &Posture::DECISIVE,
            (false, false) => &[Posture::Destroy],
        }
    }

    /// Refuses an attack that could defeat a capturable unit under a posture that cannot apply.
    pub fn check_posture(&self) -> Result<(), Refusal> {
        match self.check_posture_applies() {
            Err(refusal) if self.combat.can_defeat_defender() => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Refuses a defeat that the caller reports but that the rules do not allow.
    pub(crate) fn check_forced_defeat(&self) -> Result<(), Refusal> {
        require!(!self.has_defender_hp_floor, Refusal::CannotCapture);
        self.check_posture_applies()
    }

    fn check_posture_applies(&self) -> Result<(), Refusal> {
        if !self.capturable_ids.is_empty() {
            require!(
                self.can_capture || self.posture == Posture::Destroy,
                Refusal::CannotCapture
            );
            require!(self.posture != Posture::Prompt, Refusal::NeedsPosture);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn into_preview(self, ransom_price: Gold) -> Preview {
        Preview {
            odds: self.combat.compute_odds(),
            ransom_price,
            plan: self,
        }
    }

    pub(crate) fn get_outcome(&self, result: &CombatResult) -> Outcome {
        match result.hp_left.defender {
            1.. => Outcome::Survived,
            0 if result.hp_left.attacker == 0 => Outcome::Killed,
            0 if self.is_defender_city => Outcome::Captured,
            0 => self
                .posture
                .get_defeat_outcome(self.is_defender_capturable()),
        }
    }

    /// Returns the XP that each side earns. Capturing or ransoming the defender earns none.
    pub(crate) fn get_xp_gained(&self, balance: &Balance, result: &CombatResult) -> Pair<u32> {
        let (xp, hp_left) = (get_combat_xp(balance, self.is_ranged()), result.hp_left);
        let is_taken = matches!(
            self.get_outcome(result),
            Outcome::Captured | Outcome::RansomOffered
        );
        Pair {
            attacker: xp.attacker * u32::from(hp_left.attacker > 0 && !is_taken),
            defender: xp.defender * u32::from(hp_left.defender > 0 && !self.is_defender_city),
        }
    }
}

/// Returns the XP that each surviving unit earns in a combat.
pub(crate) fn get_combat_xp(balance: &Balance, is_ranged: bool) -> Pair<u32> {
    let (attacker, defender) = match is_ranged {
        true => (balance.xp_ranged_attack, balance.xp_ranged_defense),
        false => (balance.xp_melee_attack, balance.xp_melee_defense),
    };
    Pair { attacker, defender }
}
