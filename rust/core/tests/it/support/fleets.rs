//! Shorthands for resolving fleet arrivals.

use spoils::fleet::{Fleet, FleetError, Options, Resolution, Rounding, Star, resolve};

pub fn try_resolve_arrivals(
    owner: Option<&str>,
    ships: u64,
    fleets: &[(&str, u64)],
    rounding: Rounding,
) -> Result<Resolution, FleetError> {
    let star = Star {
        id: "K".into(),
        owner: owner.map(Into::into),
        ships,
    };
    let fleets: Vec<Fleet> = fleets
        .iter()
        .map(|&(owner, ships)| Fleet {
            owner: owner.into(),
            ships,
        })
        .collect();
    resolve(&star, &fleets, Options { rounding })
}

pub fn resolve_arrivals(owner: Option<&str>, ships: u64, fleets: &[(&str, u64)]) -> Resolution {
    try_resolve_arrivals(owner, ships, fleets, Rounding::default()).unwrap()
}
