use serde::Serialize;

/// Returns a digest that is equal on every platform and compiler, which `std::hash` does not
/// guarantee. The postcard encoding and XXH3 are both frozen formats.
pub(crate) fn compute_digest(value: &impl Serialize) -> u64 {
    let bytes = postcard::to_vec(value).expect("every hashed sequence has a known length");
    xxhash_rust::xxh3::xxh3_64(&bytes)
}
