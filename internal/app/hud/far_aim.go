package hud

import (
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/ops/thread"
	"terrace.example/terrace/terrain"
)

// farAim returns the land that a player looks at, at any distance, or nil. A far tower is a few pixels wide, so a look
// that passes just over the skyline takes what is under it. It is for the background.
func farAim(c *client.Client, eye mgl64.Vec3, yaw, pitch float64) *terrain.BlockPos {
	const mostDegrees, stepDegrees = 4, 0.25
	for under := 0.0; under <= mostDegrees; under += stepDegrees {
		if at, ok := traceFar(c, ray{eye, direction(yaw, pitch-under)}); ok {
			return &at
		}
	}
	return nil
}

// traceFar follows a ray through the finest cells that a client has, and returns where it meets land.
func traceFar(c *client.Client, r ray) (terrain.BlockPos, bool) {
	const mostSteps = 8192
	metres := 1.0
	for range mostSteps {
		thread.Share()
		at := r.blockAt(metres)
		block, level, held := c.Peek(at)
		if !held || block.ShowsFromAfar() {
			return at, held
		}
		metres += float64(int(1)<<level) / 2
	}
	return terrain.BlockPos{}, false
}
