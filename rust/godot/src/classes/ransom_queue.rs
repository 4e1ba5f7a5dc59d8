//! `GdRansomQueue`: the open offers and the responses to them.

use std::sync::Arc;

use godot::prelude::*;
use spoils::Command;

use super::access::GameAccess;
use super::result::GdResult;
use crate::convert::{parse_offer_id, parse_player_id, to_dictionaries, to_dictionary};
use crate::runtime::SharedGame;

/// The open ransom offers. Get it from `GdGame.ransom_queue`.
///
/// An offer is a Dictionary: `id`, `owner` (the player who must answer), `unit_id` and `unit_type`
/// (the captive), `captor` (a player), `captor_unit_id`, `price`, `expires_turn`, `turns_left` (the
/// owner's remaining chances to answer) and `affordable`.
///
/// To defer an offer, leave it unanswered. When it expires the captor keeps the unit.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct GdRansomQueue {
    base: Base<RefCounted>,
    shared: Arc<SharedGame>,
}

impl GameAccess for GdRansomQueue {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        &self.shared
    }
}

#[godot_api]
impl GdRansomQueue {
    /// The offers that this player must answer, oldest first.
    #[func]
    fn pending_offers_for(&self, player_id: i64) -> Array<VarDictionary> {
        self.run_query("pending_offers_for", |view| {
            let owner = parse_player_id("player_id", player_id)?;
            Ok(to_dictionaries(view.iter_pending_offers(owner)))
        })
    }

    /// The offers for the captives that this player holds, oldest first.
    #[func]
    fn offers_held_by(&self, player_id: i64) -> Array<VarDictionary> {
        self.run_query("offers_held_by", |view| {
            let captor = parse_player_id("player_id", player_id)?;
            let held_offers = view.iter_offers().filter(|offer| offer.captor == captor);
            Ok(to_dictionaries(
                held_offers.map(|offer| view.get_pending_offer(offer)),
            ))
        })
    }

    /// One offer, or `{}` if it has been resolved.
    #[func]
    fn get_offer(&self, offer_id: i64) -> VarDictionary {
        self.run_query("get_offer", |view| {
            let offer = view.get_offer(parse_offer_id(offer_id)?);
            Ok(offer
                .map(|offer| to_dictionary(&view.get_pending_offer(offer)))
                .unwrap_or_default())
        })
    }

    /// The AI's recommendation for the offer's owner, or `{}` if the offer has been resolved:
    /// `answer` (`"accept"`, `"refuse"` or `"defer"`), `reason` (`"within_budget"`, `"grudge"` or
    /// `"over_budget"`), `price`, `gold`, and `budget`, the maximum that it would pay now.
    #[func]
    fn advise(&self, offer_id: i64) -> VarDictionary {
        self.run_query("advise", |view| {
            let advice = view.advise_on_offer(parse_offer_id(offer_id)?);
            Ok(advice
                .map(|advice| to_dictionary(&advice))
                .unwrap_or_default())
        })
    }

    /// Pays the price, in or out of turn. The unit returns to its owner, under safe conduct from
    /// its captor. Without the gold it is refused with `not_enough_gold`, and the offer stays open.
    #[func]
    fn accept(&self, offer_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_offer_id(offer_id).map(|offer_id| Command::AcceptRansom { offer_id })
        })
    }

    /// Declines to pay, so that the captor keeps the unit.
    #[func]
    fn refuse(&self, offer_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_offer_id(offer_id).map(|offer_id| Command::RefuseRansom { offer_id })
        })
    }
}

impl GdRansomQueue {
    pub fn from_shared_game(shared: Arc<SharedGame>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { base, shared })
    }
}
