extends "two_sides.gd"
## Each listener receives its own event, and connections behave as those of any Godot signal.


class ReferenceEmitter:
	extends RefCounted
	signal gold_changed(event: Dictionary)


class Listener:
	extends Node

	func append_type(event: Dictionary, calls: Array) -> void:
		calls.append(event.type)

	func take_no_arguments() -> void:
		pass


func test_listener_edits_do_not_reach_other_listeners_or_the_result() -> void:
	start(true)
	var received := []
	var edit_event := func(event: Dictionary, _index: int) -> void:
		received.append(event.duplicate(true))
		event.path.clear()
		event.erase("cell")
		assert_eq([event.path, event.has("cell")], [[], false])
	for emitted: Signal in [game.event_emitted, game.unit_moved]:
		emitted.connect(edit_event.bind(0))
		emitted.connect(func(event): edit_event.call(event, 1))
		emitted.connect(func(event): edit_event.call(event, 2), CONNECT_DEFERRED)
	var result := game.move_unit(warrior.id, Vector2i(1, 2))
	await wait_frames()
	assert_eq(result.events[0].path, [Vector2i(1, 1), Vector2i(1, 2)])
	assert_eq(received.size(), 6)
	for event in received:
		assert_eq(event, result.events[0])


func test_connection_flags_match_the_engine() -> void:
	var reference := ReferenceEmitter.new()
	var expected := await _record_calls(reference, func(_gold): reference.gold_changed.emit({}))
	assert_eq(await _record_calls(game, func(gold): me.gold = gold), expected)
	assert_eq(expected.filter(func(entry): return entry[0] == "one_shot").size(), 1)


func test_await_resumes_with_the_event_beside_another_listener() -> void:
	var emissions := record(game.gold_changed)
	(func(): me.gold = 7).call_deferred()
	var event: Dictionary = await game.gold_changed
	assert_eq([event.gold_after, emissions], [7, [[event]]])
	assert_eq(game.gold_changed.get_connections().size(), 1)


func test_listener_freed_by_an_earlier_listener_is_skipped() -> void:
	var calls := []
	var listener := Listener.new()
	game.gold_changed.connect(func(_event): listener.free())
	game.gold_changed.connect(listener.append_type.bind(calls))
	var emissions := record(game.gold_changed)
	me.gold = 7
	assert_eq([calls, emissions.size()], [[], 1])


func test_listener_with_wrong_signature_logs_an_error() -> void:
	game.gold_changed.connect(autofree(Listener.new()).take_no_arguments)
	var emissions := record(game.gold_changed)
	me.gold = 7
	expect_error("take_no_arguments")
	assert_eq(emissions.size(), 1)


func test_each_preview_is_a_new_object() -> void:
	game.combat.preview(warrior.id, worker.id).set_meta("tag", 1)
	assert_false(game.combat.preview(warrior.id, worker.id).has_meta("tag"))
	var preview := game.combat.preview(warrior.id, worker.id)
	var weak_preview: WeakRef = weakref(preview)
	preview = null
	assert_null(weak_preview.get_ref())


## Returns the calls that listeners with each kind of connection receive over three emissions.
func _record_calls(emitter: Object, set_gold: Callable) -> Array:
	var calls := []
	var emitter_id := emitter.get_instance_id()
	var create_listener := func(label: String) -> Callable:
		return func(...arguments): calls.append([label, _describe(arguments, emitter_id)])
	var emitted := Signal(emitter, "gold_changed")
	emitted.connect(create_listener.call("deferred"), CONNECT_DEFERRED)
	emitted.connect(create_listener.call("one_shot"), CONNECT_ONE_SHOT)
	emitted.connect(create_listener.call("bound").bind(5))
	emitted.connect(create_listener.call("unbound").unbind(1))
	emitted.connect(create_listener.call("source").bind(5), CONNECT_APPEND_SOURCE_OBJECT)
	emitted.connect(create_listener.call("only_source").unbind(1), CONNECT_APPEND_SOURCE_OBJECT)
	emitter.set_block_signals(true)
	set_gold.call(1)
	emitter.set_block_signals(false)
	set_gold.call(2)
	set_gold.call(3)
	await wait_frames()
	return calls


func _describe(arguments: Array, emitter_id: int) -> Array:
	var emitter := instance_from_id(emitter_id)
	return arguments.map(func(value): return [typeof(value), is_same(value, emitter)])
