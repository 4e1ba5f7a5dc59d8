//! Typed entity ids.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            /// The null id. Valid ids start at 1.
            pub const NONE: Self = Self(0);
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(
    /// A unit or a city. They share one id space, and ids are never reused.
    Id
);
id!(
    /// A player. Players take turns in id order.
    PlayerId
);
id!(
    /// A ransom offer.
    OfferId
);
id!(
    /// A squad.
    SquadId
);

impl PlayerId {
    /// Returns the index in turn order, from 0. [`PlayerId::NONE`] gives `usize::MAX`.
    #[inline]
    pub(crate) fn to_index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }

    /// Returns the bit of an existing player in a set of players.
    #[inline]
    pub(crate) fn to_bit(self) -> u64 {
        1 << self.to_index()
    }
}
