extends Node
## The assertions of [SpoilsTest]. A failed one is noted and the test goes on.

var failures: Array[String] = []
var assertion_count := 0


func assert_true(got, note := "") -> void:
	assert_eq(got, true, note)


func assert_false(got, note := "") -> void:
	assert_eq(got, false, note)


func assert_eq(got, expected, note := "") -> void:
	_check(_equal(got, expected), got, "to equal", expected, note)


func assert_ne(got, other, note := "") -> void:
	_check(not _equal(got, other), got, "to differ from", other, note)


func assert_almost_eq(got: float, expected: float, margin := 1e-6, note := "") -> void:
	_check(absf(got - expected) <= margin, got, "to be within %s of" % margin, expected, note)


func assert_null(got, note := "") -> void:
	_check(got == null, got, "to be", null, note)


func assert_not_null(got, note := "") -> void:
	_check(got != null, got, "not to be", null, note)


func assert_gt(got, bound, note := "") -> void:
	_check(got > bound, got, "to be over", bound, note)


func assert_gte(got, bound, note := "") -> void:
	_check(got >= bound, got, "to be at least", bound, note)


func assert_lt(got, bound, note := "") -> void:
	_check(got < bound, got, "to be under", bound, note)


func assert_lte(got, bound, note := "") -> void:
	_check(got <= bound, got, "to be at most", bound, note)


func assert_between(got, low, high, note := "") -> void:
	_check(low <= got and got <= high, got, "to be in the range", [low, high], note)


## For an element of an array, a key of a dictionary or a part of a string.
func assert_has(whole, part, note := "") -> void:
	_check(part in whole, whole, "to have", part, note)


func assert_does_not_have(whole, part, note := "") -> void:
	_check(part not in whole, whole, "not to have", part, note)


func assert_string_contains(text: String, part: String, note := "") -> void:
	assert_has(text, part, note)


func fail_test(reason: String) -> void:
	for frame in get_stack():
		if "/tests/runner/" not in frame.source:
			reason += "\n  at %s:%d" % [frame.source, frame.line]
	failures.append(reason)


func _check(holds: bool, got, relation: String, other, note: String) -> void:
	assertion_count += 1
	if not holds:
		var reason := "expected %s %s %s" % [_show(got), relation, _show(other)]
		fail_test(note + ": " + reason if note else reason)


## Comparing unrelated types with [code]==[/code] is a script error, not [code]false[/code].
func _equal(a, b) -> bool:
	return _family(a) == _family(b) and a == b


func _family(value) -> int:
	var kin := {TYPE_INT: TYPE_FLOAT, TYPE_STRING_NAME: TYPE_STRING, TYPE_NIL: TYPE_OBJECT}
	return kin.get(typeof(value), typeof(value))


func _show(value) -> String:
	return '"%s"' % value if value is String else str(value)
