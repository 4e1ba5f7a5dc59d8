//! The AI's answers to ransom offers.

use serde::Serialize;

use super::context::AiContext;
use super::task::Task;
use crate::view::{View, get_min_gold_to_pay};
use crate::{Command, Gold, OfferId, Refusal};

/// The AI's answer to an offer, with the inputs of the decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Advice {
    pub answer: Answer,
    pub reason: AdviceReason,
    pub price: Gold,
    pub gold: Gold,
    /// The maximum acceptable price: `ransom_accept_threshold` multiplied by `gold`.
    pub budget: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Accept,
    Refuse,
    Defer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AdviceReason {
    WithinBudget,
    /// The captor recently destroyed one of the owner's civilians.
    Grudge,
    OverBudget,
}

impl View<'_> {
    /// Returns the answer that the AI would give as the owner of `offer_id`.
    pub fn advise_on_offer(self, offer_id: OfferId) -> Result<Advice, Refusal> {
        let offer = self.get_offer(offer_id)?;
        let (price, gold) = (offer.price, self.expect_player(offer.owner).gold);
        let threshold = self.get_personality(offer.owner).ransom_accept_threshold;
        let (answer, reason) = if self.get_grudge_count(offer.owner, offer.captor) > 0 {
            (Answer::Refuse, AdviceReason::Grudge)
        } else if gold >= get_min_gold_to_pay(price, threshold) {
            (Answer::Accept, AdviceReason::WithinBudget)
        } else {
            (Answer::Defer, AdviceReason::OverBudget)
        };
        Ok(Advice {
            answer,
            reason,
            price,
            gold,
            budget: threshold * gold as f64,
        })
    }

    pub(super) fn plan_offer_answer(self, offer_id: OfferId) -> Option<Command> {
        let command = match self.advise_on_offer(offer_id).ok()?.answer {
            Answer::Accept => Command::AcceptRansom { offer_id },
            Answer::Refuse => Command::RefuseRansom { offer_id },
            Answer::Defer => return None,
        };
        self.check_command(&command).is_ok().then_some(command)
    }
}

impl AiContext<'_> {
    pub fn list_offer_tasks(&self) -> Vec<Task> {
        (self.view.iter_offers())
            .filter(|offer| offer.owner == self.player_id)
            .map(|offer| Task::AnswerOffer { offer_id: offer.id })
            .collect()
    }

    /// Returns the smallest gold balance that pays a pending offer and is attainable before it expires.
    pub fn get_ransom_reserve(&self) -> Gold {
        let AiContext {
            view,
            player_id,
            personality,
        } = *self;
        let (gold, mut cached_income) = (view.expect_player(player_id).gold, None);
        let balances = view.iter_pending_offers(player_id).filter_map(|pending| {
            let required_gold =
                get_min_gold_to_pay(pending.offer.price, personality.ransom_accept_threshold);
            let income = *cached_income.get_or_insert_with(|| view.get_income(player_id));
            let income_turns = Gold::from(pending.turns_left.saturating_sub(1));
            let projected_gold = gold.saturating_add(income.saturating_mul(income_turns));
            (required_gold <= projected_gold).then_some(required_gold)
        });
        balances.min().unwrap_or(0)
    }
}
