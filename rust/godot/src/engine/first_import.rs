//! Avoids a crash of Godot 4.6's editor as it exits from the first import of a project.
//!
//! When the editor discovers an extension during a file scan, it reloads its class reference on a
//! worker thread, which ends by queuing a deferred call. If the editor quits before then, as
//! `--import` does, that call runs after the class reference is freed and dereferences null
//! (<https://github.com/godotengine/godot/issues/111048>).

use godot::classes::{EditorInterface, Engine};
use godot::prelude::*;

/// If a running editor has just loaded the extension, makes it finish reloading its class
/// reference within the current frame.
pub fn prevent_exit_crash() {
    let engine = Engine::singleton();
    if engine.is_editor_hint() && engine.get_main_loop().is_some() {
        // Deferred, because the editor starts the thread after it has initialized the extension.
        Callable::from_fn("join_documentation_thread", |_| join_documentation_thread())
            .call_deferred(&[]);
    }
}

/// No API joins the thread directly, but the inspector does when it looks up property tooltips.
fn join_documentation_thread() {
    if let Some(mut inspector) = EditorInterface::singleton().get_inspector() {
        let edited_object = inspector.get_edited_object();
        let temporary_resource = Resource::new_gd();
        inspector.edit(&temporary_resource);
        inspector.edit(edited_object.as_ref());
    }
}
