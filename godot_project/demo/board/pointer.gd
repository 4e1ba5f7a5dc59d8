extends Sprite2D
## An arrow that bobs over whatever a hint is about.


func _ready() -> void:
	var bob := create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	bob.tween_property(self, ^"offset:y", offset.y - 30, 0.5)
	bob.tween_property(self, ^"offset:y", offset.y, 0.5)
