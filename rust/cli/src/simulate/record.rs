//! Plays one game and counts what each player did in it.

use std::ops::AddAssign;

use serde::Serialize;
use spoils::event::{CaptureReason, ExpiryReason};
use spoils::{Command, Event, Game, Gold, PlayerId, Refusal, Session};

/// One finished or abandoned game.
#[derive(Serialize)]
pub struct GameRecord {
    /// A string, like every 64-bit number that Spoils writes.
    pub seed: String,
    pub turns: u32,
    /// The first of `winner_ids`; null if there is none.
    pub winner: Option<PlayerId>,
    /// The seats that won, from 1, eliminated team mates included.
    pub winner_ids: Vec<PlayerId>,
    pub state_hash: String,
    /// By seat.
    pub players: Vec<Tally>,
    /// By unit kind. Only their sums are written.
    #[serde(skip)]
    pub unit_types: Vec<TypeTally>,
}

/// What befell the units of one type, in the order of [`TYPE_COLUMNS`].
pub type TypeTally = [u32; TYPE_COLUMNS.len()];

pub const TYPE_COLUMNS: [&str; 5] = ["Recruited", "Killed", "Captured", "Destroyed", "Held"];

/// One player's deeds. The `ransoms_` counts are of the demands made of it.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub captured: u64,
    pub destroyed: u64,
    pub held_for_ransom: u64,
    pub ransoms_paid: u64,
    pub ransoms_refused: u64,
    pub ransoms_lapsed: u64,
    pub ransoms_freed: u64,
    pub ransom_gold_paid: Gold,
    pub units_killed: u64,
    pub cities_conquered: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.captured += other.captured;
        self.destroyed += other.destroyed;
        self.held_for_ransom += other.held_for_ransom;
        self.ransoms_paid += other.ransoms_paid;
        self.ransoms_refused += other.ransoms_refused;
        self.ransoms_lapsed += other.ransoms_lapsed;
        self.ransoms_freed += other.ransoms_freed;
        self.ransom_gold_paid += other.ransom_gold_paid;
        self.units_killed += other.units_killed;
        self.cities_conquered += other.cities_conquered;
    }
}

impl GameRecord {
    /// Plays `start`, in which every seat is an AI's, until it is won or `turn_limit` rounds are over.
    pub fn play(start: &Game, seed: u64, turn_limit: u32) -> Result<Self, Refusal> {
        let mut session = Session::from(start.clone());
        session.submit(&Command::SetSeed { seed })?;
        let mut players = vec![Tally::default(); start.get_view().get_players().len()];
        let types = &start.get_rules().units;
        let mut unit_types = vec![TypeTally::default(); types.len()];
        while !session.game().get_view().is_over()
            && session.game().get_view().get_turn() <= turn_limit
        {
            for event in session.submit(&Command::EndTurn { run_ai: true })? {
                count(&mut players, &event);
                if let Some((unit_type, column)) = type_column(&event)
                    && let Some(kind) = types.find_index(unit_type)
                {
                    unit_types[kind.to_usize()][column] += 1;
                }
            }
        }
        let game = session.game();
        Ok(Self {
            seed: seed.to_string(),
            turns: game.get_view().get_turn().min(turn_limit),
            winner: game.get_view().get_winner_id(),
            winner_ids: game.get_view().list_winner_ids(),
            state_hash: game.state_hash().to_string(),
            players,
            unit_types,
        })
    }
}

fn count(players: &mut [Tally], event: &Event) {
    let seat = |player: PlayerId| player.0 as usize - 1;
    match *event {
        Event::UnitCaptured {
            captor,
            reason: CaptureReason::Fight,
            ..
        } => players[seat(captor)].captured += 1,
        Event::CivilianDestroyed { destroyer, .. } => players[seat(destroyer)].destroyed += 1,
        Event::UnitRansomOffered { captor, .. } => players[seat(captor)].held_for_ransom += 1,
        Event::UnitRansomAccepted { owner, price, .. } => {
            players[seat(owner)].ransoms_paid += 1;
            players[seat(owner)].ransom_gold_paid += price;
        }
        Event::UnitRansomExpired {
            owner,
            reason: ExpiryReason::Refused,
            ..
        } => players[seat(owner)].ransoms_refused += 1,
        Event::UnitRansomExpired { owner, .. } => players[seat(owner)].ransoms_lapsed += 1,
        Event::CaptiveFreed { owner, .. } => players[seat(owner)].ransoms_freed += 1,
        // `killer` is 0 for a neutral city, and an ability can kill its user's own units.
        Event::UnitKilled { killer, owner, .. } if ![PlayerId::NONE, owner].contains(&killer) => {
            players[seat(killer)].units_killed += 1
        }
        Event::CityConquered { conqueror, .. } => players[seat(conqueror)].cities_conquered += 1,
        _ => {}
    }
}

fn type_column(event: &Event) -> Option<(&str, usize)> {
    match event {
        Event::UnitRecruited { unit_type, .. } => Some((unit_type, 0)),
        Event::UnitKilled { unit_type, .. } => Some((unit_type, 1)),
        Event::UnitCaptured {
            unit_type,
            reason: CaptureReason::Fight,
            ..
        } => Some((unit_type, 2)),
        Event::CivilianDestroyed { unit_type, .. } => Some((unit_type, 3)),
        Event::UnitRansomOffered { unit_type, .. } => Some((unit_type, 4)),
        _ => None,
    }
}
