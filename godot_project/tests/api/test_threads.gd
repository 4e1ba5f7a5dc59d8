extends "two_sides.gd"
## The native classes on worker threads: construction, serialised calls, signals and lifetimes.

const Games := preload("../saves/games.gd")
const OtherGodot := preload("../saves/other_godot.gd")

const THREAD_COUNT := 4
const SCENE_SOURCE := """extends Node
var game := GdGame.new()
var player := game.add_player("Ironhold")
"""
const RESOURCE_SOURCE := """extends Resource
var game := GdGame.new()
var signal_thread_ids := []
func _init() -> void:
	game.player_added.connect(_on_player_added)
	game.add_player("Ironhold")
func _on_player_added(_event: Dictionary) -> void:
	signal_thread_ids.append(OS.get_thread_caller_id())
"""
const RESOURCE_TEXT := """[gd_resource type="Resource" format=3]
[ext_resource type="Script" path="user://threads/resource.gd" id="1"]
[resource]
script = ExtResource("1")
"""


## Suspends the first call that translates a message.
class BlockingTranslation:
	extends Translation
	var entered := Semaphore.new()
	var resumed := Semaphore.new()
	var _has_blocked := false

	func _get_message(_message: StringName, _context: StringName) -> StringName:
		if not _has_blocked and OS.get_thread_caller_id() != OS.get_main_thread_id():
			_has_blocked = true
			entered.post()
			resumed.wait()
		return &""


func test_scene_instantiated_on_a_worker_has_a_working_game() -> void:
	var script := GDScript.new()
	script.source_code = SCENE_SOURCE
	script.reload()
	var scene := PackedScene.new()
	scene.pack(autofree(script.new()))
	var node: Node = add_child_autofree(_run_on_thread(scene.instantiate))
	var emissions := record(node.game.gold_changed)
	node.player.gold = 7
	assert_eq([node.game.get_player(1), emissions.size()], [node.player, 1])


func test_threaded_resource_load_creates_a_game_and_signals_on_the_main_thread() -> void:
	var path := "user://threads/resource.tres"
	write_file("user://threads/resource.gd", RESOURCE_SOURCE)
	write_file(path, RESOURCE_TEXT)
	assert_eq(ResourceLoader.load_threaded_request(path, "", true), OK)
	await wait_until(
		func():
			return (
				ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_LOADED
			)
	)
	var resource := ResourceLoader.load_threaded_get(path)
	await wait_frames()
	assert_eq(resource.game.get_player_ids(), [1])
	assert_eq(resource.signal_thread_ids, [OS.get_main_thread_id()])


func test_background_saves_lose_no_command_and_always_load() -> void:
	var stop := Semaphore.new()
	var thread := Thread.new()
	thread.start(_save_until_stopped.bind(stop))
	var initial_gold := me.gold
	for index in 300:
		me.gold += 1
		OS.delay_usec(200)
	stop.post()
	var saved_gold: Array = thread.wait_to_finish()
	assert_eq(me.gold, initial_gold + 300)
	assert_gt(saved_gold.size(), 1)
	assert_gte(saved_gold[0], initial_gold)
	for index in range(1, saved_gold.size()):
		assert_gte(saved_gold[index], saved_gold[index - 1])


func test_concurrent_saves_to_one_file_leave_the_latest_state() -> void:
	var path := "user://threads/save.json"
	var play_and_save := func(_index: int) -> bool:
		return range(5).all(func(_turn): return game.end_turn().ok and game.save_file(path).ok)
	assert_eq(_run_on_threads(play_and_save), [true, true, true, true])
	var loaded := GdGame.new()
	assert_ok(loaded.load_file(path))
	assert_eq(loaded.state_hash(), game.state_hash())


func test_concurrent_commands_all_run_and_signal_in_order_on_the_main_thread() -> void:
	var received := []
	game.turn_started.connect(func(event): received.append([event.turn, OS.get_thread_caller_id()]))
	var end_turns := func(_index: int) -> void:
		for turn in 200:
			game.end_turn()
	var threads := _start_threads(end_turns)
	for index in 200:
		var turn: int = game.end_turn().events[0].turn
		assert_eq(received.back()[0], turn)
	_join_threads(threads)
	await wait_frames(2)
	assert_eq(game.turn, 1001)
	assert_eq(received, range(2, 1002).map(func(turn): return [turn, OS.get_main_thread_id()]))


func test_games_on_the_thread_pool_match_the_same_games_on_the_main_thread() -> void:
	var outputs := []
	outputs.resize(6)
	var task := WorkerThreadPool.add_group_task(func(index): outputs[index] = _simulate(index), 6)
	WorkerThreadPool.wait_for_group_task_completion(task)
	assert_eq(outputs, range(6).map(_simulate))


