//! Set-up commands that give a single unit or city its own name, stats or data.

use std::collections::BTreeMap;

use serde_json::Value;

use super::dispatch::Plan;
use super::stat_limits::StatLimits;
use super::{Context, edit};
use crate::event::Event;
use crate::refusal::require;
use crate::state::war::{AbilityHolder, Details, MAX_DETAILS_BYTES};
use crate::types::check_text;
use crate::view::View;
use crate::{Id, Name, Refusal};

pub(crate) struct StatChange {
    id: Id,
    stat: Name,
    details: Details,
}

pub(super) fn plan_stat_change(
    view: View,
    id: Id,
    stat: &str,
    value: Option<i32>,
) -> Result<Plan, Refusal> {
    view.get_owner_id(id)?;
    let mut details = view.find_details(id).cloned().unwrap_or_default();
    let stat = view.get_rules().resolve_stat_name(stat)?;
    match value {
        Some(value) => {
            view.get_rules()
                .check_override(&stat, value, view.find_city(id).is_some())?;
            details.stats.insert(stat.clone(), value)
        }
        None => details.stats.remove(&stat),
    };
    check_total_size(view, id, &details)?;
    Ok(Plan::SetStat(StatChange { id, stat, details }))
}

pub(super) fn apply_stat_change(
    context: &mut Context,
    StatChange { id, stat, details }: StatChange,
) {
    let view = context.get_view();
    let value = details.stats.get(&stat).copied();
    if view.find_details(id).and_then(|old| old.stats.get(&stat)) == value.as_ref() {
        return;
    }
    let (limits, city_before) = (
        StatLimits::from_holder(view, AbilityHolder::Unit(id)),
        view.find_city(id).cloned(),
    );
    let owner = view.get_owner_id(id).expect("a validated id exists");
    context.state.war.set_details(id, details);
    context.emit(Event::StatChanged {
        id,
        owner,
        stat,
        value,
    });

    if let Some(before) = city_before
        && *context.get_view().expect_city(id) != before
    {
        context.emit(edit::create_city_change(
            &before,
            context.get_view().expect_city(id),
        ));
    }
    limits.clamp_units(context);
}

/// Validates the details of a unit that is about to be spawned.
pub(super) fn create_unit_details(
    view: View,
    name: &Name,
    stats: &BTreeMap<Name, i32>,
    data: &Value,
) -> Result<Details, Refusal> {
    let details = Details {
        stats: view.get_rules().resolve_overrides(stats)?,
        ..Details::default()
    };
    edit_unit_details(view, Id::NONE, details, Some(name), Some(data))
}

/// Returns `details` with the given name and data.
pub(super) fn edit_unit_details(
    view: View,
    unit_id: Id,
    mut details: Details,
    name: Option<&Name>,
    data: Option<&Value>,
) -> Result<Details, Refusal> {
    if let Some(name) = name {
        check_text("name", name, 0)?;
        details.name = name.clone();
    }
    match data {
        None => {}
        Some(Value::Null) => details.data = Name::default(),
        Some(Value::Object(fields)) if fields.is_empty() => details.data = Name::default(),
        Some(data @ (Value::Object(_) | Value::String(_))) => {
            require!(
                crate::json::is_storable(data),
                Refusal::bad_value("data", "nested at most 32 levels deep")
            );
            details.data = data.to_string().into();
        }
        Some(_) => return Err(Refusal::bad_value("data", "an object")),
    }
    check_total_size(view, unit_id, &details)?;
    Ok(details)
}

/// Stores a unit's new name and data. Its stats must be unchanged.
pub(super) fn apply_unit_details(context: &mut Context, unit_id: Id, details: Details) {
    let war = &mut context.state.war;
    let (before, owner) = (
        war.details.get(unit_id).cloned().unwrap_or_default(),
        war.units[unit_id].owner,
    );
    let (is_renamed, has_new_data) = (before.name != details.name, before.data != details.data);
    war.set_details(unit_id, details);
    if is_renamed {
        context.emit(Event::UnitRenamed {
            unit_id,
            owner,
            unit_name: Name::default(),
        });
    }
    if has_new_data {
        context.emit(Event::UnitDataChanged { unit_id, owner });
    }
}

fn check_total_size(view: View, id: Id, details: &Details) -> Result<(), Refusal> {
    let byte_count = view.get_state().war.details.count_bytes_with(id, details);
    require!(
        byte_count <= MAX_DETAILS_BYTES,
        Refusal::LimitReached {
            what: "bytes of unit names, stats and data",
            limit: MAX_DETAILS_BYTES as u32
        }
    );
    Ok(())
}
