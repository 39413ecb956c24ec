package store

import (
	"fmt"

	"terrace.example/terrace/terrain"
)

// Damage is an error that names something stored which is not as it was written.
type Damage struct{ What string }

func (d *Damage) Error() string {
	return d.What + `; run "terraced world check DIR --repair", or restore a backup`
}

func damaged(format string, args ...any) error { return &Damage{fmt.Sprintf(format, args...)} }

// DamagedCell returns the [Damage] of a patch that cannot be unpacked.
func DamagedCell(pos terrain.CellPos) *Damage {
	return &Damage{fmt.Sprintf("the saved cell at %v, level %d, is damaged", pos.Origin(), pos.LOD)}
}
