//! Functions for field defaults: `#[serde(default = "get_integer::<2>")]`.

use crate::Name;

pub(super) fn get_integer<const N: u32>() -> u32 {
    N
}

pub(super) fn get_hundredths<const N: u32>() -> f64 {
    f64::from(N) / 100.0
}

pub(super) fn get_default_domain() -> Name {
    Name::new_static("land")
}
