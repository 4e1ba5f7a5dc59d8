//! The seed and the rules: setters and getters.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use serde::Serialize;
use spoils::json::{Problem, Problems};
use spoils::rules::{Catalog, RulesPatch};
use spoils::{Command, Rules};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{Options, from_variant, to_array, to_dictionary, to_signed_gold};
use crate::engine::files::EngineDirectory;

#[godot_api(secondary)]
impl GdGame {
    /// Reseeds the random number generator. The same rules, seed and commands give the same game on
    /// any platform.
    #[func]
    fn set_seed(&self, seed: i64) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::SetSeed {
                seed: seed.cast_unsigned(),
            })
        })
    }

    /// Loads the rules in a directory, under `res://`, `user://` or an absolute path. It may hold
    /// `combat_balance.json`, `combat_model.json`, `terrain.json`, `units/`, `abilities/` and
    /// `ai_personalities/`, the last three with subdirectories. Each of the last five replaces its
    /// whole category; the rest is built in.
    ///
    /// On any error nothing changes, and the result's `problems` lists every error. Its
    /// `skipped_files` lists the files that were not read.
    #[func]
    fn load_rules(&self, dir: String) -> Gd<GdResult> {
        let loaded = Rules::from_directory(&EngineDirectory(&dir));
        let mut result = self.run_command(|| {
            let rules = loaded
                .rules
                .map_err(|problems| set_default_file(problems, &dir))?;
            Ok(Command::ResetRules {
                rules: Some(Box::new(rules.to_patch())),
            })
        });
        result.bind_mut().set_skipped_files(loaded.skipped_files);
        result
    }

    /// Overlays `{combat_balance, combat_model, terrain, units, abilities, ai_personalities}` on the
    /// current rules. Each balance field replaces that field, and each other key replaces its whole
    /// category. To change one entry, edit what `get_rules` returns and pass it here.
    #[func]
    fn set_rules(&self, rules: AnyDictionary) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::SetRules {
                rules: parse_rules_patch(&rules.to_variant())?,
            })
        })
    }

    /// Restores the built-in rules, with `rules` overlaid on them as by `set_rules`. It is refused
    /// with `type_in_use` if the game uses a type or an ability that they lack.
    #[func]
    fn reset_rules(&self, #[opt(default = Options::none())] rules: Options) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::ResetRules {
                rules: Some(parse_rules_patch(&rules.to_variant())?),
            })
        })
    }

    /// A copy of the current rules, in the format that `set_rules` accepts.
    #[func]
    fn get_rules(&self) -> VarDictionary {
        self.read_view(|view| to_dictionary(&view.get_rules().to_patch()))
    }

    /// A unit type's fields as in its JSON file, your own `meta` included; `{}` if it is unknown.
    #[func]
    fn get_unit_type(&self, id: String) -> VarDictionary {
        self.read_view(|view| get_catalog_entry(&view.get_rules().units, &id))
    }

    /// A terrain's fields as in `terrain.json`, your own `meta` included; `{}` if it is unknown.
    #[func]
    fn get_terrain_type(&self, id: String) -> VarDictionary {
        self.read_view(|view| get_catalog_entry(&view.get_rules().terrain, &id))
    }

    /// An ability's fields as in its JSON file, your own `meta` included; `{}` if it is unknown.
    #[func]
    fn get_ability(&self, id: String) -> VarDictionary {
        self.read_view(|view| get_catalog_entry(&view.get_rules().abilities, &id))
    }

    /// An AI personality's fields as in its JSON file; `{}` if it is unknown.
    #[func]
    fn get_personality(&self, id: String) -> VarDictionary {
        self.read_view(|view| get_catalog_entry(&view.get_rules().personalities, &id))
    }

    /// The id of every unit type, sorted.
    #[func]
    fn get_unit_type_ids(&self) -> Array<GString> {
        self.read_view(|view| list_catalog_ids(&view.get_rules().units))
    }

    /// The id of every terrain, sorted.
    #[func]
    fn get_terrain_ids(&self) -> Array<GString> {
        self.read_view(|view| list_catalog_ids(&view.get_rules().terrain))
    }

    /// The id of every ability, sorted.
    #[func]
    fn get_ability_ids(&self) -> Array<GString> {
        self.read_view(|view| list_catalog_ids(&view.get_rules().abilities))
    }

    /// The id of every AI personality, sorted.
    #[func]
    fn get_personality_ids(&self) -> Array<GString> {
        self.read_view(|view| list_catalog_ids(&view.get_rules().personalities))
    }

    /// The gold that `recruit` charges for this type; -1 if it is unknown or cannot be recruited.
    /// The price is the same for every player, whatever its `GdPlayer.recruitable_types`.
    #[func]
    fn recruit_cost(&self, unit_type: String) -> i64 {
        self.read_view(|view| {
            let index = view.get_rules().units.find_index(&unit_type);
            index
                .and_then(|index| view.get_rules().get_recruit_cost(index))
                .map_or(-1, to_signed_gold)
        })
    }

    /// The ransom, in gold, for a captive of this type; -1 if it is unknown. For one unit, which
    /// may have its own `build_cost`, read `GdMapUnit.ransom_price`.
    #[func]
    fn ransom_price(&self, unit_type: String) -> i64 {
        self.read_view(|view| {
            let index = view.get_rules().units.find_index(&unit_type);
            index.map_or(-1, |index| {
                to_signed_gold(view.get_rules().get_ransom_price(index))
            })
        })
    }
}

/// Attributes the problems that belong to no single file to `directory`.
fn set_default_file(mut problems: Problems, directory: &str) -> Problems {
    for problem in &mut problems.0 {
        if problem.file.is_empty() {
            problem.file = directory.into();
        }
    }
    problems
}

fn parse_rules_patch(rules: &Variant) -> Result<Box<RulesPatch>, Problems> {
    from_variant(rules).map_err(|error| Problem::new(error.to_string()).into())
}

fn get_catalog_entry<T: Serialize>(catalog: &Catalog<T>, id: &str) -> VarDictionary {
    catalog
        .find_index(id)
        .map(|index| to_dictionary(&catalog[index]))
        .unwrap_or_default()
}

fn list_catalog_ids<T>(catalog: &Catalog<T>) -> Array<GString> {
    to_array(catalog.get_ids().iter().map(|id| id.as_str().into()))
}
