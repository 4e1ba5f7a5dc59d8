//! A game whose rules are the test rules plus a patch, with shorthands for abilities.

use std::ops::{Deref, DerefMut};

use serde_json::{Value, json};
use spoils::combat::{ModifierSource, Preview, Strength};
use spoils::rules::RulesPatch;
use spoils::war::{AbilityHolder, Posture};
use spoils::{Attack, Event, Id, PlayerId, Rules, View};

use crate::support::{GameFixture, create_rules_json};

pub const OPEN_MAP: &[&str] = &["........"; 5];
pub const NO_MAP: &[&str] = &[];

#[derive(Clone)]
pub struct AbilityFixture(GameFixture);

impl Deref for AbilityFixture {
    type Target = GameFixture;

    fn deref(&self) -> &GameFixture {
        &self.0
    }
}

impl DerefMut for AbilityFixture {
    fn deref_mut(&mut self) -> &mut GameFixture {
        &mut self.0
    }
}

/// Returns the test rules with the entries of each category of `patch` added.
pub fn merge_rules(patch: Value) -> Value {
    let mut rules = create_rules_json(json!({"elimination": "never", "veteran_xp": [10, 30]}));
    for (category, entries) in patch.as_object().unwrap() {
        for (id, entry) in entries.as_object().unwrap() {
            rules[category][id] = entry.clone();
        }
    }
    rules
}

/// Returns the name and percentage of each ability row.
pub fn list_ability_rows(strength: &Strength) -> Vec<(&str, i32)> {
    let rows = strength
        .modifiers
        .iter()
        .filter(|row| row.source == ModifierSource::Ability);
    rows.map(|row| (row.name.as_str(), row.percent)).collect()
}

impl AbilityFixture {
    /// The game has no map if `rows` is empty.
    #[track_caller]
    pub fn new(patch: Value, rows: &[&str]) -> Self {
        let rules = Rules::from_patch(&RulesPatch(merge_rules(patch))).unwrap();
        let fixture = GameFixture::with_rules(rules.into());
        Self(if rows.is_empty() {
            fixture
        } else {
            fixture.with_map(rows)
        })
    }

    #[track_caller]
    pub fn from_abilities(abilities: Value, rows: &[&str]) -> Self {
        Self::new(json!({"abilities": abilities}), rows)
    }

    pub fn get_view(&self) -> View<'_> {
        self.game.get_view()
    }

    #[track_caller]
    pub fn spawn_holder(
        &mut self,
        unit_type: &str,
        owner: PlayerId,
        cell: [i32; 2],
        abilities: &[&str],
    ) -> Id {
        self.submit_json(json!({"type": "spawn_custom_unit", "unit_type": unit_type, "owner": owner, "cell": cell, "abilities": abilities}));
        self.get_view().iter_units().last().unwrap().id
    }

    #[track_caller]
    pub fn add_ability(&mut self, unit_id: Id, ability: &str, turns: u32) -> Vec<Event> {
        self.submit_json(
            json!({"type": "add_ability", "unit_id": unit_id, "ability": ability, "turns": turns}),
        )
    }

    #[track_caller]
    pub fn add_player_ability(&mut self, player_id: PlayerId, ability: &str, turns: u32) {
        self.submit_json(json!({"type": "add_ability", "player_id": player_id, "ability": ability, "turns": turns}));
    }

    #[track_caller]
    pub fn remove_ability(&mut self, unit_id: Id, ability: &str) -> Vec<Event> {
        self.submit_json(json!({"type": "remove_ability", "unit_id": unit_id, "ability": ability}))
    }

    #[track_caller]
    pub fn use_ability(&mut self, unit_id: Id, ability: &str, cell: [i32; 2]) -> Vec<Event> {
        self.submit_json(create_action_command(unit_id, ability, cell))
    }

    #[track_caller]
    pub fn promote_unit(&mut self, unit_id: Id, ability: &str) -> Vec<Event> {
        self.submit_json(json!({"type": "promote_unit", "unit_id": unit_id, "ability": ability}))
    }

    pub fn set_xp(&mut self, unit_id: Id, xp: u32) {
        self.submit_json(json!({"type": "edit_unit", "unit_id": unit_id, "xp": xp}));
    }

    /// Attacks with a fixed result: the HP of the attacker and the defender before any trigger.
    #[track_caller]
    pub fn attack_with_result(
        &mut self,
        attacker_id: Id,
        target_id: Id,
        [attacker_hp, defender_hp]: [u32; 2],
    ) -> Vec<Event> {
        let outcomes = json!([{"attacker_hp": attacker_hp, "defender_hp": defender_hp}]);
        self.submit_json(json!({"type": "attack", "attacker_id": attacker_id, "target_id": target_id, "posture": "destroy", "outcomes": outcomes}))
    }

    /// Attacks `target_id`, and restores both units' HP.
    #[track_caller]
    pub fn attack_and_restore_hp(&mut self, attacker_id: Id, target_id: Id) {
        let hp_before = [attacker_id, target_id].map(|id| (id, self.get_hp(id)));
        self.attack_target(attacker_id, target_id, Posture::Destroy);
        for (id, hp) in hp_before {
            self.set_hp(id, hp);
        }
    }

    #[track_caller]
    pub fn preview_attack(&self, attacker_id: Id, target_id: Id) -> Preview {
        self.game
            .preview(&Attack::new(attacker_id, target_id))
            .unwrap()
    }

    #[track_caller]
    pub fn get_hp(&self, unit_id: Id) -> u32 {
        self.get_unit(unit_id).hp
    }

    #[track_caller]
    pub fn get_stat(&self, unit_id: Id, name: &str) -> i64 {
        self.get_view().get_stat(unit_id, name).unwrap()
    }

    #[track_caller]
    pub fn get_attacks_left(&self, unit_id: Id) -> u32 {
        self.get_view().get_attacks_left(self.get_unit(unit_id))
    }

    /// Returns the ids of the abilities and auras that apply to the unit.
    pub fn list_abilities(&self, unit_id: Id) -> Vec<String> {
        let statuses = self
            .get_view()
            .list_ability_statuses(AbilityHolder::Unit(unit_id));
        statuses
            .iter()
            .map(|status| status.id.to_string())
            .collect()
    }
}

pub fn create_action_command(unit_id: Id, ability: &str, cell: [i32; 2]) -> Value {
    json!({"type": "use_ability", "unit_id": unit_id, "ability": ability, "cell": cell})
}
