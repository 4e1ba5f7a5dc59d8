use rustc_hash::FxHashMap;

use crate::Id;

/// A map with constant-time lookup, iteration in id order, and a clone that is two memory copies.
#[derive(Clone, Debug)]
pub(crate) struct IdMap<T> {
    /// A removed row is `None` until a quarter of the rows are, and the map is compacted.
    rows: Vec<Option<(Id, T)>>,
    /// One entry for many ids keeps the index of a large game in the processor's cache.
    pages: FxHashMap<u32, Page>,
    len: usize,
}

/// The row indices of [`Page::ID_COUNT`] consecutive ids.
#[derive(Clone, Copy, Debug)]
struct Page {
    first_row: u32,
    /// A bit for each id that has a row, including a removed one.
    id_mask: u32,
}

impl Page {
    const ID_COUNT: u32 = u32::BITS;

    /// Returns the page number of `id`, and its bit in that page.
    #[inline]
    fn locate_id(id: Id) -> (u32, u32) {
        (id.0 / Self::ID_COUNT, 1 << (id.0 % Self::ID_COUNT))
    }
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            pages: FxHashMap::default(),
            len: 0,
        }
    }
}

impl<T> IdMap<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        self.rows[self.find_row_index(id)?]
            .as_ref()
            .map(|(_, row)| row)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().flatten().map(|(_, row)| row)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.rows.iter_mut().flatten().map(|(_, row)| row)
    }

    /// `id` must be above every id that the id_map has held.
    pub(crate) fn push(&mut self, id: Id, row: T) {
        let ((page_number, bit), first_row) = (Page::locate_id(id), self.rows.len() as u32);
        let empty = Page {
            first_row,
            id_mask: 0,
        };
        self.pages.entry(page_number).or_insert(empty).id_mask |= bit;
        debug_assert_eq!(self.find_row_index(id), Some(self.rows.len()));
        self.rows.push(Some((id, row)));
        self.len += 1;
    }

    pub(crate) fn remove(&mut self, id: Id) -> Option<T> {
        let (_, removed) = self
            .find_row_index(id)
            .and_then(|index| self.rows[index].take())?;
        self.len -= 1;
        if 3 * self.rows.len() > 4 * self.len {
            let rows = std::mem::take(self).rows.into_iter().flatten();
            rows.for_each(|(id, row)| self.push(id, row));
        }
        Some(removed)
    }

    #[inline]
    fn find_row_index(&self, id: Id) -> Option<usize> {
        let (page_number, bit) = Page::locate_id(id);
        let page = self.pages.get(&page_number)?;
        let preceding_count = (page.id_mask & (bit - 1)).count_ones();
        (page.id_mask & bit != 0).then_some((page.first_row + preceding_count) as usize)
    }
}

impl<T> std::ops::Index<Id> for IdMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        self.get(id).expect("a validated id is in the map")
    }
}

impl<T> std::ops::IndexMut<Id> for IdMap<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        let row = self
            .find_row_index(id)
            .and_then(|index| self.rows[index].as_mut());
        &mut row.expect("a validated id is in the map").1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::Rng;

    #[test]
    fn id_map_matches_btree_map_for_dense_and_sparse_ids() {
        for max_id_gap in [1, 3, 40, 4_000_000] {
            let mut rng = Rng::new(max_id_gap.into());
            let (mut id_map, mut model, mut ids) = (IdMap::default(), BTreeMap::new(), vec![0]);
            for step in 0..600 {
                let id = ids[rng.sample_range(0..=ids.len() as u32 - 1) as usize];
                let removed = model.remove(&id);
                assert_eq!(id_map.remove(Id(id)), removed);
                if removed.is_none() {
                    let id = ids[ids.len() - 1] + rng.sample_range(1..=max_id_gap);
                    id_map.push(Id(id), step);
                    model.insert(id, step);
                    ids.push(id);
                }
                assert_eq!(id_map.len(), model.len());
                assert!(id_map.iter().eq(model.values()));
                let mut probed_ids = ids.iter().flat_map(|&id| [id, id + 1]);
                assert!(probed_ids.all(|id| id_map.get(Id(id)) == model.get(&id)));
            }
        }
    }
}
