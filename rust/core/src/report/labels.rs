//! The translatable labels of modifier rows.

use crate::combat::{Modifier, ModifierSource};
use crate::text::{Arg, Message};

crate::text::templates! {
    FORTIFIED = "Fortified";
    FLANKING = "Flanking";
    VETERAN = "Veteran";
    GARRISON = "Garrison";
    AGAINST = "Against {tag}";
    FLOOR = "Minimum strength";
    CEILING = "Maximum strength";
}

impl Modifier {
    /// Returns the label of this row, such as `Hills` or `Against mounted`.
    pub fn get_label(&self) -> Message {
        let name = Arg::from_term(&self.name);
        match self.source {
            ModifierSource::Terrain | ModifierSource::Ability | ModifierSource::Custom => {
                Message::from_arg(name)
            }
            ModifierSource::Against => AGAINST.with_arg("tag", name),
            ModifierSource::Fortified => FORTIFIED.to_message(),
            ModifierSource::Flanking => FLANKING.to_message(),
            ModifierSource::Veteran => VETERAN.to_message(),
            ModifierSource::Garrison => GARRISON.to_message(),
            ModifierSource::Floor => FLOOR.to_message(),
            ModifierSource::Ceiling => CEILING.to_message(),
        }
    }
}
