//! Reports: text for players, and JSON for agents.
//!
//! An event is formatted for one viewer as a [`Message`](text::Message): a template with named arguments.
//! It is rendered by a [`Localizer`](text::Localizer), which may translate or override any template.

pub mod ability;
pub mod chronicle;
pub mod fleet;
pub mod observation;

mod labels;

use serde::Serialize;

use crate::state::war::Stance;
use crate::text::{self, Template};
use crate::{PlayerId, View};

/// A player, relative to the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Side {
    /// The viewer.
    Me,
    /// A team mate.
    Ally,
    /// Any other player.
    Opp,
    /// The owner of a neutral city.
    Neutral,
}

impl Side {
    fn from_view(view: View, player_id: PlayerId) -> Self {
        match view
            .get_relations()
            .get_stance(view.get_viewer(), player_id)
        {
            Some(Stance::Own) => Self::Me,
            Some(Stance::Team) => Self::Ally,
            Some(Stance::Peace | Stance::War) => Self::Opp,
            None => Self::Neutral,
        }
    }

    fn from_player<T: PartialEq + ?Sized>(player: &T, viewer: &T) -> Self {
        if player == viewer {
            Self::Me
        } else {
            Self::Opp
        }
    }
}

/// Iterates over every translatable template.
pub fn iter_templates() -> impl Iterator<Item = &'static Template> {
    [
        text::TEMPLATES,
        labels::ALL,
        crate::refusal::TEMPLATES,
        fleet::TEMPLATES,
        chronicle::TEMPLATES,
        ability::TEMPLATES,
    ]
    .into_iter()
    .flatten()
    .copied()
}
