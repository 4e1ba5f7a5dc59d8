//! A table of definitions sorted by id, and its typed index.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;

use serde::{Serialize, Serializer};

use crate::{Name, json};

/// An index into a [`Catalog`]. It is valid for one set of rules only, so files store ids instead.
pub struct CatalogIndex<T>(u16, PhantomData<fn() -> T>);

impl<T> CatalogIndex<T> {
    fn from_usize(index: usize) -> Self {
        Self(index as u16, PhantomData)
    }

    /// Returns the zero-based index.
    pub fn to_usize(self) -> usize {
        self.0.into()
    }
}

// Deriving these traits would add the same bounds to `T`.
impl<T> Clone for CatalogIndex<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for CatalogIndex<T> {}

impl<T> PartialEq for CatalogIndex<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for CatalogIndex<T> {}

impl<T> PartialOrd for CatalogIndex<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for CatalogIndex<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for CatalogIndex<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for CatalogIndex<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CatalogIndex({})", self.0)
    }
}

/// Unit types, terrains or personalities, sorted by id.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog<T> {
    ids: Vec<Name>,
    entries: Vec<T>,
}

impl<T> Catalog<T> {
    pub(super) fn new(by_id: BTreeMap<Name, T>) -> Self {
        let (ids, entries) = by_id.into_iter().unzip();
        Self { ids, entries }
    }

    /// Returns the index of `id`, which is case-insensitive.
    pub fn find_index(&self, id: &str) -> Option<CatalogIndex<T>> {
        let exact = self
            .ids
            .binary_search_by(|candidate| candidate.as_str().cmp(id));
        let find_ignoring_case = || {
            let id = id.to_lowercase();
            self.ids
                .iter()
                .position(|candidate| candidate.to_lowercase() == id)
        };
        exact
            .ok()
            .or_else(find_ignoring_case)
            .map(CatalogIndex::from_usize)
    }

    /// Returns the id that `id` most likely misspells.
    pub(crate) fn find_closest_id(&self, id: &str) -> Option<&Name> {
        json::find_closest(id, &self.ids)
    }

    /// Returns the first ids, comma-separated, for an error message.
    pub(crate) fn format_id_list(&self) -> String {
        const MAX_LISTED_COUNT: usize = 16;
        let listed = self.ids[..self.len().min(MAX_LISTED_COUNT)].join(", ");
        if self.len() > MAX_LISTED_COUNT {
            listed + ", ..."
        } else {
            listed
        }
    }

    /// Returns the id at `index`.
    pub fn get_id(&self, index: CatalogIndex<T>) -> &Name {
        &self.ids[index.to_usize()]
    }

    /// Returns all ids, sorted.
    pub fn get_ids(&self) -> &[Name] {
        &self.ids
    }

    /// Iterates over the entries in id order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (CatalogIndex<T>, &T)> + Clone {
        let entries = self.entries.iter().enumerate();
        entries.map(|(index, entry)| (CatalogIndex::from_usize(index), entry))
    }

    /// Returns the number of entries.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Returns whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }
}

impl<T> Index<CatalogIndex<T>> for Catalog<T> {
    type Output = T;

    fn index(&self, index: CatalogIndex<T>) -> &T {
        &self.entries[index.to_usize()]
    }
}

impl<T: Serialize> Serialize for Catalog<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.ids.iter().zip(&self.entries))
    }
}
