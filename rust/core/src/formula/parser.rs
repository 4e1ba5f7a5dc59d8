//! The grammar, with GDScript's precedence and associativity.

use winnow::combinator::{Infix, Postfix, Prefix, expression};
use winnow::error::ParserError;
use winnow::prelude::*;
use winnow::stream::{Stateful, Stream};

use super::instruction::{BinaryOperator, Instruction, Operation, TernaryOperator, UnaryOperator};
use super::tokens::{Token, TokenKind, describe_overflow, tokenize_formula};
use super::{FormulaError, MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH, Reference};
use crate::json::suggest_closest;

// Precedence levels, lowest first.
const CONDITIONAL: i64 = 0;
const OR: i64 = 1;
const AND: i64 = 2;
const NOT: i64 = 3;
const COMPARISON: i64 = 4;
const SUM: i64 = 5;
const PRODUCT: i64 = 6;
const SIGN: i64 = 7;

/// Each function's name and operation, and whether it accepts more than two arguments.
const FUNCTIONS: [(&str, Operation, bool); 8] = [
    ("min", Operation::Binary(BinaryOperator::Min), true),
    ("max", Operation::Binary(BinaryOperator::Max), true),
    ("clamp", Operation::Ternary(TernaryOperator::Clamp), false),
    ("abs", Operation::Unary(UnaryOperator::Abs), false),
    ("mini", Operation::Binary(BinaryOperator::Min), false),
    ("maxi", Operation::Binary(BinaryOperator::Max), false),
    (
        "clampi",
        Operation::Ternary(TernaryOperator::ClampInteger),
        false,
    ),
    ("absi", Operation::Unary(UnaryOperator::Abs), false),
];

/// An instruction whose variable is a name and the formula's text from the start of that name.
type ParsedInstruction<'a> = Instruction<(Reference<'a>, &'a str)>;

/// The tokens always end with [`TokenKind::End`], which is never consumed.
type Input<'t, 'a> = Stateful<&'t [Token<'a>], ParserState<'a>>;
type ParseResult<T = ()> = Result<T, ParseError>;

#[derive(Debug)]
struct ParserState<'a> {
    text: &'a str,
    depth: usize,
    instructions: Vec<ParsedInstruction<'a>>,
}

#[derive(Debug)]
enum ParseError {
    /// The parser does not apply at this token; another may.
    Backtrack,
    Fatal(FormulaError),
}

impl<I: Stream> ParserError<I> for ParseError {
    type Inner = Self;

    fn from_input(_: &I) -> Self {
        Self::Backtrack
    }

