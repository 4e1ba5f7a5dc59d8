//! `GdGame`: its properties and signals. Its methods are in the submodules, by topic.

mod abilities;
mod ai;
mod commands;
mod descriptions;
mod entities;
mod map;
mod objectives;
mod rules;
mod saves;
mod signals;
mod transport;
mod turns;

use std::sync::Arc;

use godot::prelude::*;
use once_cell::sync::OnceCell;
use spoils::{Command, Rules, Session};

use crate::classes::access::GameAccess;
use crate::classes::chronicle::GdChronicle;
use crate::classes::combat::GdCombat;
use crate::classes::declaration::declare_class;
use crate::classes::ransom_queue::GdRansomQueue;
use crate::convert::{parse_unsigned, to_array};
use crate::engine::seed::generate_seed;
use crate::runtime::{HandleRegistration, SharedGame};

/// The objects behind the properties of the same names, each created on first access.
#[derive(Default)]
pub(crate) struct Components {
    combat: OnceCell<Gd<GdCombat>>,
    ransom_queue: OnceCell<Gd<GdRansomQueue>>,
    chronicle: OnceCell<Gd<GdChronicle>>,
}

// `build.rs` generates this macro, which adds one signal for each variant of `spoils::Event`.
include!(concat!(env!("OUT_DIR"), "/event_signals.rs"));

declare_class_with_event_signals! {
    /// One game of Spoils: players, units, combat, captives and an optional map.
    ///
    /// `GdGame.new()` has the built-in rules, a random seed and no map. Any number of games can
    /// coexist. Any thread may use one, and calls on one game run one at a time.
    ///
    /// Commands return a `GdResult`. A query for an unknown id returns an empty value. A negative
    /// id also logs an error, since 0 means none.
    ///
    /// Signals are emitted on the main thread, in the order of the events. A command on the main
    /// thread emits them before it returns, and one on another thread by the end of the frame. A
    /// handler may submit further commands, whose signals follow those already queued. Each
    /// listener receives its own copy of an event.
    #[class(tool, base = RefCounted)]
    pub struct GdGame {
        #[hint(base)]
        base: Base<RefCounted>,
        shared: Arc<SharedGame>,
        registration: OnceCell<HandleRegistration>,
        components: Components,
    }

    read_only(this) {
        /// Attacks and their previews.
        combat: Option<Gd<GdCombat>> = this.get_component(&this.components.combat, GdCombat::from_shared_game);
        /// The open ransom offers.
        ransom_queue: Option<Gd<GdRansomQueue>> = this.get_component(&this.components.ransom_queue, GdRansomQueue::from_shared_game);
        /// The game's log, as text for players and as JSON for agents.
        chronicle: Option<Gd<GdChronicle>> = this.get_component(&this.components.chronicle, GdChronicle::from_shared_game);
        /// The id of the active player. With no map it is 0, and any player may act at any time.
        current_player_id: u32 = this.read_view(|view| view.get_current_player_id().0);
        /// The lowest of `winner_ids`, or 0 if that is empty.
        winner_id: u32 = this.read_view(|view| view.get_winner_id().unwrap_or_default().0);
        /// The ids of the winners in ascending order, eliminated team mates included. It is empty
        /// while the game runs, and after a draw.
        winner_ids: Array<i64> = this.read_view(|view| to_array(view.list_winner_ids().into_iter().map(|id| id.0.into())));
    }

    writable(this, value) {
        /// The round number, starting at 1. A game with its own calendar can increase it. That starts
        /// no turn, but the ransom offers and safe conducts that are then due expire. A write that is
        /// refused logs an error and changes nothing.
        turn: i64 = this.read_view(|view| view.get_turn().into())
            => Command::SetTurn { turn: parse_unsigned("turn", value)? };
    }

    signals {
        /// Emitted for every event, just before the signal named after its `type`.
        event_emitted(event: VarDictionary);
        /// The whole state was replaced by a save or a scenario: redraw everything.
        state_loaded();
    }
}

#[godot_api]
impl IRefCounted for GdGame {
    fn init(base: Base<RefCounted>) -> Self {
        let session = Session::new(Rules::built_in(), generate_seed());
        Self::new(
            base,
            SharedGame::new(session),
            OnceCell::new(),
            Components::default(),
        )
    }
}

impl GameAccess for GdGame {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        // Not in `init`, where referencing the object would keep it alive until the frame ends.
        self.registration
            .get_or_init(|| self.shared.register_emitter(&self.base()));
        &self.shared
    }
}

impl GdGame {
    fn get_component<T: GodotClass>(
        &self,
        cell: &OnceCell<Gd<T>>,
        create: fn(Arc<SharedGame>) -> Gd<T>,
    ) -> Option<Gd<T>> {
        Some(
            cell.get_or_init(|| create(self.get_shared_game().clone()))
                .clone(),
        )
    }
}
