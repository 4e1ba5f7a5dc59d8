//! Validates the stats that a single unit or city overrides.

use smol_str::StrExt;
use strum::VariantNames;

use crate::json::find_closest;
use crate::refusal::require;
use crate::rules::{BuiltInStat, MAX_CUSTOM_STAT, StatOverrides};
use crate::types::check_range;
use crate::{Name, Refusal, Rules};

impl Rules {
    /// Iterates over the names of the built-in stats, then of the custom stats.
    pub fn iter_stat_names(&self) -> impl Iterator<Item = &str> {
        let custom_names = self.get_custom_stat_names().iter().map(Name::as_str);
        BuiltInStat::VARIANTS.iter().copied().chain(custom_names)
    }

    /// Returns the lowercase name of a known stat.
    pub fn resolve_stat_name(&self, name: &str) -> Result<Name, Refusal> {
        let lowercase = name.to_lowercase_smolstr();
        require!(
            self.has_stat(&lowercase),
            Refusal::UnknownType {
                what: "stat",
                id: name.into(),
                closest: find_closest(name, self.iter_stat_names()).map(Name::from),
                known: Vec::from_iter(self.iter_stat_names()).join(", ").into(),
            }
        );
        Ok(lowercase)
    }

    pub(crate) fn has_stat(&self, lowercase_name: &str) -> bool {
        BuiltInStat::VARIANTS.contains(&lowercase_name)
            || self.get_custom_stat_names().contains(lowercase_name)
    }

    /// Validates the stats of one unit, and returns them by lowercase name.
    pub(crate) fn resolve_overrides(
        &self,
        stats: &StatOverrides,
    ) -> Result<StatOverrides, Refusal> {
        let resolve_override = |(name, &value): (&Name, &i32)| {
            let name = self.resolve_stat_name(name)?;
            self.check_override(&name, value, false)
                .map(|()| (name, value))
        };
        stats.iter().map(resolve_override).collect()
    }

    /// Checks that a unit or city may have `value` for the known stat `name`.
    pub(crate) fn check_override(
        &self,
        name: &str,
        value: i32,
        is_city: bool,
    ) -> Result<(), Refusal> {
        use BuiltInStat::{Attack, Defense, Income, MaxHp};
        match name.parse::<BuiltInStat>() {
            Ok(stat) => {
                require!(
                    !is_city || matches!(stat, Attack | Defense | MaxHp | Income),
                    Refusal::bad_value(
                        "stat",
                        format!(
                            "attack, defense, max_hp, income or a custom stat for a city, got {name}"
                        )
                    )
                );
                check_range(stat.get_name(), value, stat.get_valid_range())?
            }
            Err(_) => check_range("value", value, -MAX_CUSTOM_STAT..=MAX_CUSTOM_STAT).map_err(
                |error| {
                    Refusal::bad_value(
                        error.field,
                        format!("{} for the stat {name:?}", error.expected),
                    )
                },
            )?,
        };
        Ok(())
    }
}
