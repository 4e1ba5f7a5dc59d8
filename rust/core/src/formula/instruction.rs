//! The instructions of a stack machine, and their execution.

use smallvec::SmallVec;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Instruction<V> {
    /// Pushes the value of a variable.
    Variable(V),
    Operation(Operation),
}

/// Pops its operands, which were pushed in text order, and pushes its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Constant(i64),
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    /// A binary operator and its constant right operand.
    BinaryWithConstant(BinaryOperator, i64),
    Ternary(TernaryOperator),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UnaryOperator {
    Negate,
    Not,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TernaryOperator {
    /// `first if second else third`.
    Conditional,
    /// GDScript's `clamp`, which returns the maximum if the bounds are reversed.
    Clamp,
    /// GDScript's `clampi`, which returns the minimum for any value below it.
    ClampInteger,
}

impl UnaryOperator {
    #[inline]
    pub(super) fn compute_result(self, operand: i64) -> i64 {
        match self {
            Self::Negate => operand.saturating_neg(),
            Self::Not => i64::from(operand == 0),
            Self::Abs => operand.saturating_abs(),
        }
    }
}

impl BinaryOperator {
    #[inline]
    pub(super) fn compute_result(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::Less => i64::from(left < right),
            Self::LessOrEqual => i64::from(left <= right),
            Self::Greater => i64::from(left > right),
            Self::GreaterOrEqual => i64::from(left >= right),
            Self::Equal => i64::from(left == right),
            Self::NotEqual => i64::from(left != right),
            Self::And => i64::from(left != 0 && right != 0),
            Self::Or => i64::from(left != 0 || right != 0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }

    /// Returns the result if `operand`, on either side, determines it alone.
    pub(super) fn get_absorbed_result(self, operand: i64) -> Option<i64> {
        match (self, operand) {
            (Self::And | Self::Multiply, 0) => Some(0),
            (Self::Or, _) if operand != 0 => Some(1),
            _ => None,
        }
    }
}

impl TernaryOperator {
    #[inline]
    pub(super) fn compute_result(self, first: i64, second: i64, third: i64) -> i64 {
        match self {
            Self::Conditional if second != 0 => first,
            Self::Conditional => third,
            Self::ClampInteger if first < second => second,
            Self::Clamp | Self::ClampInteger => first.max(second).min(third),
        }
    }
}

/// Returns the value of the expression that `instructions` encode in postfix order.
pub(super) fn execute_instructions<V>(
    instructions: &[Instruction<V>],
    get_value: impl Fn(&V) -> i64,
) -> i64 {
    type Stack = SmallVec<i64, 16>;
    let pop_operand = |stack: &mut Stack| stack.pop().expect("an operator follows its operands");
    // The top of the stack is kept in a local, so most instructions access no memory.
    let (mut top, mut stack) = (0, Stack::new());
    for instruction in instructions {
        top = match *instruction {
            Instruction::Variable(ref variable) => {
                stack.push(top);
                get_value(variable)
            }
            Instruction::Operation(operation) => match operation {
                Operation::Constant(value) => {
                    stack.push(top);
                    value
                }
                Operation::Unary(operator) => operator.compute_result(top),
                Operation::Binary(operator) => {
                    operator.compute_result(pop_operand(&mut stack), top)
                }
                Operation::BinaryWithConstant(operator, right) => {
                    operator.compute_result(top, right)
                }
                Operation::Ternary(operator) => {
                    let second = pop_operand(&mut stack);
                    operator.compute_result(pop_operand(&mut stack), second, top)
                }
            },
        };
    }
    top
}
