//! What a single unit or city has beyond its type: a name, stat overrides and custom data.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::rules::StatOverrides;
use crate::{Id, Name};

/// The maximum size of all details as JSON. It keeps every save below the file size limit.
pub(crate) const MAX_DETAILS_BYTES: usize = 16_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Details {
    /// Empty for a unit that has no name of its own, and for a city.
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub name: Name,
    #[serde(skip_serializing_if = "StatOverrides::is_empty")]
    pub stats: StatOverrides,
    /// The game's own data as JSON text, which Godot's `JSON` cannot alter in a save. Empty if unset.
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub data: Name,
}

/// The non-empty details, by unit or city id.
#[derive(Clone, Debug, Default)]
pub(crate) struct DetailsMap {
    /// Each value has its size as JSON.
    by_id: FxHashMap<Id, (Arc<Details>, usize)>,
    byte_count: usize,
}

impl Details {
    fn count_bytes(&self) -> usize {
        serde_json::to_string(self)
            .expect("every key is a string")
            .len()
    }
}

impl DetailsMap {
    #[inline]
    pub fn get(&self, id: Id) -> Option<&Details> {
        self.by_id.get(&id).map(|(details, _)| &**details)
    }

    /// Returns `None` if the unit or city overrides no stat.
    #[inline]
    pub fn find_overrides(&self, id: Id) -> Option<&StatOverrides> {
        self.get(id)
            .map(|details| &details.stats)
            .filter(|stats| !stats.is_empty())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Iterates in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &Details)> {
        self.by_id
            .iter()
            .map(|(id, (details, _))| (*id, &**details))
    }

    pub fn get_byte_count(&self) -> usize {
        self.byte_count
    }

    /// Returns the total size that replacing the details of `id` would give.
    pub fn count_bytes_with(&self, id: Id, details: &Details) -> usize {
        self.byte_count - self.by_id.get(&id).map_or(0, |(_, size)| *size) + details.count_bytes()
    }

    pub fn insert(&mut self, id: Id, details: Details) {
        self.remove(id);
        if details != Details::default() {
            let size = details.count_bytes();
            self.byte_count += size;
            self.by_id.insert(id, (Arc::new(details), size));
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.byte_count -= self.by_id.remove(&id).map_or(0, |(_, size)| size);
    }
}
