//! `spoils replay`: plays a recording again, and tells what happened.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use spoils::report::chronicle::{Entry, SPECTATOR};
use spoils::save::Replay;
use spoils::text::English;
use spoils::{PlayerId, json};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A file that holds the text from `GdGame.replay_text()`
    file: PathBuf,
    /// Tell it as this player saw it, and not as a spectator
    #[arg(long, value_name = "ID")]
    player: Option<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    let bytes = files::read_file(&args.file)?;
    let open = || -> Result<_> { Ok(Replay::from_text(&json::decode_text(&bytes)?)?) };
    let mut replay = open().with_context(|| args.file.display().to_string())?;
    let history = replay
        .read_history()
        .with_context(|| args.file.display().to_string())?;
    let outcome = replay.try_for_each(|events| events.map(drop));

    let (session, game) = (replay.session(), replay.session().game());
    let viewer = args.player.map_or(SPECTATOR, PlayerId);
    let mut entries: Box<dyn Iterator<Item = Entry>> = match &history {
        Some(history) => Box::new(history.iter_entries(viewer)),
        None => Box::new(
            session
                .get_chronicle()
                .iter_entries(game.get_view(), viewer, 0),
        ),
    };
    // A replay that diverges may stop before the viewer joins.
    if let (Some(id), Ok(())) = (args.player, &outcome) {
        game.get_view().get_player(PlayerId(id))?;
    }

    let mut out = BufWriter::new(io::stdout().lock());
    let write_result = entries.try_for_each(|entry| {
        writeln!(
            out,
            "Turn {}: {}",
            entry.turn,
            entry.text.render_text(&English)
        )
    });
    outcome?;
    write_result?;
    writeln!(out, "{}", game.state_hash())?;
    Ok(out.flush()?)
}
