//! The integration tests, as one binary so that they link once.

mod ai_turns;
mod board_combat;
mod board_turns;
mod capture;
mod chronicle;
mod chronicle_properties;
mod fight;
mod fleet_battles;
mod fleet_reports;
mod generated;
mod manual;
mod map;
mod map_search;
mod observation;
mod properties;
mod random_commands;
mod ransom;
mod replays;
mod rules;
mod save_faults;
mod saves;
mod scenarios;
mod schemas;
mod stage;
mod standing_orders;
mod translations;
