//! The methods through which every class reads or changes its game.

use std::sync::Arc;

use godot::obj::WithBaseField;
use godot::prelude::*;
use spoils::{Command, Event, Refusal, Session, View};

use super::result::GdResult;
use crate::runtime::{Events, Notification, SessionGuard, SharedGame, frame_queue};

/// Methods take `&self`, never `&mut self`, so that a signal handler may call back in.
pub trait GameAccess: WithBaseField<Base = RefCounted> + Inherits<RefCounted> {
    fn get_shared_game(&self) -> &Arc<SharedGame>;

    /// Locks the session, for the chronicle and observations.
    fn lock_session(&self) -> SessionGuard<'_> {
        self.get_shared_game().lock_session()
    }

    /// Calls `read` with the game locked. Calls from other threads block until it returns, so a
    /// method that reads the game more than once must do so in one `read`.
    fn read_view<T>(&self, read: impl FnOnce(View) -> T) -> T {
        read(self.lock_session().game().get_view())
    }

    /// As [`Self::read_view`]. If `query` fails, logs the refusal under the name `member` and
    /// returns the default value.
    fn run_query<T: Default>(
        &self,
        member: &str,
        query: impl FnOnce(View) -> Result<T, Refusal>,
    ) -> T {
        Self::log_refusal(member, self.read_view(query)).unwrap_or_default()
    }

    /// Submits the command that `parse_command` builds from a script's arguments.
    fn run_command(
        &self,
        parse_command: impl FnOnce() -> Result<Command, Refusal>,
    ) -> Gd<GdResult> {
        GdResult::from_events(self.try_run_command(parse_command))
    }

    fn try_run_command(
        &self,
        parse_command: impl FnOnce() -> Result<Command, Refusal>,
    ) -> Result<Events, Refusal> {
        let command = parse_command()?;
        self.run_update(|session| session.submit(&command))
    }

    /// As [`Self::run_command`], but logs a refusal, since a property setter returns no result.
    fn write_property(
        &self,
        property: &str,
        parse_command: impl FnOnce() -> Result<Command, Refusal>,
    ) {
        Self::log_refusal(property, self.try_run_command(parse_command));
    }

    /// Runs `update`, and emits the events that it returns.
    fn run_update(
        &self,
        update: impl FnOnce(&mut Session) -> Result<Vec<Event>, Refusal>,
    ) -> Result<Events, Refusal> {
        self.update_session(|session| update(session).map(Notification::from))
            .map(Notification::into_events)
    }

    /// As [`SharedGame::update_session`], keeping `self` alive while handlers run.
    fn update_session(
        &self,
        update: impl FnOnce(&mut Session) -> Result<Notification, Refusal>,
    ) -> Result<Notification, Refusal> {
        let receiver = self.to_gd().upcast::<RefCounted>();
        let result = self.get_shared_game().update_session(update);
        // A handler dropped the object whose method is running, and the engine may still use it.
        if receiver.get_reference_count() == 1 {
            frame_queue::retain_until_frame_end(&receiver);
        }
        result
    }

    fn log_refusal<T>(member: &str, result: Result<T, Refusal>) -> Option<T> {
        let log_error = |refusal: Refusal| {
            godot_error!(
                "{}.{member}: {refusal} ({})",
                Self::class_id(),
                refusal.get_code()
            );
        };
        result.map_err(log_error).ok()
    }
}
