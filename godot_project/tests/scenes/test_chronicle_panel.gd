extends "scene_test.gd"

var panel: SpoilsChroniclePanel
var list: Control


func test_it_lists_the_viewers_news_newest_first_and_filters_it() -> void:
	_add_panel(stage.foe)
	assert_says(panel, "No news yet.")
	game.combat.attack(stage.warrior.id, game.spawn_unit("warrior", stage.foe.id).id)
	game.ransom_queue.refuse(stage.seize().offer_id)
	await wait_frames(2)
	var all := game.chronicle.entries_for(stage.foe.id)
	all.reverse()
	assert_eq(_entries(), all)

	await pick(panel.get_node("%Kind"), "Ransoms")
	assert_eq(_entries(), all.filter(func(entry): return entry.kind == "ransom"))
	await pick(panel.get_node("%Kind"), "All kinds")
	await pick(panel.get_node("%Severity"), "Critical only")
	assert_eq(_entries(), all.filter(func(entry): return entry.severity == "critical"))
	assert_between(_entries().size(), 1, all.size() - 1)
	assert_says(panel, "Turn 1 · Critical")
	await pick(panel.get_node("%Kind"), "Cities")
	assert_says(panel, "No entry matches these filters.")


func test_a_click_goes_to_the_cell_and_details_open_on_demand() -> void:
	stage = Stage.new(true)
	var guard := stage.escort()
	guard.hp = guard.max_hp
	game.combat.attack(stage.warrior.id, guard.id)
	_add_panel()
	var cells := record(panel.cell_selected)
	var row: Control = list.rows.get_child(-1)
	await click(row.locate)
	assert_eq(cells, [[guard.cell]])
	assert_does_not_say(panel, "Hills")
	await click(row.expand)
	assert_says(panel, "Hills")
	await press_pad(JOY_BUTTON_A)
	assert_does_not_say(panel, "Hills")


func test_a_hundred_thousand_entries_need_one_screen_of_rows() -> void:
	_add_entries(100_000)
	_add_panel()
	await wait_frames(3)
	assert_says(panel, "100000 entries")
	assert_lt(list.rows.get_child_count(), 20)
	list.rows.get_child(0).locate.grab_focus()
	await press_key(KEY_END)
	await wait_frames(3)
	assert_eq(_focused_entry(), game.chronicle.page_for(stage.me.id, 0, 1)[0])
	_assert_focus_in_view()


func test_the_arrows_walk_every_entry_and_keep_it_in_view() -> void:
	_add_entries(30)
	_add_panel()
	await wait_frames(3)
	var all := game.chronicle.entries_for(stage.me.id)
	list.rows.get_child(0).locate.grab_focus()
	for index in range(28, -1, -1) + range(1, 30):
		await press_key(KEY_DOWN if _focused_entry().id > all[index].id else KEY_UP)
		await wait_frames(2)
		assert_eq(_focused_entry().id, all[index].id)
		_assert_focus_in_view()


func test_news_does_not_move_a_reader_who_has_scrolled() -> void:
	_add_entries(200)
	_add_panel()
	await wait_frames(3)
	var newest: Dictionary = _entries()[0]
	for notch in 20:
		await click_at(list.get_global_rect().get_center(), MOUSE_BUTTON_WHEEL_DOWN)
	assert_does_not_have(_entries(), newest)
	var reading: Dictionary = _entries()[4]
	_add_entries(10)
	await wait_frames(3)
	assert_has(_entries().slice(3, 6), reading)


func _add_panel(viewer := stage.me) -> void:
	panel = add_view("chronicle_panel", viewer)
	list = panel.get_node("%List")


func _add_entries(count: int) -> void:
	for entry in count:
		game.set_at_war(stage.me.id, stage.foe.id, entry % 2 == 1)


func _entries() -> Array:
	return list.rows.get_children().map(func(row): return row.entry)


func _focused_entry() -> Dictionary:
	return focused().owner.entry


func _assert_focus_in_view() -> void:
	assert_true(list.get_global_rect().grow(1).encloses(focused().get_global_rect()))
