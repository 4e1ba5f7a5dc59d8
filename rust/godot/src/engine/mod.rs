//! Adapters for the engine's services.

#[cfg(feature = "editor-docs")]
pub mod editor_docs;
pub mod files;
pub mod first_import;
pub mod seed;
pub mod tile_map;
pub mod translation;
