package mesh

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// Lamp light is warm, unless it comes from a block that is more blue than red. Where both kinds are near, the cool
// light is spread again by itself, and each corner is as cool as that is close to all the light that it has.

// Coolest is the [Quad.Coolness] of a corner whose lamp light is all cool.
const Coolest = 3

// Coolness returns how cool the lamp light is at a corner, from 0 to [Coolest].
func (q Quad) Coolness(corner int) uint32 { return q.Inset >> (2 * corner) & Coolest }

func isCoolLamp(b terrain.Block) bool {
	return b.Info().Light > 0 && b.Info().Colour.B > b.Info().Colour.R
}

func isWarmLamp(b terrain.Block) bool { return b.Info().Light > 0 && !isCoolLamp(b) }

// cool gives the quads their coolness. It uses up the flood's levels, so it comes last.
func (m *Mesher) cool(n *Neighbourhood) {
	const lampShift, allCorners = 16, 0x55
	hasWarm := func(s *Shape) bool { return s != nil && slices.ContainsFunc(s.cell.Palette(), isWarmLamp) }
	mixed := slices.ContainsFunc(n[:], hasWarm)
	if mixed {
		m.chosen.gather(n, maskCool)
		m.flood.begin(n, false)
		m.flood.spreadLamps(n, &m.chosen)
	}
	for i := range m.quads {
		switch q := &m.quads[i]; {
		case q.Light>>lampShift == 0:
		case mixed:
			for corner, place := range q.Corners() {
				_, lamp := q.LightAt(corner)
				q.Inset |= m.flood.coolness(place, lamp) << (2 * corner)
			}
		default:
			q.Inset |= Coolest * allCorners
		}
	}
}

// coolness returns that of a corner, given in sixteenths, which has some level of lamp light in all. The flood must
// hold only the cool light.
func (f *flood) coolness(corner [3]int, lamp uint32) uint32 {
	x, y, z := corner[0]/sixteenths, corner[1]/sixteenths, corner[2]/sixteenths
	var cool uint32
	for i := range 8 {
		cool = max(cool, uint32(f.kept(fieldAt(x-i&1, z-i>>1&1), y-i>>2+fieldMargin)>>4))
	}
	if cool == 0 {
		return 0
	}
	return Coolest - min(lamp-min(cool, lamp), Coolest)
}
