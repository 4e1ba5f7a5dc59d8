//! The game as one JSON document, for a language model or a script that plays one side.
//!
//! It is used in prompts, so fields with default values are omitted.

mod abilities;
mod entities;
mod odds;
mod rules_summary;

use serde::{Deserialize, Serialize};

use super::Side;
use super::chronicle::{Chronicle, Entry};
use crate::map::MapSpec;
use crate::state::war::{Objective, Reinforcement};
use crate::{Command, Gold, Name, PlayerId, Refusal, View};

use abilities::{ActionResult, list_action_results};
use entities::{ObservedCity, ObservedOffer, ObservedUnit};
use odds::{AttackOdds, list_attack_odds};
use rules_summary::RulesSummary;

/// Selects the optional parts of an observation. Each is omitted by default.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Every command that the player may submit now, with the odds of each attack and the result of each action.
    pub legal_commands: bool,
    /// The terrain, as rows of letters.
    pub map: bool,
    /// The stats of each unit type and terrain, and the description of each ability.
    pub rules: bool,
}

/// The game state that is visible to one player.
#[derive(Debug, Serialize)]
pub struct Observation<'a> {
    turn: u32,
    my_turn: bool,
    #[serde(skip_serializing_if = "is_default")]
    game_over: bool,
    #[serde(skip_serializing_if = "is_default")]
    winner: Option<Side>,
    player_id: PlayerId,
    #[serde(skip_serializing_if = "is_default")]
    team: u32,
    gold: Gold,
    #[serde(skip_serializing_if = "is_default")]
    eliminated: bool,
    /// `None` if the player has no limit.
    #[serde(skip_serializing_if = "is_default")]
    recruitable_types: Option<Vec<&'a Name>>,
    opponents: Vec<Opponent<'a>>,
    units: Vec<ObservedUnit<'a>>,
    cities: Vec<ObservedCity<'a>>,
    offers: Vec<ObservedOffer>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    objectives: &'a [Objective],
    #[serde(skip_serializing_if = "is_default")]
    scheduled_units: Vec<&'a Reinforcement>,
    events: Vec<ObservedEvent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_commands: Option<Vec<Command>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<Vec<AttackOdds>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    action_results: Vec<ActionResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<MapSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<RulesSummary<'a>>,
}

impl Observation<'_> {
    /// Serializes the observation as single-line JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every map key is a string")
    }
}

#[derive(Debug, Serialize)]
struct Opponent<'a> {
    player_id: PlayerId,
    name: &'a Name,
    at_war: bool,
    #[serde(skip_serializing_if = "is_default")]
    team: u32,
}

#[derive(Debug, Serialize)]
struct ObservedEvent {
    turn: u32,
    r#type: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    by: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    to: Option<Side>,
    text: String,
}

impl ObservedEvent {
    fn new(entry: &Entry, view: View) -> Self {
        let to_side = |player| Side::from_view(view, player);
        Self {
            turn: entry.turn,
            r#type: entry.event.get_type(),
            by: entry.by.map(to_side),
            to: entry.to.map(to_side),
            text: entry.text.to_string(),
        }
    }
}

/// Returns `Me` if the viewer is among the winners.
fn find_winning_side(view: View) -> Option<Side> {
    let winner_ids = view.list_winner_ids();
    let winner_id = winner_ids
        .iter()
        .find(|&&id| id == view.get_viewer())
        .or(winner_ids.first());
    winner_id.map(|&id| Side::from_view(view, id))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<'a> Observation<'a> {
    /// Describes the game for the viewer of `view`. The text is English in every locale.
    pub(crate) fn new(
        view: View<'a>,
        chronicle: &Chronicle,
        options: Options,
    ) -> Result<Self, Refusal> {
        let viewer = view.get_viewer();
        let own_player = view.get_player(viewer)?;
        let others = view
            .iter_living_players()
            .filter(|player| player.id != viewer);
        let opponents = others.map(|player| Opponent {
            player_id: player.id,
            name: &player.name,
            at_war: view.is_at_war(viewer, player.id),
            team: view.get_relations().get_team(player.id),
        });
        let events = chronicle.iter_recent_entries(view, viewer);
        let legal_commands = options
            .legal_commands
            .then(|| view.list_legal_commands(viewer));
        let can_act = view.check_turn_in_progress(viewer).is_ok();
        Ok(Observation {
            turn: view.get_turn(),
            my_turn: can_act && !own_player.eliminated && !view.is_over(),
            game_over: view.is_over(),
            winner: find_winning_side(view),
            player_id: viewer,
            team: view.get_relations().get_team(viewer),
            gold: own_player.gold,
            eliminated: own_player.eliminated,
            recruitable_types: (own_player.recruitable_types.is_some())
                .then(|| view.iter_recruitable_types(viewer).collect()),
            opponents: opponents.collect(),
            units: entities::list_units(view),
            cities: entities::list_cities(view),
            offers: entities::list_offers(view),
            objectives: view.get_objectives(),
            scheduled_units: view
                .get_reinforcements()
                .iter()
                .filter(|unit| view.can_see_private_state(unit.owner))
                .collect(),
            events: events
                .map(|entry| ObservedEvent::new(&entry, view))
                .collect(),
            odds: legal_commands
                .as_deref()
                .map(|commands| list_attack_odds(view, commands)),
            action_results: list_action_results(
                view,
                legal_commands.as_deref().unwrap_or_default(),
            ),
            legal_commands,
            map: view
                .get_board()
                .ok()
                .filter(|_| options.map)
                .map(|board| board.get_map().to_spec(view.get_rules())),
            rules: options.rules.then(|| RulesSummary::new(view.get_rules())),
        })
    }
}
