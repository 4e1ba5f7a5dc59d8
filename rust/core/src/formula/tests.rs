use super::*;

/// Compiles `text` with the variables `a`, `b` and `c`, as indexes 0 to 2.
fn compile_text(text: &str) -> Result<Formula<usize>, FormulaError> {
    Formula::compile(text, |reference| {
        let index = ["a", "b", "c"]
            .iter()
            .position(|name| reference.path == [*name]);
        index.ok_or_else(|| "unknown name".into())
    })
}

#[test]
fn evaluation_and_every_partial_binding_give_the_expected_value() {
    const VALUES: [i64; 3] = [7, -2, 0];
    for (text, expected) in [
        ("1 + a * 3 - b", 24),
        ("a - 2 - 1", 4),
        ("a / b * b", 6),
        ("-a % 4", -3),
        ("- -a + +b", 5),
        ("a / c + a % c", 0),
        ("a > b == 1", 1),
        ("a >= 7 && b <= -2 && a != b && b < c", 1),
        ("not a == 3", 1),
        ("1 + !c - 1", 1),
        ("a or b and c", 1),
        ("(a || b) and c", 0),
        ("1 + a if c else b - 1", -3),
        ("1 if a else 2 if c else 3", 1),
        ("a * 2 if b if c else a else b * 2", 14),
        ("min(a, 3, b, c) + max(b, c, a,)", 5),
        ("mini(a, b) * maxi(a, b) + abs(b) + absi(a)", -5),
        ("clamp(a, b, c) + clampi(b, c, a)", 0),
        ("clamp(c, a, 3)", 3),
        ("clampi(c, a, 3)", 7),
        ("0xfF + 0b11 + 1_000 + 010 + true + false", 1269),
        ("9223372036854775807 + a", i64::MAX),
        ("-9223372036854775808 * a", i64::MIN),
        ("-9223372036854775808 / (b + 1)", i64::MAX),
        ("-9223372036854775808 % (b + 1)", 0),
        ("abs(-9223372036854775808 + c)", i64::MAX),
    ] {
        let formula = compile_text(text).unwrap();
        for bound_mask in 0..8 {
            let bound = formula.bind_variables(|&index| match bound_mask >> index & 1 {
                1 => Binding::Constant(VALUES[index]),
                _ => Binding::Variable(index),
            });
            assert_eq!(bound.evaluate(|&index| VALUES[index]), expected, "{text}");
            assert!(bound_mask < 7 || bound.get_constant() == Some(expected));
        }
    }
}

#[test]
fn folding_removes_variables_that_cannot_affect_the_result() {
    let formula = compile_text("a if 0 or (b and 0) else c + 0 * b").unwrap();
    assert_eq!(formula.iter_variables().collect::<Vec<_>>(), [&2]);
}

#[test]
fn resolver_receives_path_and_argument() {
    let mut references = Vec::new();
    let text = "unit.terrain.has_tag('é') + f(\"it's\") + turn";
    Formula::compile(text, |reference| {
        references.push(format!(
            "{} {:?}",
            reference.path.join("/"),
            reference.argument
        ));
        Ok(())
    })
    .unwrap();
    let expected = [
        "unit/terrain/has_tag Some(\"é\")",
        "f Some(\"it's\")",
        "turn None",
    ];
    assert_eq!(references, expected);
}

#[test]
fn errors_name_column_and_cause() {
    for (text, column, cause) in [
        ("", 1, "got the end of the formula"),
        ("a('é') + 1 if 0 else d", 22, "unknown name"),
        ("a * 1.25", 5, "write `x * 1.25` as `x * 125 / 100`"),
        ("a * .5", 5, "`x * 5 / 10`"),
        ("3.0", 1, "write `3`"),
        ("1e-3", 1, "integers only"),
        ("2a", 1, "invalid number `2a`"),
        ("a = 1", 3, "use `==`"),
        ("a ** 2", 3, "`**` is not supported"),
        ("clmap(a, 1, 2)", 1, "did you mean \"clamp\"?"),
        ("sqrt(a)", 1, "unknown function \"sqrt\""),
        ("1 + min(a)", 5, "`min` takes at least 2 arguments, got 1"),
        ("maxi(a, b, c)", 1, "`maxi` takes 2 arguments, got 3"),
        ("abs()", 1, "`abs` takes 1 argument, got 0"),
        ("min(a b)", 7, "expected `,` or `)`, got `b`"),
        ("(a", 3, "expected `)`"),
        ("a if b", 7, "expected `else`"),
        ("a b", 3, "expected an operator, got `b`"),
        ("a.b(c)", 5, "expected a quoted string"),
        ("a.b('c)", 5, "no closing `'`"),
        ("a × b", 3, "unexpected character \"×\""),
        ("9223372036854775808", 1, "at most 9223372036854775807"),
    ] {
        let error = compile_text(text).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
        assert_eq!(error.column, column, "{text}: {error}");
    }
}

#[test]
fn length_and_depth_are_limited() {
    let chain = format!("{}a ", "a+".repeat(1999));
    assert_eq!(compile_text(&chain).unwrap().evaluate(|_| 1), 2000);
    let error = compile_text(&format!("{chain} ")).unwrap_err();
    assert!(error.message.contains("at most 4000 characters, got 4001"));

    for (opening, closing) in [
        ("(", ")"),
        ("-", ""),
        ("not ", ""),
        ("abs(", ")"),
        ("a if b else ", ""),
        ("a or a and a < a + a * (", ")"),
    ] {
        let compile_nested = |depth| {
            compile_text(&format!(
                "{}a{}",
                opening.repeat(depth),
                closing.repeat(depth)
            ))
        };
        assert_eq!(
            compile_nested(MAX_FORMULA_DEPTH).unwrap().evaluate(|_| 1),
            1
        );
        let error = compile_nested(MAX_FORMULA_DEPTH + 1).unwrap_err();
        assert_eq!(error.message, "nesting depth must be at most 64");
    }
}
