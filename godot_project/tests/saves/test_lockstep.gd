extends SpoilsTest
## The lockstep example, as two real processes on loopback.

const OtherGodot := preload("other_godot.gd")
const DUEL := "res://examples/lockstep/duel.tscn"

var host: OtherGodot
var guest: OtherGodot


func test_two_processes_play_the_same_game() -> void:
	await _play([])
	assert_not_null(host.said("Finished"), host.output)
	assert_eq(guest.said("Finished"), host.said("Finished"))
	assert_eq(guest.said("Turn 3:"), host.said("Turn 3:"))
	assert_ne(host.said("Turn 3:"), host.said("Turn 2:"))


func test_one_stray_coin_is_caught_at_the_next_command() -> void:
	await _play(["--tamper"])
	assert_eq(guest.said("Diverged"), "after 5 commands", guest.output)
	assert_not_null(host.said("Diverged"), host.output)


func _play(guest_arguments: Array) -> void:
	host = OtherGodot.new(DUEL, ["--host", "--port=0"])
	await wait_until(host.has_said.bind("Hosting on port"))
	var port := "--port=%s" % host.said("Hosting on port")
	guest = OtherGodot.new(DUEL, ["--join", port] + guest_arguments)
	await wait_until(func(): return [host.has_ended(), guest.has_ended()] == [true, true], 120)
	assert_false("ERROR" in host.output + guest.output, host.output + guest.output)
