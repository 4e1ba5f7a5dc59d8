//! A path into a JSON value.

use std::fmt;

use serde_path_to_error::{Path, Segment as PathSegment};

use super::messages::truncate_text;
use crate::Name;

/// A path into a JSON value. It prints as `units[3].type`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field(pub(super) Vec<Segment>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Segment {
    Key(Name),
    Index(usize),
}

impl Field {
    /// Creates the path of `key` in the root object.
    pub fn new(key: &str) -> Self {
        Self::default().with_key(key)
    }

    /// Returns this path with the object key `key` appended.
    pub fn with_key(&self, key: &str) -> Self {
        self.with_segment(Segment::Key(key.into()))
    }

    /// Returns this path with the array index `index` appended.
    pub fn with_index(&self, index: usize) -> Self {
        self.with_segment(Segment::Index(index))
    }

    /// Returns the rest of this path if it starts with `prefix`.
    pub(crate) fn strip_prefix(&self, prefix: &Self) -> Option<Self> {
        Some(Self(self.0.strip_prefix(prefix.0.as_slice())?.to_vec()))
    }

    fn with_segment(&self, segment: Segment) -> Self {
        Self([self.0.as_slice(), &[segment]].concat())
    }
}

impl From<&Path> for Field {
    fn from(path: &Path) -> Self {
        let segments = path.iter().filter_map(|segment| match segment {
            PathSegment::Seq { index } => Some(Segment::Index(*index)),
            PathSegment::Map { key } | PathSegment::Enum { variant: key } => {
                Some(Segment::Key(key.into()))
            }
            PathSegment::Unknown => None,
        });
        Self(segments.collect())
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, segment)| {
            let dot = if depth == 0 { "" } else { "." };
            match segment {
                Segment::Index(index) => write!(f, "[{index}]"),
                Segment::Key(key) if key.is_empty() || key.contains(char::is_control) => {
                    write!(f, "{dot}{:?}", truncate_text(key, 64))
                }
                Segment::Key(key) => write!(f, "{dot}{}", truncate_text(key, 64)),
            }
        })
    }
}