func test_one_game_runs_while_another_is_inside_a_call() -> void:
	var translation := BlockingTranslation.new()
	translation.locale = TranslationServer.get_locale()
	game.combat.attack(warrior.id, worker.id, CAPTURE)
	TranslationServer.add_translation(translation)
	var thread := Thread.new()
	thread.start(func(): return game.chronicle.entries_for(me.id).size())
	translation.entered.wait()
	var other := GdGame.new()
	assert_eq(other.add_player("Ironhold").id, 1)
	translation.resumed.post()
	assert_gt(thread.wait_to_finish(), 0)
	TranslationServer.remove_translation(translation)


func test_static_methods_give_the_same_results_on_workers() -> void:
	var call_statics := func(_index: int) -> Array:
		var star := {id = "Vega", owner = "a", ships = 5}
		var battle: Dictionary = GdFleetCombat.resolve(star, [{owner = "b", ships = 9}]).battles[0]
		return [
			GdFleetCombat.describe(battle, "a", "Vega", "Foe"),
			GdCombat.preview_numbers({attack = 8, defense = 5}).defender_hp_odds,
			GdCombat.resolve_numbers({attack = 8, defense = 5}, 3).damage_dealt,
			GdText.fill("{name}", {name = GdText.term("Worker")}),
		]
	assert_eq(_run_on_threads(call_statics), range(THREAD_COUNT).map(call_statics))


func test_plural_translations_are_correct_on_concurrent_workers() -> void:
	var describe_battles := func(index: int) -> Array:
		var reports := []
		for ship_count in range(1, 500):
			var star := {id = "Vega", owner = "a", ships = ship_count + index}
			var resolution := GdFleetCombat.resolve(star, [{owner = "b", ships = 1000}])
			reports.append(GdFleetCombat.describe(resolution.battles[0], "a", "Vega", "Foe"))
		return reports
	var initial_locale := TranslationServer.get_locale()
	TranslationServer.set_locale("pl_PL")
	var reports := _run_on_threads(describe_battles)
	assert_has(reports[0][0], "okręt")
	assert_true(reports == range(THREAD_COUNT).map(describe_battles))
	TranslationServer.set_locale(initial_locale)


func test_worker_signals_wait_for_the_main_thread() -> void:
	var received := listen()
	game.state_loaded.connect(func(): received.append("state_loaded"))
	var play := func() -> void:
		me.gold = 7
		game.load_text(game.save_text())
		game.end_turn()
		game.flush_signals()
	_run_on_thread(play)
	assert_eq(received, [])
	game.flush_signals()
	assert_eq(received, ["gold_changed", "state_loaded", "turn_started"])


func test_await_in_a_loop_receives_every_worker_signal() -> void:
	var turns := []
	var collect_turns := func() -> void:
		for index in 3:
			turns.append((await game.turn_started).turn)
	collect_turns.call()
	_run_on_thread(func(): range(3).map(func(_index): return game.end_turn()))
	await wait_frames(2)
	assert_eq(turns, [2, 3, 4])


func test_frames_continue_while_a_worker_outpaces_a_listener() -> void:
	var permits := Semaphore.new()
	var stop := Semaphore.new()
	var thread := Thread.new()
	var change_gold := func() -> void:
		while not stop.try_wait():
			me.gold += 1
			permits.wait()
	# Each signal causes another command before its handler returns, so the queue is never empty.
	game.gold_changed.connect(func(event): _release_worker(permits, event.gold_after))
	var initial_gold := me.gold
	thread.start(change_gold)
	await wait_until(func(): return me.gold > initial_gold + 5)
	game.set_block_signals(true)
	stop.post()
	permits.post()
	thread.wait_to_finish()


func test_handler_may_wait_for_a_thread_that_uses_the_game() -> void:
	var received := listen()
	game.gold_changed.connect(func(_event): assert_ok(_run_on_thread(game.end_turn)))
	me.gold = 7
	await wait_frames(2)
	assert_eq(received, ["gold_changed", "turn_started"])


func test_handlers_of_two_games_may_call_each_other_while_workers_use_both() -> void:
	var games := [game, GdGame.new()]
	var players := [me, games[1].add_player("Goldvein")]
	for index in 2:
		var other: GdPlayer = players[1 - index]
		other.gold = 0
		games[index].turn_started.connect(func(_event): other.gold += 1)
	var end_turns := func(index: int) -> void:
		for turn in 100:
			games[(index + turn) % 2].end_turn()
	var threads := _start_threads(end_turns)
	end_turns.call(0)
	_join_threads(threads)
	await wait_frames(2)
	assert_eq(players.map(func(player): return player.gold), [250, 250])


func test_queued_signals_keep_the_game_alive_until_they_are_emitted() -> void:
	var received := listen()
	var weak_game: WeakRef = weakref(game)
	_run_on_thread(func(): me.gold = 7)
	game = null
	await wait_frames(2)
	assert_eq([received, weak_game.get_ref()], [["gold_changed"], null])


