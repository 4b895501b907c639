extends SceneTree
## Compiles every script in the project, whose settings make each warning an error.


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		load(path)
	quit()
