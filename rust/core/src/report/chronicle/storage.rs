//! The retained entries of a chronicle, in compact form.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Cause, EventClassification, get_subject_unit};
use crate::combat::{ModelType, Pair, derive_strikes};
use crate::event::Combat;
use crate::types::Packed;
use crate::{Event, Name, Rules};

/// The default of [`Chronicle::get_max_entries`](super::Chronicle::get_max_entries).
pub const DEFAULT_MAX_ENTRIES: u32 = 500_000;

/// The maximum encoded size of all entries, unless a loaded save had more.
const DEFAULT_MAX_BYTES: usize = 80 << 20;

/// The content of one entry. `E` is an [`Event`], or a reference to one for encoding.
///
/// The names of unit types, weapons and abilities are stored, so that later rules do not change the entry's text.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct EntryData<E = Event> {
    pub id: u64,
    pub turn: u32,
    /// The name of the event's unit type; empty if the event has none.
    pub unit_type_name: Name,
    /// The type id and type name of the attacker in the combat that caused the event.
    pub attacker_type: Option<(Name, Name)>,
    /// A combat omits its `strikes` if they follow from its HP and rolls.
    pub event: E,
    /// The own name of the attacker of `attacker_type`; empty if it has none.
    #[serde(default)]
    pub attacker_name: Name,
    /// The names of the attacker's and the defender's weapon, if the event is a combat with either.
    #[serde(default)]
    pub weapon_names: Option<[Name; 2]>,
    /// The name of the ability that caused the event, or for a combat that of each of its `triggers`.
    #[serde(default)]
    pub ability_names: Vec<Name>,
}

/// An encoded entry, with the fields that filters read.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub id: u64,
    pub turn: u32,
    pub classification: EventClassification,
    pub data: Packed<EntryData>,
}

/// Records in ascending id order. The oldest are evicted to stay within both limits.
#[derive(Clone, Debug)]
pub(super) struct Records {
    records: VecDeque<Record>,
    byte_count: usize,
    max_bytes: usize,
    max_entries: u32,
}

impl Record {
    pub fn new(
        id: u64,
        turn: u32,
        classification: EventClassification,
        event: &Event,
        cause: Option<Cause>,
        rules: &Rules,
    ) -> Self {
        let get_type_name = |id: &Name| {
            let index = rules.units.find_index(id);
            index.map_or(id, |index| &rules.units[index].name).clone()
        };
        let get_ability_name = |id: &Name| {
            let index = rules.abilities.find_index(id);
            index
                .map_or(id, |index| &rules.abilities[index].name)
                .clone()
        };
        let ability_names = match (event, cause) {
            (Event::CombatResolved(combat), _) => Vec::from_iter(
                combat
                    .triggers
                    .iter()
                    .map(|trigger| get_ability_name(&trigger.ability)),
            ),
            (_, Some(Cause::Ability(id))) => vec![get_ability_name(id)],
            _ => Vec::new(),
        };
        let attacker = match (event, cause) {
            // A unit can take an undefended city with no combat.
            (
                Event::CityConquered {
                    unit_type,
                    unit_name,
                    ..
                },
                _,
            ) => Some((unit_type, unit_name)),
            (_, Some(Cause::Combat(combat))) => {
                Some((&combat.attacker_type, &combat.attacker_name))
            }
            _ => None,
        };
        let data = EntryData {
            id,
            turn,
            unit_type_name: get_subject_unit(event)
                .map(|(type_id, _)| get_type_name(type_id))
                .unwrap_or_default(),
            attacker_type: attacker.map(|(type_id, _)| (type_id.clone(), get_type_name(type_id))),
            event: omit_derived_strikes(event),
            attacker_name: attacker.map(|(_, name)| name.clone()).unwrap_or_default(),
            weapon_names: find_weapon_names(event, rules),
            ability_names,
        };
        Self {
            id,
            turn,
            classification,
            data: Packed::new(&data),
        }
    }

    /// Decodes and validates a saved entry.
    pub fn from_packed(data: Packed<EntryData>) -> Result<Self, String> {
        let EntryData {
            id, turn, event, ..
        } = data.unpack_value().map_err(|error| error.to_string())?;
        let classification = EventClassification::from_event(&event)
            .ok_or_else(|| format!("`{}` has no entry", event.get_type()))?;
        Ok(Self {
            id,
            turn,
            classification,
            data,
        })
    }

