//! Formats the players, units and cell of an event for one viewer.

use super::templates::*;
use super::{EventClassification, PlayerNames};
use crate::text::{Arg, Message, Template};
use crate::{Name, PlayerId};

pub(super) struct EntryFormatter<'a> {
    pub names: &'a dyn PlayerNames,
    pub viewer: PlayerId,
    pub classification: EventClassification,
    pub unit_type_name: &'a Name,
    /// The unit's own name; empty if it has none.
    pub unit_name: &'a str,
    /// The type id and type name of the attacker in the combat that caused the event.
    pub attacker_type: Option<&'a (Name, Name)>,
    /// That attacker's own name; empty if it has none.
    pub attacker_name: &'a str,
    /// See [`EntryData::ability_names`](super::storage::EntryData::ability_names).
    pub ability_names: &'a [Name],
}

impl EntryFormatter<'_> {
    /// Returns the acting player, or `PlayerId::NONE`.
    pub fn get_actor(&self) -> PlayerId {
        self.classification
            .actor
            .map_or(PlayerId::NONE, |(player, _)| player)
    }

    /// Returns the owner of the affected unit or city, or else the acting player.
    pub fn get_owner(&self) -> PlayerId {
        self.classification
            .target
            .map_or(self.get_actor(), |(player, _)| player)
    }

    /// Returns `own` if the viewer is `player`, and otherwise `other`.
    pub fn select_for_viewer<T>(&self, player: PlayerId, own: T, other: T) -> T {
        if player == self.viewer { own } else { other }
    }

    pub fn format_player_name(&self, player: PlayerId) -> Arg {
        let name = self.names.get_player_name(player);
        name.map_or(Arg::Number(player.0.into()), Arg::from)
    }

    /// Binds `{player}`, `{owner}` and `{at}`.
    pub fn format_sentence(&self, template: &'static Template) -> Message {
        let location = self
            .classification
            .cell
            .map(|cell| LOCATION.with_arg("cell", cell));
        template
            .with_arg("player", self.format_player_name(self.get_actor()))
            .with_arg("owner", self.format_player_name(self.get_owner()))
            .with_arg("at", location.map_or("".into(), Arg::from))
    }

    /// Also binds `{attacker}`, and the owner's unit as `{unit}`, `{subject}` and `{target}`.
    pub fn format_unit_sentence(&self, template: &'static Template, unit_type: &Name) -> Message {
        let owner = self.get_owner();
        let own_object = self.select_by_unit_name(&OWN_NAMED_OBJECT, &OWN_UNIT_OBJECT);
        let target = self
            .format_sentence(self.select_for_viewer(owner, own_object, &OTHER_UNIT_OBJECT))
            .with_arg("object_name", self.unit_name);
        self.format_attack_sentence(template)
            .with_arg("unit", self.format_unit(unit_type))
            .with_arg("subject", self.format_subject(owner, unit_type))
            .with_arg(
                "target",
                target.with_arg("unit", self.format_unit(unit_type)),
            )
    }

    /// Also binds `{attacker}`, and the owner's city as `{city}` and `{target}`.
    pub fn format_city_sentence(&self, template: &'static Template, city: &Name) -> Message {
        let target = self.format_sentence(match self.classification.target {
            Some((owner, _)) => self.select_for_viewer(owner, &OWN_CITY_OBJECT, &OTHER_CITY_OBJECT),
            None => &NEUTRAL_CITY_OBJECT,
        });
        self.format_attack_sentence(template)
            .with_arg("city", city)
            .with_arg("target", target.with_arg("city", city))
    }

    fn format_attack_sentence(&self, template: &'static Template) -> Message {
        let attacker = (self.attacker_type).map(|(id, name)| {
            self.format_owned_unit(self.get_actor(), self.attacker_name, id, name)
        });
        self.format_sentence(template).with_arg(
            "attacker",
            attacker.map_or_else(|| self.format_player_name(self.get_actor()), Arg::from),
        )
    }

    pub fn format_subject(&self, player: PlayerId, unit_type: &Name) -> Message {
        self.format_owned_unit(player, self.unit_name, unit_type, self.unit_type_name)
    }

    /// Returns `named` if the event's unit has its own name, and otherwise `unnamed`.
    pub fn select_by_unit_name<T>(&self, named: T, unnamed: T) -> T {
        if self.unit_name.is_empty() {
            unnamed
        } else {
            named
        }
    }

    /// A damaged save may lack the name at `index`; it is then empty.
    pub fn format_ability_name(&self, index: usize) -> Arg {
        self.ability_names
            .get(index)
            .map_or("".into(), Arg::from_term)
    }

    fn format_owned_unit(
        &self,
        player: PlayerId,
        own_name: &str,
        type_id: &Name,
        type_name: &Name,
    ) -> Message {
        if player == self.viewer && !own_name.is_empty() {
            return OWN_NAMED_SUBJECT.with_arg("subject_name", own_name);
        }
        let template = self.select_for_viewer(player, &OWN_UNIT_SUBJECT, &OTHER_UNIT_SUBJECT);
        template
            .with_arg("player", self.format_player_name(player))
            .with_arg("unit", format_unit_name(own_name, type_id, type_name))
    }

    fn format_unit(&self, id: &Name) -> Arg {
        format_unit_name(self.unit_name, id, self.unit_type_name)
    }
}

/// Returns `own_name` verbatim, or the translatable `type_name` if it is empty.
fn format_unit_name(own_name: &str, type_id: &Name, type_name: &Name) -> Arg {
    if !own_name.is_empty() {
        return own_name.into();
    }
    Arg::Term {
        english: type_name.clone(),
        fallback: to_sentence_case(type_name, type_id),
    }
}

/// Lowercases `name` if it is `id` in title case, such as `Dwarf Founder` for `dwarf_founder`.
/// Any other name, such as `AT-AT` or `King Olaf`, is returned unchanged.
fn to_sentence_case(name: &Name, id: &str) -> Name {
    let has_inner_capital = |word: &str| word.chars().skip(1).any(char::is_uppercase);
    let lowercase_name = name.to_lowercase();
    if lowercase_name == id.replace('_', " ") && !name.split(' ').any(has_inner_capital) {
        lowercase_name.into()
    } else {
        name.clone()
    }
}
