package hills2

import "terrace.example/terrace/internal/land/canvas"

// Spawn returns the block that a new player's feet are in, and the yaw in degrees that faces the view.
func (g *Generator) Spawn() (canvas.BlockPos, int) {
	at, _ := g.NearestBiome("plains", 0, 0, 1<<20)
	return at, 0
}
