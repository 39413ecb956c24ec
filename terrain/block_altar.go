package terrain

// altars returns the states of the block that a guardian sleeps in. It is on until the guardian has woken.
func altars() []BlockInfo {
	altar := rock("guardian_altar", 0x4a4460).is(Usable).does("guarded")
	return states(only(altar.as(whole), altar.lit(MaxLight).posed(Pose{On: true}, whole)))
}
