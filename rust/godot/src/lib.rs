//! The GDExtension: converts values and emits signals. Every rule is in the `spoils` crate.
//!
//! The layers are `convert`, `engine`, `runtime` and `classes`. Each imports only earlier ones.

mod classes;
mod convert;
mod engine;
mod runtime;

use godot::prelude::*;

struct Spoils;

#[gdextension]
unsafe impl ExtensionLibrary for Spoils {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Editor {
            #[cfg(feature = "editor-docs")]
            engine::editor_docs::fix_raw_property_names();
            engine::first_import::prevent_exit_crash();
        }
        if stage == InitStage::MainLoop {
            engine::translation::load_translations();
        }
    }

    fn on_main_loop_frame() {
        runtime::frame_queue::finish_frame();
    }

    fn on_stage_deinit(stage: InitStage) {
        runtime::frame_queue::release_objects();
        if stage == InitStage::Scene {
            engine::translation::unload_translations();
            convert::release_names();
        }
    }
}
