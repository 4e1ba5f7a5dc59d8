//! The logical structure of a formula, from which a description is generated.

use super::Formula;
use super::instruction::{BinaryOperator, Instruction, Operation, UnaryOperator};

/// It bounds the depth of a [`Condition`].
const MAX_INSTRUCTION_COUNT: usize = 64;

/// A formula that consists only of `and`, `or`, `not` and comparisons of variables and constants.
/// Each `not` has been applied to the comparisons under it.
pub(crate) enum Condition<'a, V> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Comparison(&'a V, Relation, Operand<'a, V>),
}

pub(crate) enum Operand<'a, V> {
    Constant(i64),
    Variable(&'a V),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relation {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

enum Node<'a, V> {
    Operand(Operand<'a, V>),
    Condition(Condition<'a, V>),
}

impl<V> Formula<V> {
    /// Returns `None` if the formula is constant, has arithmetic, or exceeds [`MAX_INSTRUCTION_COUNT`].
    pub(crate) fn to_condition(&self) -> Option<Condition<'_, V>> {
        if self.get_instruction_count() > MAX_INSTRUCTION_COUNT {
            return None;
        }
        let mut stack: Vec<Node<V>> = Vec::new();
        for instruction in self.get_instructions() {
            let node = match *instruction {
                Instruction::Variable(ref variable) => Node::Operand(Operand::Variable(variable)),
                Instruction::Operation(operation) => match operation {
                    Operation::Constant(value) => Node::Operand(Operand::Constant(value)),
                    Operation::Unary(UnaryOperator::Not) => {
                        Node::Condition(stack.pop()?.into_condition()?.into_negation())
                    }
                    Operation::Binary(operator) => {
                        let right = stack.pop()?;
                        combine_nodes(stack.pop()?, operator, right)?
                    }
                    Operation::BinaryWithConstant(operator, value) => combine_nodes(
                        stack.pop()?,
                        operator,
                        Node::Operand(Operand::Constant(value)),
                    )?,
                    Operation::Unary(_) | Operation::Ternary(_) => return None,
                },
            };
            stack.push(node);
        }
        stack.pop()?.into_condition()
    }
}

fn combine_nodes<'a, V>(
    left: Node<'a, V>,
    operator: BinaryOperator,
    right: Node<'a, V>,
) -> Option<Node<'a, V>> {
    let relation = match operator {
        BinaryOperator::And | BinaryOperator::Or => {
            let (is_and, mut terms) = (operator == BinaryOperator::And, Vec::new());
            for node in [left, right] {
                match (node.into_condition()?, is_and) {
                    (Condition::All(nested), true) | (Condition::Any(nested), false) => {
                        terms.extend(nested)
                    }
                    (term, _) => terms.push(term),
                }
            }
            return Some(Node::Condition(if is_and {
                Condition::All(terms)
            } else {
                Condition::Any(terms)
            }));
        }
        BinaryOperator::Less => Relation::Less,
        BinaryOperator::LessOrEqual => Relation::LessOrEqual,
        BinaryOperator::Greater => Relation::Greater,
        BinaryOperator::GreaterOrEqual => Relation::GreaterOrEqual,
        BinaryOperator::Equal => Relation::Equal,
        BinaryOperator::NotEqual => Relation::NotEqual,
        _ => return None,
    };
    match (left, right) {
        (Node::Operand(Operand::Variable(left)), Node::Operand(right)) => Some(Node::Condition(
            Condition::Comparison(left, relation, right),
        )),
        _ => None,
    }
}

impl<'a, V> Node<'a, V> {
    fn into_condition(self) -> Option<Condition<'a, V>> {
        match self {
            Self::Condition(condition) => Some(condition),
            Self::Operand(Operand::Variable(variable)) => Some(Condition::Comparison(
                variable,
                Relation::NotEqual,
                Operand::Constant(0),
            )),
            Self::Operand(Operand::Constant(_)) => None,
        }
    }
}

impl<V> Condition<'_, V> {
    fn into_negation(self) -> Self {
        let negate_terms = |terms: Vec<Self>| terms.into_iter().map(Self::into_negation).collect();
        match self {
            Self::All(terms) => Self::Any(negate_terms(terms)),
            Self::Any(terms) => Self::All(negate_terms(terms)),
            Self::Comparison(left, relation, right) => {
                Self::Comparison(left, relation.get_negation(), right)
            }
        }
    }
}

impl Relation {
    fn get_negation(self) -> Self {
        match self {
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
        }
    }
}