    pub fn unpack_data(&self) -> EntryData {
        let data = self.data.unpack_value();
        let mut data: EntryData = data.expect("a record is validated when it is created");
        if let Event::CombatResolved(combat) = &mut data.event {
            restore_derived_strikes(combat);
        }
        data
    }
}

/// A trigger's HP changes are part of a combat's result, but not of its strikes.
fn has_derived_strikes(combat: &Combat) -> bool {
    combat.model != ModelType::Strikes && combat.triggers.is_empty()
}

fn omit_derived_strikes(event: &Event) -> Cow<'_, Event> {
    match event {
        Event::CombatResolved(combat) if has_derived_strikes(combat) => {
            let mut combat = combat.clone();
            combat.strikes.clear();
            Cow::Owned(Event::CombatResolved(combat))
        }
        _ => Cow::Borrowed(event),
    }
}

fn restore_derived_strikes(combat: &mut Combat) {
    if has_derived_strikes(combat) {
        let create_pair = |attacker, defender| Pair { attacker, defender };
        combat.strikes = derive_strikes(
            create_pair(combat.attacker_hp_before, combat.defender_hp_before),
            create_pair(combat.attacker_hp_after, combat.defender_hp_after),
            create_pair(combat.attacker_roll, combat.defender_roll),
        );
    }
}

/// Returns `None` unless `event` is a combat in which a side used a weapon.
fn find_weapon_names(event: &Event, rules: &Rules) -> Option<[Name; 2]> {
    let Event::CombatResolved(combat) = event else {
        return None;
    };
    let get_name = |type_id: &Name, weapon_id: &Name| {
        let index = rules.units.find_index(type_id);
        let weapon = index.and_then(|index| rules.units[index].weapons.get(weapon_id));
        weapon.map_or(weapon_id, |weapon| &weapon.name).clone()
    };
    (!combat.attacker_weapon.is_empty() || !combat.defender_weapon.is_empty()).then(|| {
        [
            get_name(&combat.attacker_type, &combat.attacker_weapon),
            get_name(&combat.defender_type, &combat.defender_weapon),
        ]
    })
}

impl Default for Records {
    fn default() -> Self {
        Self {
            records: VecDeque::new(),
            byte_count: 0,
            max_bytes: DEFAULT_MAX_BYTES,
            max_entries: DEFAULT_MAX_ENTRIES,
        }
    }
}

impl Records {
    pub fn get_max_entries(&self) -> u32 {
        self.max_entries
    }

    pub fn set_max_entries(&mut self, max_entries: u32) {
        self.max_entries = max_entries;
        self.evict_excess();
    }

    pub fn remove_byte_limit(&mut self) {
        self.max_bytes = usize::MAX;
    }

    /// Sets the byte limit to its default, or to the size of the retained records if that is larger.
    pub fn restore_byte_limit(&mut self) {
        self.max_bytes = DEFAULT_MAX_BYTES.max(self.byte_count);
    }

    /// `record.id` must exceed every retained id.
    pub fn push_record(&mut self, record: Record) {
        self.byte_count += record.data.get_byte_count();
        self.records.push_back(record);
        self.evict_excess();
    }

    pub fn remove_record(&mut self, id: u64) {
        if let Some(record) = self
            .find_index(id)
            .and_then(|index| self.records.remove(index))
        {
            self.byte_count -= record.data.get_byte_count();
        }
    }

    pub fn get_record(&self, id: u64) -> Option<&Record> {
        self.find_index(id).map(|index| &self.records[index])
    }

    /// Iterates over the records whose id is at least `first_id`.
    pub fn iter_from_id(&self, first_id: u64) -> impl Iterator<Item = &Record> {
        let start = self.records.partition_point(|record| record.id < first_id);
        self.records.range(start..)
    }

    /// Returns the id of the first record of `turn` or later, or `u64::MAX` if there is none.
    pub fn find_first_id_since(&self, turn: u32) -> u64 {
        let index = self.records.partition_point(|record| record.turn < turn);
        self.records.get(index).map_or(u64::MAX, |record| record.id)
    }

    fn find_index(&self, id: u64) -> Option<usize> {
        let records = &self.records;
        records.binary_search_by_key(&id, |record| record.id).ok()
    }

    fn evict_excess(&mut self) {
        while (self.records.len() > self.max_entries as usize || self.byte_count > self.max_bytes)
            && let Some(oldest) = self.records.pop_front()
        {
            self.byte_count -= oldest.data.get_byte_count();
        }
    }
}
