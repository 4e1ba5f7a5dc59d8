//! Abilities, promotions and turn control.

mod actions;
mod chronicle;
mod descriptions;
mod durations;
mod effects;
mod fixture;
mod interactions;
mod load_errors;
mod mechanics;
mod observation;
mod odds;
mod persistence;
mod promotions;
mod triggers;
mod turn_control;
