//! Typed arrays, which GDScript needs for `var path: Array[Vector2i] = event.path`.

use std::any::type_name;

use godot::meta::Element;
use godot::prelude::*;

/// Returns a typed Array if all `items` are ints, cells or Dictionaries, otherwise an untyped one.
pub fn to_inferred_array(items: &[Variant], rust_type: &str) -> Variant {
    let element = match items.split_first() {
        None => infer_element_type(rust_type),
        Some((first, rest)) => {
            Some(first.get_type()).filter(|&first| rest.iter().all(|item| item.get_type() == first))
        }
    };
    match element {
        Some(VariantType::INT) => to_typed_array::<i64>(items).to_variant(),
        Some(VariantType::VECTOR2I) => to_typed_array::<Vector2i>(items).to_variant(),
        Some(VariantType::DICTIONARY) => to_typed_array::<VarDictionary>(items).to_variant(),
        _ => VarArray::from(items).to_variant(),
    }
}

/// The engine checks each item's type, which avoids converting it to a `T` and back.
pub fn to_typed_array<T: Element>(items: &[Variant]) -> Array<T> {
    let array = Array::new();
    array
        .to_variant()
        .call("assign", &[VarArray::from(items).to_variant()]);
    array
}

/// serde provides no element type for an empty sequence, so this reads it from `rust_type`.
fn infer_element_type(rust_type: &str) -> Option<VariantType> {
    let elements = [
        (type_name::<spoils::Id>(), VariantType::INT),
        (type_name::<spoils::PlayerId>(), VariantType::INT),
        (type_name::<spoils::Cell>(), VariantType::VECTOR2I),
        (
            type_name::<spoils::fleet::Battle>(),
            VariantType::DICTIONARY,
        ),
        (type_name::<spoils::Event>(), VariantType::DICTIONARY),
        (
            type_name::<spoils::event::CombatTrigger>(),
            VariantType::DICTIONARY,
        ),
        (
            type_name::<spoils::combat::Modifier>(),
            VariantType::DICTIONARY,
        ),
        (
            type_name::<spoils::combat::Strike>(),
            VariantType::DICTIONARY,
        ),
    ];
    let mut parts = rust_type.split(['<', '>', '[', ']', ';', ',', '&']);
    parts.find_map(|part| Some(elements.iter().find(|(name, _)| *name == part)?.1))
}
