package landmark

import (
	"slices"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

// junction is a point of a maze's grid.
type junction struct {
	x, z int32
	// back is the way to the junction that leads to this one. The first has none.
	back plan.Way
	// deadEnd is set if it leads to no other.
	deadEnd bool
}

// growMaze returns at most some number of junctions, all within some reach of (0, 0) and joined as a tree from a first.
// It carries on from the newest that it can, so its passages are long.
func growMaze(luck *canvas.Luck, x, z, reach int32, count int) []junction {
	maze := append(make([]junction, 0, count), junction{x: x, z: z})
	for from := 0; from >= 0 && len(maze) < count; {
		next, found := freeNeighbour(luck, maze, maze[from], reach)
		if !found {
			from--
			continue
		}
		maze[from].deadEnd = false
		maze = append(maze, next)
		from = len(maze) - 1
		if luck.Chance(30) {
			from = int(luck.Between(0, int32(from)))
		}
		if _, open := freeNeighbour(luck, maze, maze[from], reach); !open {
			from = len(maze) - 1
		}
	}
	return maze
}

func freeNeighbour(luck *canvas.Luck, maze []junction, of junction, reach int32) (junction, bool) {
	first := anyWay(luck)
	for turn := range plan.Ways {
		way := (first + turn) % plan.Ways
		dx, dz := way.Step()
		next := junction{of.x + dx, of.z + dz, way.Opposite(), true}
		taken := slices.ContainsFunc(maze, func(j junction) bool { return j.x == next.x && j.z == next.z })
		if !taken && abs(next.x) <= reach && abs(next.z) <= reach {
			return next, true
		}
	}
	return junction{}, false
}

// pen returns one at the junction, on a grid of some spacing, with the way back to its north.
func (j junction) pen(p plan.Pen, spacing int32) plan.Pen {
	return p.At(j.x*spacing, 0, j.z*spacing).Turned(j.back)
}
