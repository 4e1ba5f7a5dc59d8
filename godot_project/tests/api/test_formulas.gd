extends "two_sides.gd"
## Compares the formula language with GDScript on seeded random expressions.

const EXPRESSION_COUNT := 2000
const STATS := {power = 7, armor = -3, luck = 0}
const NONZERO_OPERANDS := ["unit.power", "unit.armor", "unit.hp", "2", "-5", "0x1F", "0b11", "1_0"]
const OTHER_OPERANDS := ["unit.luck", "roll", "0", "1", "010"]
const HP := 12
const ROLL := 4

var rng := RandomNumberGenerator.new()


func test_random_expressions_evaluate_as_in_gdscript() -> void:
	rng.seed = 1
	var expressions: Array[String] = []
	for index in EXPRESSION_COUNT:
		expressions.append(generate_condition(2) if index % 4 == 0 else generate_integer(2))
	var values := evaluate_in_gdscript(expressions)
	var units: Dictionary = game.get_rules().units
	units.warrior.stats = STATS
	assert_ok(game.set_rules({units = units}))
	warrior.hp = HP
	var defender := game.spawn_unit("warrior", foe.id)
	for index in EXPRESSION_COUNT:
		# Damage is clamped, so the formula itself compares the full 64-bit value.
		var damage := "2 if (%s) == %d else 1" % [expressions[index], values[index]]
		var model := {type = "strikes", roll_min = ROLL, roll_max = ROLL, damage = damage}
		model.strike_count = "is_attacker"
		assert_ok(game.set_rules({combat_model = model}))
		var outcomes: Array = game.combat.preview(warrior.id, defender.id).outcomes
		assert_eq(outcomes[0].defender_hp, defender.hp - 2, damage)


## Compiles a script, because the [Expression] class has a different grammar.
func evaluate_in_gdscript(expressions: Array[String]) -> Array:
	var script := GDScript.new()
	var lines := ["static func get_values(unit: Dictionary, roll: int) -> Array:", "\treturn ["]
	for expression in expressions:
		lines.append("\t\tint(%s)," % expression)
	script.source_code = "\n".join(lines) + "\n\t]\n"
	assert_eq(script.reload(), OK)
	return script.get_values(STATS.merged({hp = HP}), ROLL)


func sample_item(items: Array) -> String:
	return items[rng.randi_range(0, items.size() - 1)]


## GDScript has no arithmetic on booleans, so integers and conditions are generated separately.
func generate_integer(depth: int) -> String:
	if depth == 0 or rng.randf() < 0.7:
		return generate_arithmetic(depth)
	var condition := (
		generate_condition(depth - 1) if rng.randf() < 0.8 else generate_integer(depth - 1)
	)
	return "%s if %s else %s" % [generate_arithmetic(depth - 1), condition, generate_integer(depth)]


func generate_condition(depth: int) -> String:
	var text := sample_item(["", "", "not ", "!", "not not "]) + generate_comparison(depth)
	if rng.randf() < 0.5:
		text += sample_item([" and ", " or ", " && ", " || "]) + generate_condition(depth)
	return text


func generate_comparison(depth: int) -> String:
	match rng.randi_range(0, 7):
		0:
			return sample_item(["true", "false"])
		1:
			return generate_arithmetic(depth)
		2 when depth > 0:
			return "(%s)" % generate_condition(depth - 1)
	var operator := sample_item([" < ", " <= ", " > ", " >= ", " == ", " != "])
	var suffix := sample_item(["", "", "", " == false", " != true", " == (roll > 2)"])
	return generate_arithmetic(depth) + operator + generate_arithmetic(0) + suffix


## Divisors are never 0, which is an error in GDScript.
func generate_arithmetic(depth: int) -> String:
	var text := generate_operand(depth)
	for _index in rng.randi_range(0, 3):
		var operator := sample_item(["+", "-", "*", "/", "%"])
		text += sample_item(["", " "]) + operator + sample_item(["", " "])
		if operator not in ["/", "%"]:
			text += generate_operand(depth)
		elif depth > 0 and rng.randf() < 0.2:
			text += "(abs(%s) + 1)" % generate_integer(depth - 1)
		else:
			text += sample_item(NONZERO_OPERANDS)
	return text


func generate_operand(depth: int) -> String:
	# Godot 4.6 fails to read `+0x1F` and `+0b11`, so a space follows the plus sign.
	var prefix := sample_item(["", "", "", "", "-", "+ ", "- -"])
	if depth == 0 or rng.randf() < 0.5:
		return prefix + sample_item(NONZERO_OPERANDS + OTHER_OPERANDS)
	var names_by_argument_count := {
		1: ["", "", "abs", "absi"],
		2: ["min", "max", "mini", "maxi"],
		3: ["min", "max", "clamp", "clampi"],
	}
	var arguments := []
	for _index in rng.randi_range(1, 3):
		arguments.append(generate_integer(depth - 1))
	var function_name := sample_item(names_by_argument_count[arguments.size()])
	return "%s%s(%s)" % [prefix, function_name, ", ".join(arguments)]
