//! godot-rust registers the docs of a property such as `type` under its raw identifier, `r#type`, where
//! the editor does not find them.

const RAW_MEMBER: &str = "<member name=\"r#";

/// Registers the pages that have such a property again, with its real name.
pub fn fix_raw_property_names() {
    for page in godot::docs::__gather_xml_docs().filter(|page| page.contains(RAW_MEMBER)) {
        let page = page.replace(RAW_MEMBER, "<member name=\"");
        // SAFETY: this runs on the initialised editor's thread, which copies `page.len()` bytes.
        unsafe {
            let load = godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len);
            load(page.as_ptr().cast(), page.len() as i64);
        }
    }
}
