package poses

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// railPose keeps the ends of a rail that meet another, and turns the rest to rails that have an end to spare.
func railPose(pose terrain.Pose, around Around) terrain.Pose {
	var kept, offered []terrain.Facing
	for _, way := range ways {
		switch meets, spare := railOffer(way, around); {
		case meets && pose.Links.Has(way):
			kept = append(kept, way)
		case meets || spare:
			offered = append(offered, way)
		}
	}
	ends := slices.Concat(kept, offered)
	if len(ends) == 0 {
		return pose
	}
	first := ends[0]
	if len(ends) > 1 && (len(kept) > 1 || !slices.Contains(ends, first.Turned(2))) && ends[1] != first.Turned(2) {
		return terrain.Pose{Links: first.Link() | ends[1].Link()}
	}
	straight := terrain.Pose{Links: through(first)}
	for _, way := range []terrain.Facing{first, first.Turned(2)} {
		if _, y, found := railBeside(way, around); found && y > 0 {
			straight.Facing = way
		}
	}
	return straight
}

// railOffer reports whether the rail that lies one way has an end that points back, and whether it has one that
// leads to no rail.
func railOffer(way terrain.Facing, around Around) (meets, spare bool) {
	rail, y, found := railBeside(way, around)
	if !found {
		return false, false
	}
	x, z := way.Step()
	aroundIt := func(dx, dy, dz int32) terrain.Block { return around(x+dx, y+dy, z+dz) }
	links := rail.Info().Links
	for _, end := range ways {
		if _, _, leads := railBeside(end, aroundIt); links.Has(end) && !leads {
			spare = true
		}
	}
	return links.Has(way.Turned(2)), spare
}

// railBeside finds the rail that lies one way: level, a block up, or a block down.
func railBeside(way terrain.Facing, around Around) (rail terrain.Block, y int32, found bool) {
	x, z := way.Step()
	for _, y := range []int32{0, 1, -1} {
		if rail := around(x, y, z); isRail(rail) {
			return rail, y, true
		}
	}
	return terrain.Air, 0, false
}
