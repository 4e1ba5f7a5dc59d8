//! `GdPlayer`.

use std::sync::Arc;

use godot::prelude::*;
use spoils::Command::EditPlayer;
use spoils::PlayerEdit;
use spoils::war::{AbilityHolder, Player};
use spoils::{Command, PlayerId};

use super::abilities;
use super::access::GameAccess;
use super::declaration::declare_class;
use super::result::GdResult;
use crate::convert::{
    StringList, parse_controller, parse_player_id, parse_posture, parse_unsigned, to_name,
    to_signed_gold,
};
use crate::runtime::{HandleKey, HandleRegistration, SharedGame};

declare_class! {
    /// A handle to one player, from `GdGame.add_player` or `GdGame.get_player`.
    ///
    /// Reading a property queries the game, and writing one changes the game and emits its signals.
    /// A write that is refused logs an error and changes nothing.
    #[class(tool, no_init, base = RefCounted)]
    pub struct GdPlayer {
        #[hint(base)]
        base: Base<RefCounted>,
        registration: HandleRegistration,
        player_id: PlayerId,
    }

    read_only(this) {
        /// The player's id, from 1. Players take turns in id order.
        id: u32 = this.player_id.0;
        /// Whether the player has been eliminated.
        eliminated: bool = this.read_player(|player| player.eliminated);
        /// The effective posture where none is set: `GdCombat.POSTURE_PROMPT` for a human with
        /// `new_player_capture_prompt` on, and otherwise `POSTURE_CAPTURE`.
        default_posture: i64 = this.read_player(|player| player.get_default_posture() as i64);
        /// The gold earned as each of its turns starts; 0 with no map or no economy.
        income: i64 = to_signed_gold(this.read_view(|view| view.get_income(this.player_id)));
    }

    writable(this, value) {
        /// The name that reports use, of 1 to 200 characters.
        name: GString = this.read_player(|player| player.name.as_str().into())
            => EditPlayer(PlayerEdit { name: Some(to_name(&value)), ..this.create_empty_edit() });
        /// Its gold. A game with its own economy can write it at any time.
        gold: i64 = this.read_player(|player| to_signed_gold(player.gold))
            => EditPlayer(PlayerEdit { gold: Some(parse_unsigned("gold", value)?), ..this.create_empty_edit() });
        /// What controls this player: one of `CONTROLLER_*`.
        controller: i64 = this.read_player(|player| player.controller as i64)
            => EditPlayer(PlayerEdit { controller: Some(parse_controller(value)?), ..this.create_empty_edit() });
        /// Its team, from 1 to 1000, or 0 for none. Joining a team makes peace with its players, and
        /// leaving keeps the peace. Team mates pass through each other's units, flank together and
        /// win together.
        team: i64 = this.read_view(|view| view.get_relations().get_team(this.player_id).into())
            => EditPlayer(PlayerEdit { team: Some(parse_unsigned("team", value)?), ..this.create_empty_edit() });
        /// The id of its AI personality, such as `"merchant"`; empty for none.
        personality: GString = this.get_personality_id()
            => EditPlayer(PlayerEdit { personality: Some(to_name(&value)), ..this.create_empty_edit() });
        /// The ids of the unit types that it can recruit, sorted. Write it to limit them, for the AI
        /// too; writing every recruitable type removes the limit.
        ///
        /// Each read returns a read-only `Array[String]`. To change it, assign a whole Array:
        /// `player.recruitable_types += ["archer"]`.
        recruitable_types: StringList = this.read_view(|view| StringList::from_names(view.iter_recruitable_types(this.player_id)))
            => EditPlayer(PlayerEdit { recruitable_types: Some(value.parse_names("recruitable_types")?), ..this.create_empty_edit() });
        /// Whether a human with no posture set is asked what to do with a civilian. If false, the
        /// default is to capture it.
        new_player_capture_prompt: bool = this.read_player(|player| player.new_player_capture_prompt)
            => Command::SetCapturePrompt { player_id: this.player_id, enabled: value };
    }
}

