//! `GdMapUnit`.

use std::sync::Arc;

use godot::prelude::*;
use spoils::Command::EditUnit;
use spoils::UnitEdit;
use spoils::board::UnitPlacement;
use spoils::combat::UnitStats;
use spoils::war::{AbilityHolder, Offer, Unit};
use spoils::{Command, Id, View};

use super::abilities;
use super::access::GameAccess;
use super::declaration::declare_class;
use super::result::GdResult;
use super::stats;
use super::text::GdText;
use crate::convert::{
    CustomData, decode_data, encode_data, parse_player_id, parse_posture, parse_unsigned, to_array,
    to_dictionary, to_id_array, to_name, to_signed_gold, to_vector,
};
use crate::runtime::{HandleKey, HandleRegistration, SharedGame};

declare_class! {
    /// A handle to one unit, from `GdGame.spawn_unit` or `GdGame.get_unit`.
    ///
    /// Reading a property queries the game, and writing one changes the game and emits its signals.
    /// A write that is refused logs an error and changes nothing. Once the unit is removed,
    /// `is_valid()` is false and every property except `id` is 0 or empty. Its stats include the
    /// effects of abilities that apply outside combat.
    #[class(tool, no_init, base = RefCounted)]
    pub struct GdMapUnit {
        #[hint(base)]
        base: Base<RefCounted>,
        registration: HandleRegistration,
        unit_id: Id,
    }

    read_only(this) {
        /// The unit's id. Units and cities share one id space, and no id is used twice.
        id: u32 = this.unit_id.0;
        /// Its type's name in the rules, such as `"Worker"`. `GdText.term` translates it.
        type_name: GString = this.read_stats(|stats| stats.unit_type.name.as_str().into());
        /// Its `name`, or if it has none, `type_name` in the current language.
        display_name: GString = this.read_unit(|view, unit| match view.get_unit_name(unit.id).as_str() {
            "" => GdText::term(view.get_unit_stats(unit).unit_type.name.as_str().into()),
            name => name.into(),
        });
        /// Its maximum HP. `set_stat` changes this and the other stats.
        max_hp: u32 = this.read_stats(|stats| stats.max_hp);
        /// Its base strength when attacking; at 0 it cannot attack. With weapons or a table by
        /// opponent, the highest.
        attack: u32 = this.read_stats(|stats| stats.attack);
        /// Its base strength when attacked; at 0 any attack defeats it.
        defense: u32 = this.read_stats(|stats| stats.defense);
        /// Its maximum attack distance in cells, with any weapon. Above 1, its attacks are ranged by
        /// default.
        range: u32 = this.read_stats(|stats| stats.range);
        /// Its minimum attack distance in cells, with any weapon.
        min_range: u32 = this.read_stats(|stats| stats.min_range);
        /// Its movement points at the start of a turn.
        movement: u32 = this.read_stats(|stats| stats.movement);
        /// The gold that it earns its owner each turn, in a game with a map and an economy.
        income: u32 = this.read_stats(|stats| stats.income);
        /// The number of units that it can carry.
        capacity: u32 = this.read_stats(|stats| stats.capacity);
        /// False for a civilian.
        is_military: bool = this.read_stats(|stats| stats.is_military());
        /// Whether it can be captured or ransomed when it is defeated.
        capturable: bool = this.read_stats(|stats| stats.unit_type.capturable);
        /// The gold that a captor would demand for it now.
        ransom_price: i64 = this.read_unit(|view, unit| to_signed_gold(view.get_ransom_price(unit)));
        /// Its veteran level, from 0.
        level: u32 = this.read_unit(|view, unit| unit.get_level(&view.get_rules().balance));
        /// The number of its veteran levels for which it has not chosen a promotion. Whether it has
        /// any to choose from depends on the rules: see `GdGame.get_promotion_options`.
        pending_promotions: u32 = this.read_unit(|view, unit| view.count_pending_promotions(unit));

        /// Its cell; for a captive or cargo, its captor's or carrier's. With no map, `Vector2i.ZERO`.
        cell: Vector2i = to_vector(this.read_view(|view| view.find_cell(this.unit_id).unwrap_or_default()));
        /// Whether it can be commanded now: it is neither a captive nor cargo, it is its owner's turn
        /// and it has an action left.
        can_act: bool = this.read_view(|view| view.can_act(this.unit_id));
        /// Whether its turn allows an attack or an action now, whether or not it has a target.
        has_attack: bool = this.read_view(|view| view.has_attack(this.unit_id));
        /// For how many turns it has been fortified; 0 if it is not.
        fortified_turns: u16 = this.read_placement(|placement| placement.fortified_turns);
        /// Its standing order, or `{}`. The key `order` names the kind, such as `"queue_attack"`
        /// or `"auto_engage"`, and the other keys are that kind's, such as `target_id`.
        order: VarDictionary = this.get_standing_order().unwrap_or_default();

        /// The player who holds it for ransom; 0 if it is not a captive.
        captive_of: u32 = this.read_offer(|offer| offer.captor.0);
        /// The unit that guards it; 0 if it is not a captive.
        captor_unit_id: u32 = this.read_offer(|offer| offer.captor_unit_id.0);
        /// The id of its ransom offer; 0 if it is not a captive.
        offer_id: u32 = this.read_offer(|offer| offer.id.0);
        /// The ids of the captives that it guards.
        captive_ids: Array<i64> = this.read_view(|view| to_id_array(view.iter_offers_held_by(this.unit_id).map(|offer| offer.unit_id)));

        /// The unit that it is aboard; 0 if it is not cargo.
        carrier_id: u32 = this.read_view(|view| view.find_carrier_id(this.unit_id).unwrap_or_default().0);
        /// The ids of the units aboard it, in ascending order.
        cargo_ids: Array<i64> = this.read_view(|view| to_id_array(view.list_cargo_ids(this.unit_id)));
    }

    writable(this, value) {
        /// The id of its unit type, such as `"worker"`. Write it to upgrade the unit.
        r#type: GString = this.read_unit(|view, unit| view.get_unit_type_id(unit).as_str().into())
            => EditUnit(UnitEdit { unit_type: Some(to_name(&value)), ..this.create_empty_edit() });
        /// Its owner, which a captive keeps. Write it to transfer the unit.
        owner_id: i64 = this.read_unit(|_, unit| unit.owner.0.into())
            => EditUnit(UnitEdit { owner: Some(parse_player_id("owner_id", value)?), ..this.create_empty_edit() });
        /// Its HP, from 1 to `max_hp`. To remove a unit, call `GdCombat.resolve_defeat` or
        /// `GdGame.remove_unit`.
        hp: i64 = this.read_unit(|_, unit| unit.hp.into())
            => EditUnit(UnitEdit { hp: Some(parse_unsigned("hp", value)?), ..this.create_empty_edit() });
        /// Its experience, which sets `level`.
        xp: i64 = this.read_unit(|_, unit| unit.xp.into())
            => EditUnit(UnitEdit { xp: Some(parse_unsigned("xp", value)?), ..this.create_empty_edit() });
        /// The movement points left this turn, from 0 to 100. With no map it is 0 and cannot be written.
        moves_left: i64 = this.read_placement(|placement| placement.moves_left.into())
            => Command::EditUnitTurn { unit_id: this.unit_id, moves_left: Some(parse_unsigned("moves_left", value)?), attacks_left: None };
        /// The attacks and actions left this turn, from 0 to 100. With no map it limits only
        /// `GdGame.submit_as`.
        attacks_left: i64 = this.read_unit(|view, unit| view.get_attacks_left(unit).into())
            => Command::EditUnitTurn { unit_id: this.unit_id, moves_left: None, attacks_left: Some(parse_unsigned("attacks_left", value)?) };
        /// Its own name, of up to 200 characters; empty if it has none.
        name: GString = this.read_view(|view| view.get_unit_name(this.unit_id).as_str().into())
            => EditUnit(UnitEdit { name: Some(to_name(&value)), ..this.create_empty_edit() });
        /// Your game's own data, which is saved with its Godot types intact. It may hold any value
        /// except an Object, Callable, Signal or RID, nested up to 32 deep.
        ///
        /// Each read decodes a copy whose Dictionaries and Arrays are read-only. To change it,
        /// assign the whole Dictionary: `unit.data = unit.data.merged({mood = 2}, true)`.
        data: CustomData = this.read_data()
            => EditUnit(UnitEdit { data: Some(encode_data(&value.to_variant())?), ..this.create_empty_edit() });
    }
}

