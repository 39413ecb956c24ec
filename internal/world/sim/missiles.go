package sim

// missile is an arrow in flight.
type missile struct{}

func (w *World) tickMissile(e *Entity) { w.remove(e) }

func (w *World) shoot(*Entity, Act) string { return "there is no bow in your hand" }
