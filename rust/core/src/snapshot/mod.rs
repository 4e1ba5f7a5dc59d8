//! The game state as plain data, from which both the save and the state hash are made.

mod abilities;
mod base;
mod capture;
mod extensions;
mod hash;
mod restore;

pub(crate) use base::BaseSnapshot;
pub(crate) use extensions::Extensions;
pub use hash::StateHash;

/// Converts the values of a map between their live and frozen types.
fn convert_values<K, A, B: From<A>, M: FromIterator<(K, B)>>(
    map: impl IntoIterator<Item = (K, A)>,
) -> M {
    let entries = map.into_iter();
    entries.map(|(key, value)| (key, value.into())).collect()
}
