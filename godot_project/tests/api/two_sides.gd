extends SpoilsTest
## The base of the API tests: a seeded game of two humans, and the first one's warrior beside the
## second one's worker.

const DECISIVE := [GdCombat.POSTURE_CAPTURE, GdCombat.POSTURE_DESTROY, GdCombat.POSTURE_RANSOM]
const CAPTURE := {posture = GdCombat.POSTURE_CAPTURE}
const DESTROY := {posture = GdCombat.POSTURE_DESTROY}
const RANSOM := {posture = GdCombat.POSTURE_RANSOM}

var game: GdGame
var me: GdPlayer
var foe: GdPlayer
var warrior: GdMapUnit
var worker: GdMapUnit


func before_each() -> void:
	start()


## With [param on_map], on 8 x 8 plains whose squares touch by their corners too.
func start(on_map := false) -> void:
	game = GdGame.new()
	game.set_seed(7)
	if on_map:
		game.set_map(GdGame.GRID_SQUARE_8, Rect2i(0, 0, 8, 8), ["plains"], zeros(64))
	me = game.add_player("Ironhold")
	foe = game.add_player("Goldvein")
	warrior = game.spawn_unit("warrior", me.id, Vector2i(1, 1))
	worker = game.spawn_unit("worker", foe.id, Vector2i(2, 1))


func zeros(count: int) -> PackedByteArray:
	var bytes := PackedByteArray()
	bytes.resize(count)
	return bytes


## Returns a live list of the types of the events that the game emits from now on.
func listen() -> Array:
	var heard := []
	game.event_emitted.connect(func(event): heard.append(event.type))
	return heard


func types(result: GdResult) -> Array:
	return result.events.map(func(event): return event.type)


func assert_ok(result) -> void:
	assert_eq([result.ok, result.code, result.message], [true, "", ""])


func assert_refused(result, code: String, words := "") -> void:
	assert_eq([result.ok, result.code], [false, code], result.message)
	assert_ne(result.message, "")
	if words:
		assert_string_contains(result.message, words)
