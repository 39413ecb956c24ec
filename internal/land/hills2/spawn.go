package hills2

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
)

const (
	// The spawn is sought around the landmarks in a square that reaches spawnReach metres each way.
	spawnReach = 5000
	// leastSight is the height in metres of a landmark that is worth facing.
	leastSight = 18
	eyeHeight  = 2
)

// spawnDistances is how many metres the spawn may be from its landmark.
var spawnDistances = [...]int32{130, 200, 300}

// headings has the thousandths of a metre along x and z for each 30° of yaw.
var headings = [12][2]int32{
	{0, -1000}, {500, -866}, {866, -500}, {1000, 0}, {866, 500}, {500, 866},
	{0, 1000}, {-500, 866}, {-866, 500}, {-1000, 0}, {-866, -500}, {-500, -866},
}

// outlook is a place that faces a landmark.
type outlook struct {
	site
	landmark *landmark.Landmark
	heading  int
	distance int32
	score    int32
}

// ahead returns the site that is some metres away, some headings to the right of the landmark.
func (o *outlook) ahead(metres int32, turn int) site {
	h := headings[(o.heading+turn+len(headings))%len(headings)]
	return site{x: (o.x + h[0]*metres/1000) &^ 3, z: (o.z + h[1]*metres/1000) &^ 3}
}

// Spawn returns the block that a new player's feet are in, and the yaw in degrees that faces the view.
// It looks for open grass in sight of a landmark, with woods, water and mountains around that. If a whole square has
// none, it tries the next one east.
func (g *Generator) Spawn() (canvas.BlockPos, int) {
	for x := int32(0); ; x += 2 * spawnReach {
		outlooks := g.outlooks(x)
		for i := range outlooks {
			outlooks[i].score = g.judge(&outlooks[i])
		}
		slices.SortStableFunc(outlooks, func(a, b outlook) int { return cmp.Compare(b.score, a.score) })
		for _, o := range outlooks {
			if g.hasRoom(&o) && g.hasOpenFront(&o) && g.seesLandmark(&o) {
				return canvas.BlockPos{X: o.x, Y: o.ground, Z: o.z}, o.heading * 360 / len(headings)
			}
		}
	}
}

// outlooks returns the places on open grass that face the tall landmarks of a square, and are not far below them.
func (g *Generator) outlooks(x int32) []outlook {
	var all []outlook
	var sites []site
	landmarks := g.landmarks.Within(x, 0, spawnReach)
	for i := range landmarks {
		l := &landmarks[i]
		if l.Top.Y-l.Entrance.Y < leastSight {
			continue
		}
		for heading := range headings {
			for _, distance := range spawnDistances {
				// All of it must fit in the picture.
				if distance < 2*(l.Top.Y-l.Entrance.Y) {
					continue
				}
				o := outlook{site: site{x: l.Top.X, z: l.Top.Z}, landmark: l, heading: heading, distance: distance}
				all, sites = append(all, o), append(sites, o.ahead(-distance, 0))
			}
		}
	}
	g.survey(sites)
	var open []outlook
	for i, s := range sites {
		grassy := s.water == s.ground && s.biome.covers[plain].row().top == grass
		mild := s.ground < lowlandBelow && s.biome.country != landmark.Frozen
		glade := s.treeHeight() == 0 && s.grove > mouthsBelow+0.1
		if grassy && mild && glade && s.ground > all[i].landmark.Entrance.Y-12 {
			all[i].site = s
			open = append(open, all[i])
		}
	}
	return open
}

var grass = solid("grass")

// treeHeight returns about how high the woods at a site are, or zero if it is in the open.
func (s *site) treeHeight() int32 {
	if woods := &s.biome.woods; s.grove > woods.from-edgeWidth {
		return 2 * int32(woods.canopy)
	}
	return 0
}

// viewDistances is the metres at which a view is judged.
var viewDistances = [...]int32{20, 45, 80, 125, 200, 320, 500, 900, 1600, 2600, 4000, 6000}

