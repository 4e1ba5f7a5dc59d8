//! Constant folding.

use smallvec::SmallVec;

use super::instruction::{BinaryOperator, Instruction, Operation, TernaryOperator};
use super::{Formula, Program};

/// Collects instructions in postfix order, folding constants as they arrive.
pub(super) struct FormulaBuilder<V> {
    instructions: SmallVec<Instruction<V>, 16>,
    operands: SmallVec<Operand, 16>,
}

/// A complete subexpression that no operator has consumed yet.
#[derive(Clone, Copy)]
struct Operand {
    /// The index of its first instruction.
    start_index: usize,
    constant: Option<i64>,
}

impl<V> FormulaBuilder<V> {
    pub(super) fn new() -> Self {
        Self {
            instructions: SmallVec::new(),
            operands: SmallVec::new(),
        }
    }

    pub(super) fn push_variable(&mut self, variable: V) {
        let start_index = self.instructions.len();
        self.push_result(start_index, None, Instruction::Variable(variable));
    }

    pub(super) fn push_constant(&mut self, value: i64) {
        self.replace_with_constant(self.instructions.len(), value);
    }

    pub(super) fn push_operation(&mut self, operation: Operation) {
        match operation {
            Operation::Constant(value) => self.push_constant(value),
            Operation::Unary(operator) => {
                let operand = self.pop_operand();
                let constant = operand.constant.map(|value| operator.compute_result(value));
                self.fold_operation(operand.start_index, constant, operation);
            }
            Operation::Binary(operator) => self.push_binary(operator),
            Operation::BinaryWithConstant(operator, right) => {
                self.push_constant(right);
                self.push_binary(operator);
            }
            Operation::Ternary(operator) => self.push_ternary(operator),
        }
    }

    pub(super) fn build_formula(mut self) -> Formula<V> {
        Formula(match self.pop_operand().constant {
            Some(value) => Program::Constant(value),
            None => Program::Instructions(self.instructions.into_iter().collect()),
        })
    }

    fn push_binary(&mut self, operator: BinaryOperator) {
        let (right, left) = (self.pop_operand(), self.pop_operand());
        let constant = match (left.constant, right.constant) {
            (Some(left), Some(right)) => Some(operator.compute_result(left, right)),
            (left, right) => left
                .or(right)
                .and_then(|operand| operator.get_absorbed_result(operand)),
        };
        let operation = match right.constant {
            Some(value) => {
                self.instructions.truncate(right.start_index);
                Operation::BinaryWithConstant(operator, value)
            }
            None => Operation::Binary(operator),
        };
        self.fold_operation(left.start_index, constant, operation);
    }

    fn push_ternary(&mut self, operator: TernaryOperator) {
        let (third, second, first) = (self.pop_operand(), self.pop_operand(), self.pop_operand());
        let start_index = first.start_index;
        match (operator, first.constant, second.constant, third.constant) {
            (_, Some(first), Some(second), Some(third)) => {
                let value = operator.compute_result(first, second, third);
                self.replace_with_constant(start_index, value);
            }
            (TernaryOperator::Conditional, _, Some(0), constant) => {
                self.instructions.drain(start_index..third.start_index);
                self.operands.push(Operand {
                    start_index,
                    constant,
                });
            }
            (TernaryOperator::Conditional, _, Some(_), _) => {
                self.instructions.truncate(second.start_index);
                self.operands.push(first);
            }
            _ => self.fold_operation(start_index, None, Operation::Ternary(operator)),
        }
    }

    /// Completes the subexpression at `start_index` with `operation`, or replaces it with
    /// `constant`.
    fn fold_operation(&mut self, start_index: usize, constant: Option<i64>, operation: Operation) {
        match constant {
            Some(value) => self.replace_with_constant(start_index, value),
            None => self.push_result(start_index, None, Instruction::Operation(operation)),
        }
    }

    fn replace_with_constant(&mut self, start_index: usize, value: i64) {
        self.instructions.truncate(start_index);
        let instruction = Instruction::Operation(Operation::Constant(value));
        self.push_result(start_index, Some(value), instruction);
    }

    fn push_result(&mut self, start_index: usize, constant: Option<i64>, last: Instruction<V>) {
        self.instructions.push(last);
        self.operands.push(Operand {
            start_index,
            constant,
        });
    }

    fn pop_operand(&mut self) -> Operand {
        self.operands
            .pop()
            .expect("an operator follows its operands")
    }
}
