extends Object
## Keeps scripts that overwrite and delete files in [code]user://[/code] away from real saves.

const VARIABLE := "SPOILS_TEST_DATA_DIRECTORY"
const ERROR := (
	"Refusing to run: user:// is %s, which is not inside $%s (%s), so real saves could be deleted."
	+ " Start this script through `cargo xtask`."
)


## Returns whether [code]user://[/code] is in the directory that [code]cargo xtask[/code] has
## isolated. Logs an error if it is not.
static func check_isolation() -> bool:
	var user_directory := OS.get_user_data_dir().simplify_path()
	var isolated_directory := OS.get_environment(VARIABLE).simplify_path()
	if isolated_directory and user_directory.begins_with(isolated_directory + "/"):
		return true
	push_error(ERROR % [user_directory, VARIABLE, isolated_directory])
	return false