impl GameAccess for GdPlayer {
    fn get_shared_game(&self) -> &Arc<SharedGame> {
        &self.registration.shared
    }
}

#[godot_api(secondary)]
impl GdPlayer {
    /// A human, who may be prompted.
    #[constant]
    const CONTROLLER_HUMAN: i64 = 0;
    /// The built-in AI, which plays for this player when a turn ends.
    #[constant]
    const CONTROLLER_AI: i64 = 1;
    /// Your own AI: Spoils never plays for this player and never prompts it.
    #[constant]
    const CONTROLLER_EXTERNAL: i64 = 2;

    /// Whether the game has this player. An eliminated player stays valid; only loading a game with
    /// fewer players invalidates it.
    #[func]
    fn is_valid(&self) -> bool {
        self.read_player(|_| true)
    }

    /// Gives an ability to each of this player's units, present and future, for `turns` of the
    /// player's own turns, counting the current one, or at 0 permanently. If the ability was already
    /// added, the longer duration applies.
    #[func]
    fn add_ability(&self, id: GString, #[opt(default = 0)] turns: i64) -> Gd<GdResult> {
        abilities::add_ability(self, AbilityHolder::Player(self.player_id), &id, turns)
    }

    /// Removes an ability that was added to this player. Any other is refused with `ability_not_held`.
    #[func]
    fn remove_ability(&self, id: GString) -> Gd<GdResult> {
        abilities::remove_ability(self, AbilityHolder::Player(self.player_id), &id)
    }

    /// The ids of the abilities that were added to this player, sorted.
    #[func]
    fn get_abilities(&self) -> Array<GString> {
        abilities::list_abilities(self, AbilityHolder::Player(self.player_id))
    }

    /// Whether `get_abilities` includes this ability. For an id that the rules lack, it logs an error
    /// and returns false.
    #[func]
    fn has_ability(&self, id: GString) -> bool {
        abilities::has_ability(self, AbilityHolder::Player(self.player_id), &id)
    }

    /// Each of its abilities as `{id, source, turns_left, cooldown}`, oldest first. `source` is
    /// `"player"`, `turns_left` is 0 if it has no duration, and `cooldown` is 0.
    #[func]
    fn get_ability_statuses(&self) -> Array<VarDictionary> {
        abilities::list_statuses(self, AbilityHolder::Player(self.player_id))
    }

    /// Sets this player's posture toward another player's civilians: a `GdCombat.POSTURE_*`, where
    /// `POSTURE_DEFAULT` clears it. A unit's own override takes precedence.
    #[func]
    fn set_civilian_posture(&self, other_player_id: i64, posture: i64) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::SetCivilianPosture {
                player_id: self.player_id,
                other_player_id: parse_player_id("other_player_id", other_player_id)?,
                posture: parse_posture(posture)?,
            })
        })
    }

    /// The posture set toward another player, or `GdCombat.POSTURE_DEFAULT` if there is none.
    #[func]
    fn get_civilian_posture(&self, other_player_id: i64) -> i64 {
        self.run_query("get_civilian_posture", |_| {
            let other = parse_player_id("other_player_id", other_player_id)?;
            Ok(self.read_player(|player| player.get_posture_toward(other) as i64))
        })
    }
}

impl GdPlayer {
    pub fn get_or_create(shared: &Arc<SharedGame>, id: PlayerId) -> Gd<Self> {
        shared.get_or_create_handle(HandleKey::Player(id), |base, registration| {
            Self::new(base, registration, id)
        })
    }

    fn read_player<T: Default>(&self, read: impl FnOnce(&Player) -> T) -> T {
        self.read_view(|view| {
            view.get_player(self.player_id)
                .map(read)
                .unwrap_or_default()
        })
    }

    fn get_personality_id(&self) -> GString {
        self.read_view(|view| {
            let id = |index| view.get_rules().personalities.get_id(index).as_str().into();
            self.read_player(|player| player.personality)
                .map(id)
                .unwrap_or_default()
        })
    }

    fn create_empty_edit(&self) -> PlayerEdit {
        PlayerEdit {
            player_id: self.player_id,
            ..PlayerEdit::default()
        }
    }
}
