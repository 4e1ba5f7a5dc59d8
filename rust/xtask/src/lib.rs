//! The project's commands. A library too, so that the end-to-end tests find Godot the same way.

pub mod addon;
pub mod bench;
pub mod files;
pub mod fuzz;
pub mod godot;
pub mod guide;
pub mod launch;
pub mod lint;
mod notices;
pub mod package;
pub mod paths;
pub mod process;
pub mod screenshots;
pub mod soak;
pub mod test;
pub mod tools;
