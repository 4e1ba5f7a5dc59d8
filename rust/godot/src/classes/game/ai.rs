//! Stepping the AI, and the missions and squads that any player may order.

use godot::builtin::AnyArray;
use godot::prelude::*;
use spoils::{Command, Refusal};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{
    parse_id, parse_owner_filter, parse_posture, parse_squad_id, parse_unit_ids, to_dictionaries,
    to_dictionary,
};

#[godot_api(secondary)]
impl GdGame {
    /// Executes the AI's next command, which is the result's `command`. Call it after
    /// `end_turn({run_ai = false})` until it is refused with `no_ai_up`, and animate each step. The
    /// game is the same as if `end_turn()` had run the whole turn.
    ///
    /// If only AI players remain, one is always active: bound your loop by `turn`. With no map the
    /// AI's only commands are promotions and responses to offers, so step before `end_turn`, which expires them.
    #[func]
    fn step_ai(&self) -> Gd<GdResult> {
        let mut ai_command = None;
        let result = self.run_update(|session| {
            let (command, events) = session.step_ai().ok_or(Refusal::NoAiUp)?;
            ai_command = Some(command);
            Ok(events)
        });
        GdResult::from_ai_step(result, ai_command)
    }

    /// Orders each unit to attack a city until it is conquered. The missions run as their owner's
    /// turns end, and each ends with `mission_ended`. `posture`, a `GdCombat.POSTURE_*`, is for
    /// this order only.
    #[func]
    fn order_attack_city(
        &self,
        unit_ids: AnyArray,
        city_id: i64,
        #[opt(default = 0)] posture: i64,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::AttackCity {
                unit_ids: parse_unit_ids(&unit_ids)?,
                city_id: parse_id("city_id", city_id)?,
                posture: parse_posture(posture)?,
            })
        })
    }

    /// As `order_attack_city` for 3 to 5 units, but they first assemble and march there together.
    /// The `squad_formed` event has the squad's id.
    #[func]
    fn form_squad(
        &self,
        unit_ids: AnyArray,
        city_id: i64,
        #[opt(default = 0)] posture: i64,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::FormSquad {
                unit_ids: parse_unit_ids(&unit_ids)?,
                city_id: parse_id("city_id", city_id)?,
                posture: parse_posture(posture)?,
            })
        })
    }

    /// A squad, or `{}` if it has ended: `id`, `owner`, `state` (`"assembling"`, `"marching"` or
    /// `"attacking"`), `city_id`, `city_cell`, `rally_cell`, `posture`, `waited_turns` and
    /// `members`, each with a `unit_id` and a `status` (`"active"`, `"lost"`, `"stuck"` or
    /// `"left"`).
    #[func]
    fn get_squad(&self, squad_id: i64) -> VarDictionary {
        self.run_query("get_squad", |view| {
            let squad_id = parse_squad_id(squad_id)?;
            let squad = view
                .get_board()
                .ok()
                .and_then(|board| board.find_squad(squad_id));
            Ok(squad.map(to_dictionary).unwrap_or_default())
        })
    }

    /// One player's squads, or with 0 all squads, oldest first. See `get_squad`.
    #[func]
    fn get_squads(&self, #[opt(default = 0)] owner_id: i64) -> Array<VarDictionary> {
        self.run_query("get_squads", |view| {
            let matches_owner = parse_owner_filter(owner_id)?;
            let squads = view
                .get_board()
                .into_iter()
                .flat_map(|board| board.iter_squads());
            Ok(to_dictionaries(
                squads.filter(|squad| matches_owner(squad.owner)),
            ))
        })
    }
}
