//! The classes that scripts see, one module each. `access` and `declaration` are their shared code.

mod abilities;
mod access;
mod chronicle;
mod city;
mod combat;
mod combat_preview;
mod declaration;
mod fleet_combat;
mod game;
mod map_unit;
mod player;
mod ransom_queue;
mod result;
mod stats;
mod text;
