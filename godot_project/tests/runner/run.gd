extends SceneTree
## Runs each [code]test_*[/code] method of each [code]res://tests/**/test_*.gd[/code].
##
## [code]cargo xtask test[/code] starts it, and also fails the run on the leaks that Godot reports
## as it exits. Options, after [code]--[/code]: [code]--suite=headless|window[/code],
## [code]--filter=TEXT[/code] (part of [code]path::method[/code]), [code]--timeout=SECONDS[/code].

const ProblemLog := preload("problem_log.gd")
const UserDataGuard := preload("user_data_guard.gd")
const Watchdog := preload("watchdog.gd")
const TESTS := "res://tests/"
const WINDOW_TESTS := TESTS + "window/"

var _options := {suite = "headless", filter = "", timeout = "180"}
var _log := ProblemLog.new()
var _watchdog := Watchdog.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	if not UserDataGuard.check_isolation():
		quit(1)
		return
	for argument in OS.get_cmdline_user_args():
		_options[argument.get_slice("=", 0).trim_prefix("--")] = argument.get_slice("=", 1)
	OS.add_logger(_log)
	print("Running tests")
	_watchdog.start(float(_options.timeout), _on_hang)
	await process_frame
	if DisplayServer.get_name() == "headless":
		root.size = root.content_scale_size.max(root.size)
		root.notify_mouse_entered()
	for path in SpoilsTest.files_under(TESTS, ["test_*.gd"]):
		if path.begins_with(WINDOW_TESTS) == (_options.suite == "window"):
			await _run_script(path)
	if _passed + _failed == 0:
		_report("the run", ['no test matches "%s"' % _options.filter])
	_report_problems("the run")
	_watchdog.stop()
	OS.remove_logger(_log)
	_print_totals()
	quit(1 if _failed > 0 else 0)


func _run_script(path: String) -> void:
	var title := path.trim_prefix(TESTS)
	if not _is_wanted(
		title + FileAccess.get_file_as_string(path), _options.filter.get_slice("::", 0)
	):
		return
	_watchdog.watch(title)
	var script: GDScript = load(path)
	if _report_problems(title):
		return
	var methods := _test_methods(script)
	if methods.is_empty():
		_report(title, ["has no test_* method"])
	for method in methods:
		var test_name := "%s::%s" % [title, method]
		if _is_wanted(test_name, _options.filter):
			_watchdog.watch(test_name)
			_report(test_name, await _run_test(script, method))


func _is_wanted(text: String, filter: String) -> bool:
	return filter.is_empty() or text.containsn(filter)


func _test_methods(script: GDScript) -> Array[String]:
	var methods: Array[String] = []
	for method in script.get_script_method_list():
		if method.name.begins_with("test_") and method.name not in methods:
			methods.append(method.name)
	return methods


## Returns what went wrong.
func _run_test(script: GDScript, method: String) -> Array[String]:
	var orphans_before := _orphan_count()
	var test: Object = script.new()
	if test is not SpoilsTest:
		return ["the script must extend SpoilsTest"]
	test.problem_log = _log
	root.add_child(test)
	await test.before_each()
	await test.call(method)
	await test.after_each()
	var failures: Array[String] = test.failures
	var asserted: bool = test.assertion_count > 0
	var expected: Array[String] = test.expected_errors
	test.queue_free()
	# The second frame is for what the freed nodes themselves queue.
	await process_frame
	await process_frame
	for text in expected:
		if not _log.take_one(text):
			failures.append('expected an error with "%s", and none was logged' % text)
	failures.append_array(_log.take_all())
	if not asserted and failures.is_empty():
		failures.append("asserts nothing")
	if _orphan_count() > orphans_before:
		failures.append("leaks %d node(s)" % (_orphan_count() - orphans_before))
	return failures


func _orphan_count() -> int:
	return int(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT))


func _report_problems(title: String) -> bool:
	var problems := _log.take_all()
	if not problems.is_empty():
		_report(title, problems)
	return not problems.is_empty()


func _report(title: String, failures: Array[String]) -> void:
	if failures.is_empty():
		_passed += 1
		print("PASS ", title)
	else:
		_failed += 1
		print("FAIL ", title, "\n", "\n".join(failures).indent("    "))


## Called on the watchdog's thread, since the main one may be stuck in a loop.
func _on_hang(title: String) -> void:
	var failures := _log.take_all()
	failures.append("hangs: still running after %s s" % _options.timeout)
	_report(title, failures)
	_print_totals()
	OS.kill(OS.get_process_id())


func _print_totals() -> void:
	print("%d passed, %d failed" % [_passed, _failed])
