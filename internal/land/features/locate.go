package features

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// Structures returns the names of those that the world has now, in order.
func (g *Generator) Structures() (names []string) {
	for r := range g.eras[len(g.eras)-1].structures {
		names = append(names, r.Structure.Name)
	}
	slices.Sort(names)
	return names
}

// searchRings is how many squares [Generator.Nearest] looks through in each direction.
const searchRings = 16

// Nearest returns a place at the structure of a name that is nearest to x and z, among those that the world has now.
// That is just south of its middle, at the height of the ground that it stands on or of its lowest layer. It also
// returns how far it may have looked, in metres.
func (g *Generator) Nearest(name string, x, z int32) (at terrain.BlockPos, within int32, found bool) {
	present := g.eras[len(g.eras)-1].structures
	i := slices.IndexFunc(g.structures, func(r *rule) bool { return present[r] && r.Structure.Name == name })
	if i < 0 {
		return at, 0, false
	}
	r := g.structures[i]
	spacing, least := int64(r.Structure.Spacing), int64(0)
	for ring := range int32(searchRings + 1) {
		if beyond := int64(ring-1) * spacing; found && beyond*beyond > least {
			break
		}
		for _, q := range (square{r, r.squareAt(int64(x)), r.squareAt(int64(z))}).ring(ring) {
			s := g.standing(q.plot())
			if s == nil {
				continue
			}
			door := s.doorstep()
			east, south := int64(door.X-x), int64(door.Z-z)
			if distance := east*east + south*south; !found || distance < least {
				at, least, found = door, distance, true
			}
		}
	}
	return at, searchRings * r.Structure.Spacing, found
}

func (s *site) doorstep() terrain.BlockPos {
	return terrain.BlockPos{X: s.middle().X, Y: s.box.Min.Y + s.rule.Structure.Sink, Z: s.box.Max.Z + 1}
}

// ring returns the squares that are just so many away, along one axis or the other.
func (q square) ring(away int32) (squares []square) {
	for z := -away; z <= away; z++ {
		for x := -away; x <= away; x++ {
			if max(x, -x, z, -z) == away {
				squares = append(squares, square{q.rule, q.x + x, q.z + z})
			}
		}
	}
	return squares
}
