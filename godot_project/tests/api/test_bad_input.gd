extends "two_sides.gd"
## Bad arguments. The methods are found by reflection, so a new one is tested as it is added.

const CLASSES := ["GdGame", "GdCombat", "GdRansomQueue", "GdPlayer", "GdMapUnit", "GdCity"]
const INT_MAX := 9223372036854775807
const NOT_IDS := [-1, -INT_MAX - 1, (1 << 32) + 1, INT_MAX]
const STALE_IDS := [0, 99, (1 << 32) - 1]

var city: GdCity
var army: Array


func before_each() -> void:
	start(true)
	city = game.add_city("Forge", me.id, Vector2i(0, 3))
	game.set_rules({abilities = {mend = {action = {heal = 5}, promotion = {}}}})
	warrior.add_ability("mend")
	army = range(3).map(func(x): return game.spawn_unit("warrior", me.id, Vector2i(x, 5)).id)


func test_a_number_that_cannot_be_an_id_is_refused_by_name_and_never_wraps() -> void:
	var heard := listen()
	for place in _places(_is_id):
		for number in NOT_IDS:
			var answer = _call(place, number)
			if _has_code(answer):
				assert_refused(answer, "bad_value", place.name)
			else:
				expect_error(
					"%s.%s: `%s` must be an id" % [place.type, place.method.name, place.name]
				)
	assert_eq(heard, [])


func test_a_command_about_an_id_that_names_nothing_is_refused() -> void:
	var heard := listen()
	for place in _places(_is_id):
		for number in STALE_IDS:
			# An `owner_id` of 0 is valid here: it adds a neutral city.
			if place.method.name == "add_city" and number == 0:
				continue
			var answer = _call(place, number)
			if _has_code(answer):
				assert_true(answer.code.begins_with("unknown_"), "%s: %s" % [place.label, answer])
			elif place.method.name in ["spawn_unit", "add_city"]:
				expect_error("unknown_player")
	assert_eq(heard, [])


func test_a_number_that_is_no_constant_is_refused_by_name() -> void:
	var constant_counts := {posture = 5, grid = 8, layout = 6}
	for place in _places(func(argument): return argument.name in constant_counts):
		for number in [constant_counts[place.name]] + NOT_IDS:
			assert_refused(_call(place, number), "bad_value", place.name)


func test_no_value_of_the_right_type_breaks_a_method() -> void:
	var cycle := {}
	cycle.again = cycle
	var far := [Vector2i.MIN, Vector2i.MAX]
	var awkward := {
		TYPE_INT: NOT_IDS + STALE_IDS,
		TYPE_STRING: ["", " ", "[b]%s{name}", "ż".repeat(100_000)],
		TYPE_VECTOR2I: far + [Vector2i(far[0].x, far[1].y)],
		TYPE_RECT2I: [Rect2i(far[0], far[1]), Rect2i(far[1], far[1]), Rect2i(far[1], far[0])],
		TYPE_DICTIONARY: [{}, cycle, {type = NAN}, {self: self}, {1: 1, "1": 1}, {posture = []}],
		TYPE_ARRAY: [[], [null], [self], NOT_IDS, [cycle]],
	}
	for place in _places(func(argument): return argument.type in awkward):
		for value in awkward[place.argument.type]:
			before_each()
			_call(place, value)
			# A panic is logged under another name, and so fails the test.
			problem_log.take_one("%s.%s: " % [place.type, place.method.name])
	cycle.clear()


func test_a_value_of_the_wrong_type_is_an_error_that_names_the_method() -> void:
	var heard := listen()
	for place in _places(func(argument): return argument.type != TYPE_NIL):
		_call(place, Transform3D())
		assert_true(problem_log.take_one(place.method.name), place.label)
		problem_log.take_one(place.method.name)
	assert_eq(heard, [])


func test_bad_options_are_refused_by_name() -> void:
	var faults := [
		[{postur = 1}, "postur"],
		[{posture = 5}, "posture"],
		[{posture = "spare"}, "spare"],
		[{distance = -1}, "distance"],
		[{can_capture = "no"}, "can_capture"],
		[{attacker_modifiers = {"Rage": 1.5}}, "Rage"],
		[{attacker_modifiers = {"Rage": INF}}, "Rage"],
		[{defender_modifiers = [25]}, "defender_modifiers"],
	]
	for fault in faults:
		for method in ["preview", "attack", "resolve_defeat"]:
			var answer = game.combat.call(method, warrior.id, worker.id, fault[0])
			assert_refused(answer, "bad_command", fault[1])
	assert_refused(game.end_turn({ai = false}), "bad_command", "run_ai")


func test_a_bad_command_is_refused_by_name() -> void:
	var faults := [
		[{}, "type"],
		[{type = "dance"}, "dance"],
		[{type = "fortify"}, "unit_id"],
		[{type = "fortify", unit_id = 1, speed = 2}, "speed"],
		[{type = "fortify", unit_id = -1}, "unit_id"],
		[{type = "fortify", unit_id = (1 << 32) + 1}, "unit_id"],
		[{type = "fortify", unit_id = warrior}, "unit_id"],
		[{type = "move_unit", unit_id = 1, cell = Vector2(0.5, 1)}, "cell"],
	]
	for fault in faults:
		assert_refused(game.submit(fault[0]), "bad_command", fault[1])
		assert_refused(game.check(fault[0]), "bad_command", fault[1])
		assert_refused(game.submit_as(me.id, fault[0]), "bad_command", fault[1])


func _has_code(answer) -> bool:
	return (answer is Object or answer is Dictionary) and "code" in answer


func _is_id(argument: Dictionary) -> bool:
	return argument.type == TYPE_INT and argument.name.ends_with("_id")


## Every argument of every method that [param wanted] accepts. Methods that take a path are left
## out, since they would write files.
func _places(wanted: Callable) -> Array:
	var places := []
	for type in CLASSES:
		for method in ClassDB.class_get_method_list(type, true):
			if method.args.any(func(argument): return argument.name == "path"):
				continue
			for argument in method.args.filter(wanted):
				var place := {
					type = type, method = method, argument = argument, name = argument.name
				}
				place.label = "%s.%s(%s)" % [type, method.name, argument.name]
				if argument.name != "value":
					places.append(place)
	assert_gt(places.size(), 4)
	return places


## Calls the method with [param value] in that place, and with sound arguments in the others.
func _call(place: Dictionary, value) -> Variant:
	var subjects := [game, game.combat, game.ransom_queue, me, warrior, city]
	var arguments := []
	for argument in place.method.args:
		arguments.append(value if argument.name == place.name else _sound(argument))
	return subjects[CLASSES.find(place.type)].callv(place.method.name, arguments)


func _sound(argument: Dictionary) -> Variant:
	var by_name := {
		target_id = worker.id,
		other_player_id = foe.id,
		city_id = city.id,
		unit_ids = army,
		unit_type = "warrior",
		name = "Anvil",
		ability_id = "mend",
		id = "mend",
		command = {type = "undo"},
		goal = {type = "survive", turn = 9},
	}
	var fallback = 1 if argument.type == TYPE_INT else type_convert(null, argument.type)
	return by_name.get(argument.name, "" if argument.type == TYPE_STRING else fallback)
