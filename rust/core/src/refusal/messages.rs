//! The translatable messages of the refusals that players encounter.

use super::Refusal;
use crate::text::Message;

crate::text::templates! {
    GAME_OVER = "The game is over.";
    NOT_YOUR_TURN = "It is another player's turn.";
    NOT_YOURS = "That belongs to another player.";
    CANNOT_ATTACK = "This unit cannot attack.";
    OWN_TARGET = "A unit cannot attack its own side.";
    NOT_AT_WAR = "Only war allows an attack.";
    CAPTIVE = "Unit {id} is a captive.";
    UNKNOWN_OFFER = "There is no open offer {id}.";
    SAFE_CONDUCT = "This unit was ransomed and is under safe conduct.";
    OUT_OF_RANGE = "The target is {distance} away, and the range is {range}.";
    TOO_CLOSE = "The target is {distance} away, and the minimum range is {range}.";
    CANNOT_TARGET = "This unit cannot attack that target.";
    NEEDS_POSTURE = "Choose whether to capture, destroy or ransom.";
    CANNOT_CAPTURE = "Only an adjacent unit that could enter the cell can take it.";
    NOT_ENOUGH_GOLD = "That costs {price} gold, and the treasury holds {gold}.";
    OFF_MAP = "{cell} is not on the map.";
    IMPASSABLE = "The terrain at {cell} does not allow that.";
    OCCUPIED = "{cell} is occupied.";
    UNREACHABLE = "{cell} cannot be reached this turn.";
    NO_ROUTE = "This unit has no route to {cell}.";
    NO_MOVES_LEFT = "This unit has no moves left.";
    NO_ATTACKS_LEFT = "This unit has no attacks left.";
    ON_COOLDOWN = "This action is ready in {count} turn." | "This action is ready in {count} turns.";
    INVALID_TARGET = "This action has no valid target there.";
    NO_PROMOTION_PENDING = "This unit needs a new veteran level to be promoted.";
    PROMOTION_UNAVAILABLE = "This unit cannot choose that promotion.";
    CARRIED = "Unit {id} is aboard a carrier.";
    CANNOT_CARRY = "That unit cannot carry this one.";
    CARRIER_FULL = "The carrier is full.";
    NO_ROOM = "There is no free cell for the unit.";
    CANNOT_FORTIFY = "Only a military unit that is not yet fortified can fortify.";
    CANNOT_FOUND = "This unit cannot found a city.";
    CITY_TOO_CLOSE = "A new city must be at least {distance} cells from any other.";
    NO_ORDER = "This unit has no order.";
    NOTHING_TO_UNDO = "There is no move to undo.";
}

impl Refusal {
    /// Returns the reason for a localizer. Refusals that only a developer encounters stay in English.
    pub fn to_message(&self) -> Message {
        self.to_translatable_message()
            .unwrap_or_else(|| Message::from_arg(self.to_string().as_str()))
    }

    /// The `Display` of the refusals that have a template.
    pub(super) fn format_english(&self) -> Message {
        self.to_translatable_message()
            .unwrap_or_else(|| Message::from_arg(self.get_code()))
    }

    fn to_translatable_message(&self) -> Option<Message> {
        Some(match *self {
            Self::GameOver => GAME_OVER.to_message(),
            Self::NotYourTurn => NOT_YOUR_TURN.to_message(),
            Self::NotYours => NOT_YOURS.to_message(),
            Self::CannotAttack => CANNOT_ATTACK.to_message(),
            Self::OwnTarget => OWN_TARGET.to_message(),
            Self::NotAtWar => NOT_AT_WAR.to_message(),
            Self::Captive { unit_id } => CAPTIVE.with_arg("id", unit_id.0),
            Self::UnknownOffer { offer_id } => UNKNOWN_OFFER.with_arg("id", offer_id.0),
            Self::SafeConduct => SAFE_CONDUCT.to_message(),
            Self::CannotTarget => CANNOT_TARGET.to_message(),
            Self::OutOfRange {
                distance,
                range,
                min_range,
            } if distance <= range => TOO_CLOSE
                .with_arg("distance", distance)
                .with_arg("range", min_range),
            Self::OutOfRange {
                distance, range, ..
            } => OUT_OF_RANGE
                .with_arg("distance", distance)
                .with_arg("range", range),
            Self::NeedsPosture => NEEDS_POSTURE.to_message(),
            Self::CannotCapture => CANNOT_CAPTURE.to_message(),
            Self::NotEnoughGold { price, gold } => NOT_ENOUGH_GOLD
                .with_arg("price", price)
                .with_arg("gold", gold),
            Self::OffMap { cell } => OFF_MAP.with_arg("cell", cell),
            Self::Impassable { cell } => IMPASSABLE.with_arg("cell", cell),
            Self::Occupied { cell } => OCCUPIED.with_arg("cell", cell),
            Self::Unreachable { cell } => UNREACHABLE.with_arg("cell", cell),
            Self::NoRoute { cell } => NO_ROUTE.with_arg("cell", cell),
            Self::NoMovesLeft => NO_MOVES_LEFT.to_message(),
            Self::NoAttacksLeft => NO_ATTACKS_LEFT.to_message(),
            Self::OnCooldown { turns_left } => ON_COOLDOWN.with_count(turns_left),
            Self::InvalidTarget => INVALID_TARGET.to_message(),
            Self::NoPromotionPending => NO_PROMOTION_PENDING.to_message(),
            Self::PromotionUnavailable => PROMOTION_UNAVAILABLE.to_message(),
            Self::Carried { unit_id } => CARRIED.with_arg("id", unit_id.0),
            Self::CannotCarry => CANNOT_CARRY.to_message(),
            Self::CarrierFull { .. } => CARRIER_FULL.to_message(),
            Self::NoRoom => NO_ROOM.to_message(),
            Self::CannotFortify => CANNOT_FORTIFY.to_message(),
            Self::CannotFound => CANNOT_FOUND.to_message(),
            Self::CityTooClose { distance } => CITY_TOO_CLOSE.with_arg("distance", distance),
            Self::NoOrder => NO_ORDER.to_message(),
            Self::NothingToUndo => NOTHING_TO_UNDO.to_message(),
            _ => return None,
        })
    }
}
