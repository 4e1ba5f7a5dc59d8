//! Serializes a recording as a replay file.

use super::file::{FileType, SaveFile, SaveOptions};
use crate::session::{Recording, parse_step, serialize_step};
use crate::{Game, Session};

impl Recording {
    /// `game` is the state after the last step.
    fn to_text(&self, game: &Game) -> String {
        let mut last_step = self.steps.back().map(|step| parse_step(step));
        if let Some(step) = &mut last_step {
            step.hash.get_or_insert_with(|| game.state_hash());
        }
        let last_step = last_step.as_ref().map(serialize_step);
        let earlier_steps = self.steps.range(..self.steps.len().saturating_sub(1));
        let mut file = SaveFile::new(&self.start, FileType::SpoilsReplay, SaveOptions::default());
        file.steps = earlier_steps.chain(&last_step).collect();
        if self.steps.is_empty() {
            return file.into_bounded_text(self.max_bytes);
        }
        let text = file.to_text();
        if text.len() <= self.max_bytes {
            return text;
        }
        let mut shorter = self.clone();
        shorter.advance_start(self.step_byte_count / 4 * 3);
        shorter.to_text(game)
    }
}

impl Session {
    /// Returns the replay so far, or `None` if no recording is active. A replay that would exceed
    /// [`MAX_BYTES`](crate::json::MAX_BYTES) starts later in the game.
    pub fn replay_text(&self) -> Option<String> {
        Some(self.recording.as_ref()?.to_text(&self.game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::Replay;
    use crate::{Command, Rules};

    #[test]
    fn recording_past_its_size_limit_keeps_the_latest_steps() {
        const MAX_BYTES: usize = 40_000;
        let mut session = Session::new(Rules::built_in(), 1);
        session.recording = Some(Box::new(Recording::new(session.clone(), MAX_BYTES)));
        for _ in 0..2_000 {
            session.submit(&Command::EndTurn { run_ai: true }).unwrap();
        }
        assert!(session.recording.as_ref().unwrap().step_byte_count <= MAX_BYTES);
        let text = session.replay_text().unwrap();
        assert!((MAX_BYTES / 2..=MAX_BYTES).contains(&text.len()));

        let mut replay = Replay::from_text(&text).unwrap();
        replay.try_for_each(|events| events.map(drop)).unwrap();
        assert_eq!(replay.session().save_text(), session.save_text());
    }
}
