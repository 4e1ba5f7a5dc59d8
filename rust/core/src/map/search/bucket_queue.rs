//! A monotone priority queue for integer keys in a small range (Dial's algorithm).

/// Exceeds the cost of two steps, which is the most that one step can add to an A* key.
const DEFAULT_BUCKET_COUNT: usize = 256;

/// A circular array of buckets, one for each key. Items with equal keys pop in LIFO order.
///
/// A pushed key must be in `min_key..min_key + BUCKET_COUNT`.
pub(super) struct BucketQueue<T, const BUCKET_COUNT: usize = DEFAULT_BUCKET_COUNT> {
    buckets: Box<[Vec<T>; BUCKET_COUNT]>,
    /// The key that was last popped or peeked.
    min_key: u32,
    max_key: u32,
}

impl<T, const BUCKET_COUNT: usize> Default for BucketQueue<T, BUCKET_COUNT> {
    fn default() -> Self {
        Self {
            buckets: Box::new([const { Vec::new() }; BUCKET_COUNT]),
            min_key: 0,
            max_key: 0,
        }
    }
}

impl<T, const BUCKET_COUNT: usize> BucketQueue<T, BUCKET_COUNT> {
    /// Removes all items, and accepts keys from `min_key` upward.
    #[inline]
    pub fn reset(&mut self, min_key: u32) {
        for key in self.min_key..self.max_key + 1 {
            self.buckets[key as usize % BUCKET_COUNT].clear();
        }
        (self.min_key, self.max_key) = (min_key, min_key);
    }

    #[inline]
    pub fn push(&mut self, key: u32, item: T) {
        debug_assert!((self.min_key..self.min_key + BUCKET_COUNT as u32).contains(&key));
        self.max_key = self.max_key.max(key);
        self.buckets[key as usize % BUCKET_COUNT].push(item);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        loop {
            if let Some(item) = self.buckets[self.min_key as usize % BUCKET_COUNT].pop() {
                return Some((self.min_key, item));
            }
            if self.min_key == self.max_key {
                return None;
            }
            self.min_key += 1;
        }
    }

    /// Returns the minimum key and all items that have it.
    #[inline]
    pub fn peek_min_bucket(&mut self) -> Option<(u32, &[T])> {
        let get_bucket = |key: u32| &self.buckets[key as usize % BUCKET_COUNT];
        self.min_key = (self.min_key..=self.max_key).find(|&key| !get_bucket(key).is_empty())?;
        Some((self.min_key, get_bucket(self.min_key)))
    }

    /// Removes all items with the key that [`BucketQueue::peek_min_bucket`] last returned.
    #[inline]
    pub fn clear_min_bucket(&mut self) {
        self.buckets[self.min_key as usize % BUCKET_COUNT].clear();
    }
}