    fn is_backtrack(&self) -> bool {
        matches!(self, Self::Backtrack)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// Returns the instructions of `text` in postfix order.
pub(super) fn parse_formula(text: &str) -> Result<Vec<ParsedInstruction<'_>>, FormulaError> {
    let length = text.chars().count();
    if length > MAX_FORMULA_LENGTH {
        return Err(FormulaError {
            column: MAX_FORMULA_LENGTH + 1,
            message: format!(
                "formula length must be at most {MAX_FORMULA_LENGTH} characters, got {length}"
            ),
        });
    }
    let tokens = tokenize_formula(text)?;
    let mut input = Input {
        input: &tokens,
        state: ParserState {
            text,
            depth: 0,
            instructions: Vec::new(),
        },
    };
    match parse_expression(&mut input) {
        Ok(()) if peek_token(&input).kind == TokenKind::End => Ok(input.state.instructions),
        Err(ParseError::Fatal(error)) => Err(error),
        Ok(()) | Err(ParseError::Backtrack) => Err(describe_unexpected(&input, "an operator")),
    }
}

fn parse_expression(input: &mut Input) -> ParseResult {
    expression(parse_operand)
        .prefix(parse_prefix)
        .postfix(parse_conditional)
        .infix(parse_infix)
        .parse_next(input)
}

fn parse_nested_expression(input: &mut Input) -> ParseResult {
    increase_depth(input)?;
    parse_expression(input)?;
    input.state.depth -= 1;
    Ok(())
}

fn parse_operand(input: &mut Input) -> ParseResult {
    let token = peek_token(input);
    match token.kind {
        TokenKind::Integer(magnitude) => {
            let value = i64::try_from(magnitude)
                .map_err(|_| create_error(input, token, describe_overflow(token.text)))?;
            input.next_token();
            emit_operation(input, Operation::Constant(value))
        }
        TokenKind::Name => parse_name(input),
        // The magnitude of `i64::MIN` is valid only after a minus sign.
        _ if token.text == "-" && input[1].kind == TokenKind::Integer(i64::MIN.unsigned_abs()) => {
            input.next_slice(2);
            emit_operation(input, Operation::Constant(i64::MIN))
        }
        _ if consume_symbol(input, "(") => {
            parse_nested_expression(input)?;
            expect_symbol(input, ")")
        }
        _ => Err(ParseError::Backtrack),
    }
}

/// Parses a reference or a function call.
fn parse_name(input: &mut Input) -> ParseResult {
    let first = expect_token(input, TokenKind::Name, "a name")?;
    let mut path = vec![first.text];
    while consume_symbol(input, ".") {
        path.push(expect_token(input, TokenKind::Name, "a name")?.text);
    }
    let mut argument = None;
    if consume_symbol(input, "(") {
        if path.len() == 1 && peek_token(input).kind != TokenKind::String {
            return parse_call(input, first);
        }
        let string = expect_token(input, TokenKind::String, "a quoted string")?.text;
        argument = Some(&string[1..string.len() - 1]);
        consume_symbol(input, ",");
        expect_symbol(input, ")")?;
    }
    let variable = (Reference { path, argument }, first.remainder);
    input
        .state
        .instructions
        .push(Instruction::Variable(variable));
    Ok(())
}

/// Parses the arguments and the closing parenthesis of a call to the function `name`.
fn parse_call(input: &mut Input, name: Token) -> ParseResult {
    let function = FUNCTIONS.iter().find(|function| function.0 == name.text);
    let Some(&(_, operation, is_variadic)) = function else {
        let mut hint = suggest_closest(name.text, FUNCTIONS.map(|function| function.0));
        if hint.is_empty() {
            hint = "; the functions are min, max, clamp and abs".into();
        }
        let message = format!("unknown function {:?}{hint}", name.text);
        return Err(create_error(input, name, message));
    };
    let mut argument_count = 0;
    while !consume_symbol(input, ")") {
        parse_nested_expression(input)?;
        argument_count += 1;
        if is_variadic && argument_count > 2 {
            emit_operation(input, operation)?;
        }
        if !consume_symbol(input, ",") && peek_token(input).text != ")" {
            return Err(ParseError::Fatal(describe_unexpected(input, "`,` or `)`")));
        }
    }
    let (is_count_valid, expected) = match operation {
        _ if is_variadic => (argument_count >= 2, "at least 2 arguments"),
        Operation::Unary(_) => (argument_count == 1, "1 argument"),
        Operation::Ternary(_) => (argument_count == 3, "3 arguments"),
        _ => (argument_count == 2, "2 arguments"),
    };
    if !is_count_valid {
        let message = format!("`{}` takes {expected}, got {argument_count}", name.text);
        return Err(create_error(input, name, message));
    }
    emit_operation(input, operation)
}

/// Runs where [`parse_operand`] found no operand, so any other token is an error.
fn parse_prefix<'t, 'a>(
    input: &mut Input<'t, 'a>,
) -> ParseResult<Prefix<Input<'t, 'a>, (), ParseError>> {
    fn finish_prefix(input: &mut Input, operator: Option<UnaryOperator>) -> ParseResult {
        input.state.depth -= 1;
        operator.map_or(Ok(()), |operator| {
            emit_operation(input, Operation::Unary(operator))
        })
    }
    let prefix = match peek_token(input).text {
        "+" => Prefix(SIGN, |input, ()| finish_prefix(input, None)),
        "-" => Prefix(SIGN, |input, ()| {
            finish_prefix(input, Some(UnaryOperator::Negate))
        }),
        "not" | "!" => Prefix(NOT, |input, ()| {
            finish_prefix(input, Some(UnaryOperator::Not))
        }),
        _ => {
            let error = describe_unexpected(input, "a number, a name or `(`");
            return Err(ParseError::Fatal(error));
        }
    };
    input.next_token();
    increase_depth(input)?;
    Ok(prefix)
}

fn parse_infix<'t, 'a>(
    input: &mut Input<'t, 'a>,
) -> ParseResult<Infix<Input<'t, 'a>, (), ParseError>> {
    // `Infix` holds a function pointer, which cannot capture the operator.
    macro_rules! create_infix {
        ($precedence:ident, $operator:ident) => {
            Infix::Left($precedence, |input, (), ()| {
                emit_operation(input, Operation::Binary(BinaryOperator::$operator))
            })
        };
    }
    let infix = match peek_token(input).text {
        "or" | "||" => create_infix!(OR, Or),
        "and" | "&&" => create_infix!(AND, And),
        "<" => create_infix!(COMPARISON, Less),
        "<=" => create_infix!(COMPARISON, LessOrEqual),
        ">" => create_infix!(COMPARISON, Greater),
        ">=" => create_infix!(COMPARISON, GreaterOrEqual),
        "==" => create_infix!(COMPARISON, Equal),
        "!=" => create_infix!(COMPARISON, NotEqual),
        "+" => create_infix!(SUM, Add),
        "-" => create_infix!(SUM, Subtract),
        "*" => create_infix!(PRODUCT, Multiply),
        "/" => create_infix!(PRODUCT, Divide),
        "%" => create_infix!(PRODUCT, Remainder),
        _ => return Err(ParseError::Backtrack),
    };
    input.next_token();
    Ok(infix)
}

/// Parses `if condition else value` as a postfix operator.
fn parse_conditional<'t, 'a>(
    input: &mut Input<'t, 'a>,
) -> ParseResult<Postfix<Input<'t, 'a>, (), ParseError>> {
    if !consume_symbol(input, "if") {
        return Err(ParseError::Backtrack);
    }
    Ok(Postfix(CONDITIONAL, |input, ()| {
        parse_nested_expression(input)?;
        expect_symbol(input, "else")?;
        parse_nested_expression(input)?;
        emit_operation(input, Operation::Ternary(TernaryOperator::Conditional))
    }))
}

fn emit_operation(input: &mut Input, operation: Operation) -> ParseResult {
    input
        .state
        .instructions
        .push(Instruction::Operation(operation));
    Ok(())
}

fn increase_depth(input: &mut Input) -> ParseResult {
    input.state.depth += 1;
    if input.state.depth > MAX_FORMULA_DEPTH {
        let message = format!("nesting depth must be at most {MAX_FORMULA_DEPTH}");
        return Err(create_error(input, peek_token(input), message));
    }
    Ok(())
}

fn peek_token<'a>(input: &Input<'_, 'a>) -> Token<'a> {
    input[0]
}

/// Consumes the next token if it is `symbol`, and returns whether it was.
fn consume_symbol(input: &mut Input, symbol: &str) -> bool {
    peek_token(input).text == symbol && input.next_token().is_some()
}

fn expect_symbol(input: &mut Input, symbol: &str) -> ParseResult {
    if consume_symbol(input, symbol) {
        return Ok(());
    }
    let error = describe_unexpected(input, &format!("`{symbol}`"));
    Err(ParseError::Fatal(error))
}

fn expect_token<'a>(
    input: &mut Input<'_, 'a>,
    kind: TokenKind,
    description: &str,
) -> ParseResult<Token<'a>> {
    let token = peek_token(input);
    if token.kind != kind {
        return Err(ParseError::Fatal(describe_unexpected(input, description)));
    }
    input.next_token();
    Ok(token)
}

fn create_error(input: &Input, token: Token, message: String) -> ParseError {
    ParseError::Fatal(FormulaError::new(
        input.state.text,
        token.remainder,
        message,
    ))
}

fn describe_unexpected(input: &Input, expected: &str) -> FormulaError {
    let token = peek_token(input);
    let message = match token.kind {
        TokenKind::End => format!("expected {expected}, got the end of the formula"),
        _ => format!("expected {expected}, got `{}`", token.text),
    };
    FormulaError::new(input.state.text, token.remainder, message)
}
