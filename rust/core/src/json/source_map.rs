//! Finds the line of a field in the syntax tree of a document.

use std::cmp::Ordering;

use jsonc_parser::ast::{Object, ObjectProp, Value as Node};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::field::{Field, Segment};
use super::names::{compare_names, is_same_name};
use super::{Problem, Problems, count_newlines};

/// The most bytes that are scanned to convert one offset to a line number.
const CHUNK_SIZE: usize = 4096;

type Root<'a> = Option<Node<'a>>;

self_cell::self_cell! {
    /// A text and its syntax tree, with each object's properties sorted by `compare_keys`.
    struct SyntaxTree {
        owner: String,
        #[covariant]
        dependent: Root,
    }

    impl {Debug}
}

#[derive(Debug)]
pub(super) struct SourceMap {
    tree: SyntaxTree,
    /// The line number at the start of each chunk of the text.
    chunk_lines: Vec<u32>,
}

impl SourceMap {
    /// Parses `text`, which must be within `MAX_DEPTH`.
    pub(super) fn new(text: String) -> Result<Self, ParseError> {
        let mut chunk_lines = vec![1];
        let mut line = 1;
        for chunk in text.as_bytes().chunks(CHUNK_SIZE) {
            line += count_newlines(chunk);
            chunk_lines.push(line);
        }
        let tree = SyntaxTree::try_new(text, |text| {
            let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default())?;
            let mut root = parsed.value;
            root.iter_mut().for_each(sort_properties);
            Ok(root)
        })?;
        Ok(Self { tree, chunk_lines })
    }

    /// Returns the line of `field` or, if it is absent, of its nearest ancestor.
    pub(super) fn find_line(&self, field: &Field) -> u32 {
        let Some(mut node) = self.tree.borrow_dependent().as_ref() else {
            return 0;
        };
        let mut offset = node.start();
        for segment in &field.0 {
            let child = match (node, segment) {
                (Node::Object(object), Segment::Key(key)) => find_property(object, key)
                    .map(|property| (&property.value, property.name.start())),
                (Node::Array(array), Segment::Index(index)) => array
                    .elements
                    .get(*index)
                    .map(|element| (element, element.start())),
                _ => None,
            };
            let Some(child) = child else { break };
            (node, offset) = child;
        }
        self.get_line_at(offset)
    }

    /// Returns a problem for each key that repeats an earlier key of the same object.
    pub(super) fn find_duplicate_keys(&self) -> Problems {
        let mut problems = Problems::default();
        if let Some(root) = self.tree.borrow_dependent() {
            self.add_duplicate_keys(root, &mut Field::default(), &mut problems);
        }
        problems
    }

    fn add_duplicate_keys(&self, node: &Node, path: &mut Field, problems: &mut Problems) {
        match node {
            Node::Object(object) => {
                let mut previous: Option<&ObjectProp> = None;
                for property in &object.properties {
                    let key = property.name.as_str();
                    path.0.push(Segment::Key(key.into()));
                    if let Some(first) = previous.filter(|first| first.name.as_str() == key) {
                        problems.add_problem(|| {
                            let first_line = self.get_line_at(first.name.start());
                            Problem::new(format!("duplicate key; it is also on line {first_line}"))
                                .with_field(path)
                                .with_line(self.get_line_at(property.name.start()))
                        });
                    }
                    self.add_duplicate_keys(&property.value, path, problems);
                    path.0.pop();
                    previous = Some(property);
                }
            }
            Node::Array(array) => {
                for (index, element) in array.elements.iter().enumerate() {
                    path.0.push(Segment::Index(index));
                    self.add_duplicate_keys(element, path, problems);
                    path.0.pop();
                }
            }
            _ => {}
        }
    }

    fn get_line_at(&self, offset: usize) -> u32 {
        let chunk_index = offset / CHUNK_SIZE;
        let preceding = &self.tree.borrow_owner().as_bytes()[chunk_index * CHUNK_SIZE..offset];
        self.chunk_lines[chunk_index] + count_newlines(preceding)
    }
}

/// Orders keys so that duplicates, and then the spellings of one name, are adjacent.
fn compare_keys(a: &str, b: &str) -> Ordering {
    compare_names(a, b).then_with(|| a.cmp(b))
}

fn sort_properties(node: &mut Node) {
    match node {
        Node::Object(Object { properties, .. }) => {
            properties.sort_by(|a, b| compare_keys(a.name.as_str(), b.name.as_str()));
            properties
                .iter_mut()
                .for_each(|property| sort_properties(&mut property.value));
        }
        Node::Array(array) => array.elements.iter_mut().for_each(sort_properties),
        _ => {}
    }
}

/// Returns the last property named exactly `key`, or else one with another spelling of `key`.
fn find_property<'a, 'b>(object: &'a Object<'b>, key: &str) -> Option<&'a ObjectProp<'b>> {
    let properties = &object.properties;
    let end =
        properties.partition_point(|property| compare_keys(property.name.as_str(), key).is_le());
    let mut neighbors = properties[end.saturating_sub(1)..].iter().take(2);
    neighbors.find(|property| is_same_name(property.name.as_str(), key))
}
