//! Template declaration and placeholder substitution.

/// English text with `{named}` placeholders. The text is also the lookup key of its translations.
#[derive(Debug, PartialEq, Eq)]
pub struct Template {
    /// The text, or its singular form.
    pub text: &'static str,
    /// The plural form, for a template whose form depends on its `{count}` argument.
    pub plural: Option<&'static str>,
}

impl Template {
    /// Returns the English form for `count`.
    pub fn get_english(&self, count: u64) -> &'static str {
        self.plural.filter(|_| count != 1).unwrap_or(self.text)
    }
}

/// Declares templates as `NAME = "text";` or `NAME = "singular" | "plural";`, and lists them in
/// `ALL`, from which the `.pot` file is generated.
macro_rules! templates {
    ($($name:ident = $text:literal $(| $plural:literal)?;)*) => {
        $(pub(crate) static $name: $crate::text::Template = $crate::text::Template {
            text: $text,
            plural: $crate::text::templates!(@plural $($plural)?),
        };)*
        pub(crate) static ALL: &[&$crate::text::Template] = &[$(&$name),*];
    };
    (@plural) => { None };
    (@plural $plural:literal) => { Some($plural) };
}
pub(crate) use templates;

/// Appends `template` to `output`, calling `write_arg` for each `{name}` placeholder. If it
/// returns `None`, the placeholder is copied unchanged.
///
/// Substitution is single-pass, so braces in an argument are never interpreted.
pub fn fill_template(
    template: &str,
    output: &mut String,
    mut write_arg: impl FnMut(&str, &mut String) -> Option<()>,
) {
    let mut segments = template.split('{');
    output.extend(segments.next());
    for segment in segments {
        let suffix = segment
            .split_once('}')
            .and_then(|(name, suffix)| write_arg(name, output).map(|()| suffix));
        match suffix {
            Some(suffix) => output.push_str(suffix),
            None => output.extend(["{", segment]),
        }
    }
}