func test_game_with_no_queued_signal_is_freed_at_once() -> void:
	for has_listener in [false, true]:
		start()
		if has_listener:
			listen()
		var weak_game: WeakRef = weakref(game)
		_run_on_thread(func(): me.gold = 7)
		if has_listener:
			game.flush_signals()
		game = null
		assert_null(weak_game.get_ref())


func test_objects_are_used_and_freed_on_other_threads() -> void:
	var create_objects := func() -> Array:
		var preview := game.combat.preview(warrior.id, worker.id)
		return [preview, game.end_turn(), game.spawn_unit("archer", me.id)]
	var objects: Array = _run_on_thread(create_objects)
	var read_objects := func(_index: int) -> Array:
		return [objects[0].attacker_id, objects[1].events[0].turn, objects[2].type, game.chronicle]
	for values in _run_on_threads(read_objects):
		assert_eq(values, [warrior.id, 2, "archer", game.chronicle])
	var weak_objects := objects.map(weakref)
	_run_on_thread(func(): objects.clear())
	assert_eq(weak_objects.map(func(weak): return weak.get_ref()), [null, null, null])


func test_handle_lookup_races_with_the_last_reference() -> void:
	var unit_ids := range(3000).map(func(_index): return game.spawn_unit("warrior", me.id).id)
	var count_mismatches := func(_index: int) -> int:
		var mismatch_count := 0
		for attempt in Games.size(3, 50):
			for unit_id in unit_ids:
				var unit := game.get_unit(unit_id)
				mismatch_count += int(unit.id != unit_id or unit != game.get_unit(unit_id))
		return mismatch_count
	assert_eq(_run_on_threads(count_mismatches), [0, 0, 0, 0])


func test_handle_that_two_threads_looked_up_is_freed_at_the_end_of_the_frame() -> void:
	var weak_unit: WeakRef = weakref(warrior)
	assert_true(_run_on_thread(func(): return game.get_unit(warrior.id) == warrior))
	warrior = null
	assert_not_null(weak_unit.get_ref())
	await wait_frames(2)
	assert_null(weak_unit.get_ref())


func test_handle_commands_race_with_the_last_reference_to_the_game() -> void:
	for attempt in Games.size(200, 5000):
		start()
		var started := Semaphore.new()
		var thread := Thread.new()
		var set_gold := func() -> void:
			started.post()
			for gold in 20:
				me.gold = gold
		thread.start(set_gold)
		started.wait()
		game = null
		thread.wait_to_finish()
		assert_eq(me.gold, 19)


func test_queries_race_with_loads_of_other_rules() -> void:
	start(true)
	var saves := [game.save_text()]
	var rules := game.get_rules()
	rules.terrain["a_first"] = rules.terrain.plains
	assert_ok(game.set_rules(rules))
	saves.append(game.save_text())
	var load_or_query := func(index: int) -> bool:
		if index == 0:
			return range(100).all(func(attempt): return game.load_text(saves[attempt % 2]).ok)
		return range(5000).all(func(_attempt): return game.terrain_at(Vector2i.ZERO) == "plains")
	assert_eq(_run_on_threads(load_or_query), [true, true, true, true])


func test_godot_exits_cleanly_with_queued_signals_and_idle_pool_threads() -> void:
	var process := OtherGodot.new("res://tests/api/quit_with_queued_signals.gd", [])
	await wait_until(process.has_ended)
	assert_has(process.output, "turn 2")
	for problem in ["ERROR", "WARNING", "leaked", "crash", "panic"]:
		assert_does_not_have(process.output, problem)


func _save_until_stopped(stop: Semaphore) -> Array:
	var saved_gold := []
	var loaded := GdGame.new()
	while not stop.try_wait():
		var is_loaded := loaded.load_text(game.save_text()).ok
		saved_gold.append(loaded.get_player(1).gold if is_loaded else -1)
	return saved_gold


func _release_worker(permits: Semaphore, gold: int) -> void:
	permits.post()
	while me.gold == gold:
		OS.delay_usec(100)


func _simulate(game_seed: int) -> Array:
	var simulation := Games.crowded(20, 12)
	simulation.set_seed(game_seed)
	var events := range(5).map(func(_turn): return simulation.end_turn().events)
	var entries := simulation.chronicle.entries_for(1)
	return [simulation.state_hash(), events, entries, simulation.chronicle.observation_for(1)]


func _run_on_thread(task: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(task)
	return thread.wait_to_finish()


## Calls [param task] with each thread's index, and returns the results.
func _run_on_threads(task: Callable) -> Array:
	return _join_threads(_start_threads(task))


func _start_threads(task: Callable) -> Array[Thread]:
	var threads: Array[Thread] = []
	for index in THREAD_COUNT:
		threads.append(Thread.new())
		threads[index].start(task.bind(index))
	return threads


func _join_threads(threads: Array[Thread]) -> Array:
	return threads.map(func(thread): return thread.wait_to_finish())
