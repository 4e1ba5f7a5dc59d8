//! Generates `GdGame`'s event signals and their docs from the core's `Event` enum.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use heck::ToSnakeCase;
use syn::{Attribute, Data, DeriveInput, Expr, Fields, Lit, Type};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const EVENT_DIRECTORY: &str = "../core/src/event";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={EVENT_DIRECTORY}");
    let mut source = String::new();
    for entry in fs::read_dir(EVENT_DIRECTORY)? {
        source += &fs::read_to_string(entry?.path())?;
    }
    let Data::Enum(event) = parse_type(&source, "enum Event")? else {
        unreachable!("the definition starts with `enum`");
    };
    let mut signals = String::new();
    for variant in &event.variants {
        let mut description = get_description(&variant.attrs);
        let keys = list_keys(&source, &variant.fields)?;
        if !keys.is_empty() {
            write!(description, " Keys: {}.", keys.join(", "))?;
        }
        let name = variant.ident.to_string().to_snake_case();
        writeln!(
            signals,
            "#[doc = {description:?}] {name}(event: VarDictionary);"
        )?;
    }
    let code = format!(
        "macro_rules! declare_class_with_event_signals {{
            ($($class:tt)*) => {{ declare_class! {{ $($class)* signals {{ {signals} }} }} }};
        }}"
    );
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("event_signals.rs"),
        code,
    )?)
}

/// Parses the top-level definition in `source` that starts with `header`, such as `enum Event`.
fn parse_type(source: &str, header: &str) -> Result<Data> {
    let (body, _) = source
        .split_once(&format!("pub {header} {{"))
        .and_then(|(_, remainder)| remainder.split_once("\n}"))
        .ok_or_else(|| format!("`pub {header}` is not defined in {EVENT_DIRECTORY}"))?;
    Ok(syn::parse_str::<DeriveInput>(&format!("{header} {{{body}\n}}"))?.data)
}

fn get_description(attributes: &[Attribute]) -> String {
    let get_line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(expression) => match &expression.lit {
            Lit::Str(line) => Some(line.value()),
            _ => None,
        },
        _ => None,
    };
    let docs = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"));
    docs.filter_map(get_line).collect()
}

/// Returns a variant's field names. For a tuple variant, they are those of the struct in it.
fn list_keys(source: &str, fields: &Fields) -> Result<Vec<String>> {
    let mut keys = Vec::new();
    for field in fields {
        if let Some(name) = &field.ident {
            keys.push(format!("`{name}`"));
        } else if let Some(name) = get_innermost_type(&field.ty)
            && let Data::Struct(payload) = parse_type(source, &format!("struct {name}"))?
        {
            keys.extend(list_keys(source, &payload.fields)?);
        }
    }
    Ok(keys)
}

/// Returns `Combat` for both `Combat` and `Box<Combat>`.
fn get_innermost_type(field_type: &Type) -> Option<&syn::Ident> {
    let Type::Path(path) = field_type else {
        return None;
    };
    let segment = path.path.segments.last()?;
    match &segment.arguments {
        syn::PathArguments::AngleBracketed(generics) => match generics.args.first()? {
            syn::GenericArgument::Type(inner) => get_innermost_type(inner),
            _ => None,
        },
        _ => Some(&segment.ident),
    }
}
