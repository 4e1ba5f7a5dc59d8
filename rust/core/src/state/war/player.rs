use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::refusal::require;
use crate::rules::PersonalityIndex;
use crate::types::{Controller, Posture};
use crate::{Gold, Name, PlayerId, Refusal};

/// A player's record of another player destroying its civilians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Grudge {
    pub destroyed: u32,
    pub last_turn: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub gold: Gold,
    pub controller: Controller,
    pub personality: Option<PersonalityIndex>,
    pub new_player_capture_prompt: bool,
    pub eliminated: bool,
    pub postures: BTreeMap<PlayerId, Posture>,
    pub grudges: BTreeMap<PlayerId, Grudge>,
    /// The lowercase ids of the only unit types that it may recruit; `None` allows all.
    pub(crate) recruitable_types: Option<Arc<BTreeSet<Name>>>,
    /// Includes its captured units that await ransom.
    pub unit_count: u32,
    pub city_count: u32,
    /// The number of its units that have income.
    pub(crate) worker_count: u32,
}

impl Player {
    pub(crate) fn new(id: PlayerId, name: Name, personality: Option<PersonalityIndex>) -> Self {
        Self {
            id,
            name,
            gold: 0,
            controller: personality.map_or(Controller::Human, |_| Controller::Ai),
            personality,
            new_player_capture_prompt: true,
            eliminated: false,
            postures: BTreeMap::new(),
            grudges: BTreeMap::new(),
            recruitable_types: None,
            unit_count: 0,
            city_count: 0,
            worker_count: 0,
        }
    }

    pub fn get_posture_toward(&self, other_id: PlayerId) -> Posture {
        self.postures.get(&other_id).copied().unwrap_or_default()
    }

    /// Returns the posture that applies where none is set.
    pub fn get_default_posture(&self) -> Posture {
        if self.controller == Controller::Human && self.new_player_capture_prompt {
            Posture::Prompt
        } else {
            Posture::Capture
        }
    }

    pub(crate) fn check_can_afford(&self, price: Gold) -> Result<(), Refusal> {
        let gold = self.gold;
        require!(gold >= price, Refusal::NotEnoughGold { price, gold });
        Ok(())
    }
}
