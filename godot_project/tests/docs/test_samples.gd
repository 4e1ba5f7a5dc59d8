extends SpoilsTest
## Runs the GDScript samples of the README and the manual.
##
## A page's samples run in order as one function of a Node, so later ones may use earlier ones'
## variables; a top-level [code]func[/code] becomes a method. A sample that starts with
## [code]extends[/code] is a script of its own. A [code]<!-- sample ... -->[/code] comment is run
## but not shown. Text after [code]#>[/code] must be printed, as a whole line and in that order.


class Printed:
	extends Logger
	var lines: Array[String] = []

	func _log_message(message: String, _error: bool) -> void:
		lines.append_array(Array(message.strip_edges().split("\n")))


func test_every_sample_runs_and_prints_what_it_says() -> void:
	var root := ProjectSettings.globalize_path("res://").path_join("..").simplify_path()
	var pages := files_under(root.path_join("docs"), ["*.md"])
	pages.append_array(Array(DirAccess.get_files_at(root)).filter(_is_page).map(root.path_join))
	for page in pages:
		var samples := _samples_in(FileAccess.get_file_as_string(page))
		var fragments := samples.filter(func(code): return not code.begins_with("extends"))
		for code in samples.filter(func(code): return code not in fragments):
			await _run(page, code)
		if fragments:
			await _run(page, _as_script(fragments))


func _is_page(file: String) -> bool:
	return file.ends_with(".md")


func _samples_in(markdown: String) -> Array:
	var pattern := RegEx.create_from_string(r"(?ms)^(?:```gdscript|<!-- sample)\n(.*?)^(?:```|-->)")
	return pattern.search_all(markdown).map(func(found): return found.get_string(1))


func _as_script(fragments: Array) -> String:
	var body := "extends Node\nfunc run_samples() -> void:\n"
	var methods := ""
	var in_method := false
	for line in "\n".join(fragments).split("\n"):
		if line and not line.begins_with("\t"):
			in_method = line.begins_with("func ")
		if in_method:
			methods += line + "\n"
		else:
			body += "\t" + line + "\n"
	return body + "\tpass\n" + methods


func _run(page: String, source: String) -> void:
	var script := GDScript.new()
	script.source_code = source
	if script.reload() != OK:
		fail_test("a sample of %s does not compile:\n%s" % [page.get_file(), source])
		return
	var printed := Printed.new()
	OS.add_logger(printed)
	var node: Node = add_child_autofree(script.new())
	if node.has_method("run_samples"):
		await node.run_samples()
	await wait_frames()
	OS.remove_logger(printed)
	node.free()

	assert_eq(problem_log.take_all(), [], page.get_file())
	var unread := printed.lines
	for promise in RegEx.create_from_string(r"#> (.*)").search_all(source):
		assert_has(unread, promise.get_string(1), page.get_file())
		unread = unread.slice(unread.find(promise.get_string(1)) + 1)