impl GameAccess for GdMapUnit {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        &self.registration.shared
    }
}

#[godot_api(secondary)]
impl GdMapUnit {
    /// Whether the unit is still in the game. A captured or captive unit is.
    #[func]
    fn is_valid(&self) -> bool {
        self.read_unit(|_, _| true)
    }

    /// A built-in or custom stat, with the effects of abilities, with no weapon and against no
    /// particular opponent. A flag is 0 or 1. For a name that the rules lack, it logs an error and
    /// returns 0.
    #[func]
    fn get_stat(&self, name: GString) -> i64 {
        stats::get_stat(self, self.unit_id, &name)
    }

    /// Overrides a stat for this unit only; the effects of abilities apply on top. `value` is an
    /// integer, or a bool for `ranged`, `terrain_defense`, `move_after_attack`,
    /// `ignores_zone_of_control` or a custom stat. Lowering `max_hp`, `movement` or
    /// `attacks_per_turn` clamps `hp`, `moves_left` or `attacks_left`.
    #[func]
    fn set_stat(&self, name: GString, value: Variant) -> Gd<GdResult> {
        stats::set_stat(self, self.unit_id, &name, Some(&value))
    }

    /// Removes this unit's override of a stat, so that its type's value applies.
    #[func]
    fn clear_stat(&self, name: GString) -> Gd<GdResult> {
        stats::set_stat(self, self.unit_id, &name, None)
    }

