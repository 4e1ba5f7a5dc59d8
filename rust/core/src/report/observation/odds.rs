//! The odds of the legal attacks in an observation.

use std::collections::BTreeSet;

use serde::Serialize;

use super::is_default;
use crate::combat::{HpDistribution, Preview};
use crate::{Attack, Command, Id, Name, View};

/// Probabilities are integer percentages, and HP is the mean after the attack.
#[derive(Debug, Serialize)]
pub(super) struct AttackOdds {
    attacker_id: Id,
    target_id: Id,
    #[serde(skip_serializing_if = "is_default")]
    weapon: Name,
    /// The weapon with which the target counterattacks.
    #[serde(skip_serializing_if = "is_default")]
    opp_weapon: Name,
    win: u32,
    die: u32,
    my_hp: u32,
    opp_hp: u32,
}

pub(super) fn list_attack_odds(view: View, commands: &[Command]) -> Vec<AttackOdds> {
    let attacks = commands.iter().filter_map(|command| match command {
        Command::Attack(attack) => Some((attack.attacker_id, attack.target_id, &attack.weapon)),
        _ => None,
    });
    let attacks = BTreeSet::from_iter(attacks);
    let rows = attacks
        .into_iter()
        .filter_map(|(attacker_id, target_id, weapon)| {
            let attack = Attack::new(attacker_id, target_id).with_weapon(weapon.clone());
            let Preview { plan, odds, .. } = view.preview_attack(&attack).ok()?;
            Some(AttackOdds {
                attacker_id,
                target_id,
                weapon: plan.weapons.attacker,
                opp_weapon: plan.weapons.defender,
                win: get_defeat_percent(&odds.defender),
                die: get_defeat_percent(&odds.attacker),
                my_hp: odds.attacker.get_mean_hp().round() as u32,
                opp_hp: odds.defender.get_mean_hp().round() as u32,
            })
        });
    rows.collect()
}

/// Returns 0 or 100 only if the outcome is certain.
fn get_defeat_percent(odds: &HpDistribution) -> u32 {
    match odds.falls_chance() * 100.0 {
        certain @ (0.0 | 100.0) => certain as u32,
        chance => (chance.round() as u32).clamp(1, 99),
    }
}
