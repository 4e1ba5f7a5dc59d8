extends "../scenes/scene_test.gd"


func test_each_panel_shows_how_its_own_game_ended() -> void:
	var scene := load("res://examples/proof/proof_civilian_capture.tscn")
	var proof: Control = add_child_autofree(scene.instantiate())
	var price := game.ransom_price("worker")
	var endings := {
		"%Capture": "Worker: Ironhold's\nWarrior: 0 XP\nIronhold 0, Goldvein 100",
		"%Destroy": "Worker: gone\nWarrior: 5 XP\nIronhold 0, Goldvein 100",
		"%RansomAccepted":
		"Goldvein's\nWarrior: 0 XP\nIronhold %d, Goldvein %d" % [price, 100 - price],
		"%RansomExpired": "Worker: Ironhold's\nWarrior: 0 XP\nIronhold 0, Goldvein 100",
	}
	for panel in endings:
		assert_says(proof.get_node(panel), endings[panel])
	assert_says(proof.get_node("%RansomExpired"), "Turn 4.")
