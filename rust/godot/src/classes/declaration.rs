//! Declares a Godot class whose properties are computed when they are read.

/// For each property godot-rust requires a placeholder field, an attribute and accessor functions.
/// This generates them from one line. It also generates `Self::new(fields)` and the class's primary
/// `#[godot_api]` block, so methods and constants go in `#[godot_api(secondary)]` blocks.
///
/// Doc comments become the editor's class reference. A setter submits the command after `=>`.
macro_rules! declare_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident { $($(#[$($field_attribute:tt)*])* $field:ident: $field_type:ty,)* }

        read_only($reader:ident) {
            $($(#[$($doc:tt)*])* $name:ident: $type:ty = $get:expr;)*
        }
        $(writable($writer:ident, $value:ident) {
            $($(#[$($w_doc:tt)*])* $w_name:ident: $w_type:ty = $w_get:expr => $set:expr;)*
        })?
        $(signals {
            $($(#[$($signal_doc:tt)*])* $signal:ident($($parameter:tt)*);)*
        })*
    ) => { pastey::paste! {
        #[derive(GodotClass)]
        $(#[$($class_attribute)*])*
        pub struct $class {
            $($(#[$($field_attribute)*])* $field: $field_type,)*
            $(
                $(#[$($doc)*])*
                #[var(get = [<get_ $name>], no_set)]
                $name: PhantomVar<$type>,
            )*
            $($(
                $(#[$($w_doc)*])*
                #[var(rename = [<$w_name>], get = [<get_ $w_name>], set = [<set_ $w_name>])]
                $w_name: PhantomVar<$w_type>,
            )*)?
        }

        #[godot_api(no_typed_signals)]
        impl $class {
            pub(crate) fn new($($field: $field_type),*) -> Self {
                Self {
                    $($field,)*
                    $($name: PhantomVar::default(),)*
                    $($($w_name: PhantomVar::default(),)*)?
                }
            }

            $(
                #[func]
                fn [<get_ $name>](&self) -> $type {
                    let $reader = self;
                    $get
                }
            )*
            $($(
                #[func]
                fn [<get_ $w_name>](&self) -> $w_type {
                    let $writer = self;
                    $w_get
                }

                #[func]
                fn [<set_ $w_name>](&self, $value: $w_type) {
                    let $writer = self;
                    $writer.write_property(stringify!([<$w_name>]), || Ok($set));
                }
            )*)?
            $($(
                $(#[$($signal_doc)*])*
                #[signal]
                fn $signal($($parameter)*);
            )*)*
        }
    }};
}
pub(crate) use declare_class;
