//! The report of a change of control without a battle.

use super::{ReportContext, templates};
use crate::fleet::{FleetError, Takeover};
use crate::text::Message;

/// Returns the report of `takeover` for the viewer in `context`.
///
/// # Errors
/// If [`Takeover::check_consistency`] fails.
pub fn describe_takeover(
    takeover: &Takeover,
    context: &ReportContext,
) -> Result<Message, FleetError> {
    takeover.check_consistency()?;
    let (arrival, control) = if takeover.control_after == context.viewer_id {
        (&templates::YOU_TOOK_OVER, &templates::YOU_CONTROL)
    } else if takeover.control_before.as_deref() == Some(context.viewer_id) {
        (&templates::THEY_TOOK_YOURS, &templates::THEY_CONTROL)
    } else {
        (&templates::THEY_TOOK_OVER, &templates::THEY_CONTROL)
    };
    let [arrival, control] = [arrival, control].map(|template| {
        let winner_name = context.get_player_name(&takeover.control_after, true);
        template
            .with_arg("winner", winner_name)
            .with_arg("place", context.get_star_label(&takeover.star_id))
            .with_arg("star", &takeover.star_id)
    });
    Ok(arrival.append_sentence(control))
}