    /// Every built-in and custom stat by name, as `get_stat` returns it.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        self.read_unit(|view, unit| {
            let to_entry = |name: &str| {
                Some((
                    name.to_variant(),
                    view.get_stat(unit.id, name).ok()?.to_variant(),
                ))
            };
            view.get_rules()
                .iter_stat_names()
                .filter_map(to_entry)
                .collect()
        })
    }

    /// Its weapons in id order, each `{id, name, attack, min_range, range, ranged}`. The values are
    /// this unit's while it uses the weapon, and `attack` is the highest against any opponent.
    /// `GdText.term` translates `name`.
    #[func]
    fn get_weapons(&self) -> Array<VarDictionary> {
        self.read_unit(|view, unit| {
            to_array(
                view.list_weapons(unit)
                    .into_iter()
                    .map(|(id, weapon, armed)| {
                        vdict! {
                            "id" => id.as_str(),
                            "name" => weapon.name.as_str(),
                            "attack" => armed.attack,
                            "min_range" => armed.min_range,
                            "range" => armed.range,
                            "ranged" => armed.ranged,
                        }
                    }),
            )
        })
    }

    /// Its type's `bonus_vs`: the strength percentage against each tag, as `{"mounted": 50}`.
    #[func]
    fn get_bonuses(&self) -> VarDictionary {
        self.read_stats(|stats| to_dictionary(&stats.unit_type.bonus_vs))
    }

    /// Gives this unit an ability for `turns` of its own turns, counting the current one, or at 0
    /// permanently. If the ability was already added, the longer duration applies.
    #[func]
    fn add_ability(&self, id: GString, #[opt(default = 0)] turns: i64) -> Gd<GdResult> {
        abilities::add_ability(self, AbilityHolder::Unit(self.unit_id), &id, turns)
    }

    /// Removes an ability that was added to this unit or chosen as a promotion. One from its type,
    /// owner or terrain is refused with `ability_not_held`.
    #[func]
    fn remove_ability(&self, id: GString) -> Gd<GdResult> {
        abilities::remove_ability(self, AbilityHolder::Unit(self.unit_id), &id)
    }

    /// The ids of the abilities that it holds, sorted: its type's, its own, its owner's and its
    /// terrain's.
    #[func]
    fn get_abilities(&self) -> Array<GString> {
        abilities::list_abilities(self, AbilityHolder::Unit(self.unit_id))
    }

    /// Whether `get_abilities` includes this ability. For an id that the rules lack, it logs an error
    /// and returns false.
    #[func]
    fn has_ability(&self, id: GString) -> bool {
        abilities::has_ability(self, AbilityHolder::Unit(self.unit_id), &id)
    }

    /// Each ability that it holds or whose aura reaches it, as `{id, source, turns_left, cooldown}`.
    /// `source` is `"type"`, `"unit"`, `"promotion"`, `"player"`, `"terrain"` or `"aura"`.
    /// `turns_left` is 0 if it has no duration, and `cooldown` is 0 if its action is ready.
    #[func]
    fn get_ability_statuses(&self) -> Array<VarDictionary> {
        abilities::list_statuses(self, AbilityHolder::Unit(self.unit_id))
    }

    /// Sets this unit's posture toward any civilian that it defeats: a `GdCombat.POSTURE_*`, where
    /// `POSTURE_DEFAULT` clears it. It overrides its owner's postures.
    #[func]
    fn set_posture_override(&self, posture: i64) -> Gd<GdResult> {
        let unit_id = self.unit_id;
        self.run_command(|| {
            parse_posture(posture).map(|posture| Command::SetPostureOverride { unit_id, posture })
        })
    }

    /// Whether it was ransomed from this player so recently that the player may not attack it.
    #[func]
    fn has_safe_conduct(&self, player_id: i64) -> bool {
        self.run_query("has_safe_conduct", |view| {
            Ok(view.has_safe_conduct(self.unit_id, parse_player_id("player_id", player_id)?))
        })
    }

    /// The unit's own posture, or `GdCombat.POSTURE_DEFAULT` if it has none.
    #[func]
    fn get_posture_override(&self) -> i64 {
        self.read_unit(|_, unit| unit.posture_override as i64)
    }
}

