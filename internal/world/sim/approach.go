package sim

// noteApproach is told of a cell whenever it has arrived, or another player has come near it.
func (w *World) noteApproach(*cell) {}
