//! What becomes of civilians and of ransom offers.

use std::collections::BTreeMap;
use std::ops::Range;

use spoils::event::{CaptureReason, ExpiryReason};
use spoils::war::Posture;
use spoils::{Command, Event, Game, Name, PlayerId, Session};

use super::Share;

const SKIRMISH_TURNS: u32 = 30;

#[derive(Debug, Default)]
pub struct Spoils {
    /// By the victor's personality, how often it chose each of [`Posture::DECISIVE`].
    pub choices: BTreeMap<Name, [u32; 3]>,
    pub offers: u32,
    pub paid: u32,
    pub lapsed: u32,
    pub refused: u32,
    pub freed: u32,
}

impl Spoils {
    pub fn watch(&mut self, game: &Game, events: &[Event]) {
        for event in events {
            match *event {
                Event::UnitCaptured {
                    captor,
                    reason: CaptureReason::Fight,
                    ..
                } => self.chose(game, captor, Posture::Capture),
                Event::CivilianDestroyed { destroyer, .. } => {
                    self.chose(game, destroyer, Posture::Destroy)
                }
                Event::UnitRansomOffered { captor, .. } => {
                    self.offers += 1;
                    self.chose(game, captor, Posture::Ransom);
                }
                Event::UnitRansomAccepted { .. } => self.paid += 1,
                Event::UnitRansomExpired {
                    reason: ExpiryReason::Timeout,
                    ..
                } => self.lapsed += 1,
                Event::UnitRansomExpired {
                    reason: ExpiryReason::Refused,
                    ..
                } => self.refused += 1,
                Event::CaptiveFreed { .. } => self.freed += 1,
                _ => {}
            }
        }
    }

    /// How much of what `personality` did with beaten civilians was `posture`.
    pub fn share(&self, personality: &str, posture: Posture) -> Share {
        let counts = self.choices.get(personality).copied().unwrap_or_default();
        Share {
            hits: counts[column(posture)],
            tries: counts.iter().sum(),
        }
    }

    pub fn of_offers(&self, hits: u32) -> Share {
        Share {
            hits,
            tries: self.offers,
        }
    }

    fn chose(&mut self, game: &Game, victor: PlayerId, posture: Posture) {
        let kind = game.get_view().get_player(victor).unwrap().personality;
        let id = kind.map(|kind| game.get_rules().personalities.get_id(kind).clone());
        self.choices.entry(id.unwrap_or_default()).or_default()[column(posture)] += 1;
    }

    fn saw(&self, posture: Posture) -> bool {
        self.choices
            .values()
            .any(|counts| counts[column(posture)] > 0)
    }
}

fn column(posture: Posture) -> usize {
    let found = Posture::DECISIVE.iter().position(|&it| it == posture);
    found.expect("only a decisive posture settles a fate")
}

/// In how many 30-turn games each thing was seen.
#[derive(Debug, Default)]
pub struct Skirmishes {
    /// In a fight; a capture by an unpaid ransom does not count.
    pub capture: Share,
    pub destruction: Share,
    /// Paid, refused or lapsed.
    pub settled_ransom: Share,
    pub paid_ransom: Share,
    /// A capture, a destruction and a settled ransom.
    pub all_three: Share,
}

/// Plays an all-AI position once for each seed.
pub fn skirmishes(start: &Game, seeds: Range<u64>) -> Skirmishes {
    let mut seen = Skirmishes::default();
    for seed in seeds {
        let (mut session, mut spoils) = (Session::from(start.clone()), Spoils::default());
        session
            .submit(&Command::SetSeed { seed })
            .expect("any seed will do");
        while session.game().get_view().get_turn() <= SKIRMISH_TURNS
            && let Ok(events) = session.submit(&Command::EndTurn { run_ai: true })
        {
            spoils.watch(session.game(), &events);
        }
        let (captured, destroyed) = (spoils.saw(Posture::Capture), spoils.saw(Posture::Destroy));
        let settled = spoils.paid + spoils.lapsed + spoils.refused > 0;
        seen.capture.count(captured);
        seen.destruction.count(destroyed);
        seen.settled_ransom.count(settled);
        seen.paid_ransom.count(spoils.paid > 0);
        seen.all_three.count(captured && destroyed && settled);
    }
    seen
}