impl GdMapUnit {
    pub fn get_or_create(shared: &Arc<SharedGame>, id: Id) -> Gd<Self> {
        shared.get_or_create_handle(HandleKey::Unit(id), |base, registration| {
            Self::new(base, registration, id)
        })
    }

    fn read_unit<T: Default>(&self, read: impl FnOnce(View, &Unit) -> T) -> T {
        self.read_view(|view| {
            let unit = view.get_unit(self.unit_id);
            unit.map(|unit| read(view, unit)).unwrap_or_default()
        })
    }

    fn read_stats<T: Default>(&self, read: impl FnOnce(UnitStats) -> T) -> T {
        self.read_unit(|view, unit| read(view.get_unit_stats(unit)))
    }

    fn read_data(&self) -> CustomData {
        let json = self.read_view(|view| {
            view.find_details(self.unit_id)
                .map(|details| details.data.clone())
        });
        Self::log_refusal("data", decode_data(&json.unwrap_or_default())).unwrap_or_default()
    }

    fn read_offer<T: Default>(&self, read: impl FnOnce(&Offer) -> T) -> T {
        self.read_unit(|view, unit| {
            view.find_offer_for_captive(unit.id)
                .map(read)
                .unwrap_or_default()
        })
    }

    fn read_placement<T: Default>(&self, read: impl FnOnce(&UnitPlacement) -> T) -> T {
        self.read_view(|view| {
            let placement = view
                .get_board()
                .ok()
                .and_then(|board| board.find_placement(self.unit_id));
            placement.map(read).unwrap_or_default()
        })
    }

    fn get_standing_order(&self) -> Option<VarDictionary> {
        self.read_view(|view| {
            view.get_board()
                .ok()?
                .find_order(self.unit_id)
                .map(to_dictionary)
        })
    }

    fn create_empty_edit(&self) -> UnitEdit {
        UnitEdit {
            unit_id: self.unit_id,
            ..UnitEdit::default()
        }
    }
}