// judge returns how good a view is.
func (g *Generator) judge(o *outlook) int32 {
	var sites [3 * len(viewDistances)]site
	for i := range sites {
		sites[i] = o.ahead(viewDistances[i%len(viewDistances)], i/len(viewDistances)-1)
	}
	g.survey(sites[:])

	var fall, mountains, water, woods int32
	// skyline is the steepest rise so far along one heading, in thousandths. What is under it is hidden.
	var skyline int32
	for i, s := range sites {
		metres := viewDistances[i%len(viewDistances)]
		if i%len(viewDistances) == 0 {
			skyline = -1000
		}
		rise := (s.water + s.treeHeight() - o.ground - eyeHeight) * 1000 / metres
		if metres <= 200 {
			fall -= min(max(rise, -130), 300) / 8
		}
		switch {
		case rise < skyline:
			continue
		case s.water > s.ground:
			water = min(water+50, 150)
		case s.ground > o.ground+400:
			mountains = max(mountains, min(rise, 230))
		case s.treeHeight() > 0 && metres >= 200 && metres <= 500:
			woods = 70
		}
		skyline = rise
	}
	// West is better, with the morning sun behind. Each seed has biomes that it likes, so that spawns differ.
	westward := -headings[o.heading][0] / 25
	liking := int32(g.seed.For(o.biome.Name) % 120)
	height := min(o.landmark.Top.Y-o.landmark.Entrance.Y, 50)
	return fall + mountains + water + woods + westward + liking + height*500/o.distance
}

// hasRoom reports whether a place is gentle, dry ground, with no cave, tree or landmark near.
func (g *Generator) hasRoom(o *outlook) bool {
	const room = 6
	blocks := reader{g: g}
	for _, corner := range [...][2]int32{{0, 0}, {-room, -room}, {room, -room}, {-room, room}, {room, room}} {
		x, z := o.x+corner[0], o.z+corner[1]
		t := g.tile(canvas.ColumnPos{X: x >> canvas.Shift, Z: z >> canvas.Shift})
		x, z = x&(canvas.Size-1), z&(canvas.Size-1)
		c, rise := t.columns[z*canvas.Size+x], int32(t.ground[z*canvas.Size+x])-o.ground
		if c.waterDepth > 0 || c.roof == 0 || max(rise, -rise) > room/2 || t.cleared(x, z) {
			return false
		}
	}
	if blocks.at(o.x, o.ground-1, o.z) != coats[grass][0] {
		return false
	}
	for y := range int32(64) {
		if blocks.at(o.x, o.ground+y, o.z) != canvas.Air {
			return false
		}
	}
	return true
}

// hasOpenFront reports whether the first metres of the view have nothing above a player's knees.
func (g *Generator) hasOpenFront(o *outlook) bool {
	const depth = 7
	blocks, h := reader{g: g}, headings[o.heading]
	for ahead := int32(1); ahead <= depth; ahead++ {
		for aside := -ahead; aside <= ahead; aside++ {
			x, z := o.x+(h[0]*ahead-h[1]*aside)/1000, o.z+(h[1]*ahead+h[0]*aside)/1000
			if blocks.at(x, o.ground+1, z) != canvas.Air {
				return false
			}
		}
	}
	return true
}

// seesLandmark reports whether a look at the lower third of the landmark ends on it, and nothing hides its top.
func (g *Generator) seesLandmark(o *outlook) bool {
	// What is this near to the top is taken to be the landmark.
	const own = 40
	top, foot := o.landmark.Top, o.landmark.Entrance.Y
	body := g.sightLine(o, foot+(top.Y-foot)/3)
	return body >= o.distance-own && body < o.distance && g.sightLine(o, top.Y) >= o.distance-own
}

// sightLine returns the metres to the first block on the way to some height on the landmark's middle line.
func (g *Generator) sightLine(o *outlook, y int32) int32 {
	blocks, top, eye := reader{g: g}, o.landmark.Top, o.ground+eyeHeight-1
	for step := range 2 * o.distance {
		along := func(from, to int32) int32 { return from + floorDivide((to-from)*step+o.distance, 2*o.distance) }
		if blocks.at(along(o.x, top.X), along(eye, y), along(o.z, top.Z)) != canvas.Air {
			return step / 2
		}
	}
	return o.distance
}
