package terrain

// altars returns the states of the block that a guardian sleeps in. It is on until the guardian has woken. It is low
// enough to step over, so that it is in nobody's way in the fight.
func altars() []BlockInfo {
	const top = 8
	altar := row("guardian_altar", ShapeFitting, MaterialStone, 0x4a4460).is(Usable).does("summoning")
	plinth := solid(extent(0, 0, 0, 16, top, 16)).drawn(
		centred("obsidian", 16, 0, 2), centred(own, 14, 2, top-1), centred("obsidian", 8, top-1, top),
		piece("gold_block", 0, 2, 0, 3, top+2, 3), piece("gold_block", 13, 2, 0, 16, top+2, 3),
		piece("gold_block", 0, 2, 13, 3, top+2, 16), piece("gold_block", 13, 2, 13, 16, top+2, 16),
	)
	crowned := plinth.with(
		centred("crystal", 2, top+1, 10), centred("crystal", 4, 10, 14), centred("crystal", 2, 14, 16),
	)
	return states(only(altar.as(plinth), altar.lit(MaxLight).does("guarded").posed(Pose{On: true}, crowned)))
}
