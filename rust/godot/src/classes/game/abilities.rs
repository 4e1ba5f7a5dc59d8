//! Actions and promotions.

use godot::prelude::*;
use spoils::Command;
use spoils::view::ActionPlan;

use super::GdGame;
use crate::classes::abilities::to_ability_ids;
use crate::classes::access::GameAccess;
use crate::classes::result::{GdResult, set_status_keys};
use crate::convert::{
    OptionalVariant, parse_ability_use, parse_id, to_array, to_dictionary, to_name,
};

#[godot_api(secondary)]
impl GdGame {
    /// Uses the action of one of the unit's abilities, in place of one attack. `cell` is the target
    /// cell, a `Vector2i`. With no map it is a unit's id, or for an action with a `radius` an Array
    /// of ids. If it is `null`, the target is the unit itself.
    #[func]
    fn use_ability(
        &self,
        unit_id: i64,
        ability_id: GString,
        #[opt(default = OptionalVariant::none())] cell: OptionalVariant,
    ) -> Gd<GdResult> {
        self.run_command(|| parse_ability_use(unit_id, &ability_id, &cell).map(Command::UseAbility))
    }

    /// The exact result of `use_ability` with the same arguments, before the triggers that a kill
    /// fires, as `{ok, code, message, unit_id, ability, cell, targets}`. It changes nothing.
    ///
    /// Each target is `{unit_id, owner, hp_before, hp_after, gold}`, and `cell` is `null` with no
    /// map. If `ok` is false, `code` and `message` say why, `targets` is empty and `cell` is `null`.
    #[func]
    fn preview_ability(
        &self,
        unit_id: i64,
        ability_id: GString,
        #[opt(default = OptionalVariant::none())] cell: OptionalVariant,
    ) -> VarDictionary {
        let plan = parse_ability_use(unit_id, &ability_id, &cell)
            .and_then(|command| self.read_view(|view| view.preview_action(&command)));
        let mut preview = plan.as_ref().map(to_dictionary).unwrap_or_else(|_| {
            vdict! {
                "unit_id" => unit_id,
                "ability" => &ability_id,
                "cell" => &Variant::nil(),
                "targets" => &Array::<VarDictionary>::new(),
            }
        });
        set_status_keys(&mut preview, &plan);
        preview
    }

    /// Every valid use of the unit's actions from its current cell, each as `preview_ability`
    /// returns it; empty if it has no attack left. With no map, each use has one target.
    #[func]
    fn get_ability_options(&self, unit_id: i64) -> Array<VarDictionary> {
        let to_preview = |plan: &ActionPlan| {
            let mut preview = to_dictionary(plan);
            set_status_keys(&mut preview, &Ok(()));
            preview
        };
        self.run_query("get_ability_options", |view| {
            let plans = view.list_action_options(parse_id("unit_id", unit_id)?);
            Ok(to_array(plans.iter().map(to_preview)))
        })
    }

    /// Gives the unit one of `get_promotion_options`, in its owner's turn. Each veteran level allows
    /// one promotion. It costs no movement and no attack, and does not heal.
    #[func]
    fn promote_unit(&self, unit_id: i64, ability_id: GString) -> Gd<GdResult> {
        let ability = to_name(&ability_id);
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::PromoteUnit { unit_id, ability })
        })
    }

    /// The ids of the abilities that the unit can choose as its next promotion, sorted; empty if
    /// its `pending_promotions` is 0.
    #[func]
    fn get_promotion_options(&self, unit_id: i64) -> Array<GString> {
        self.run_query("get_promotion_options", |view| {
            let options = view.list_promotion_options(parse_id("unit_id", unit_id)?);
            Ok(to_ability_ids(view, options))
        })
    }
}
