package relief

import "math"

// Layer is a site's lie under one position of the sun. It never changes.
type Layer struct {
	*Lie
	// shadow is, for each column, the height below which the sun is hidden by other columns.
	shadow field
}

// Shade casts the land's shadows, given the direction to the sun. Coarser is the next level's layer under the same
// sun, or nil for the coarsest.
//
// It follows parallel rays away from the sun, a row or a column of the site at each step. A ray's shadow is the greater
// of the land's height and its own height a step ago, less the sun's drop over that step.
func (l *Lie) Shade(sun [3]float32, coarser *Layer, pause Pause) *Layer {
	layer := &Layer{Lie: l, shadow: l.newField()}
	s := newSweep(l.Site, sun)
	rays := make([]float32, 2*l.Edge+2)
	for i := range rays {
		rays[i] = unknown
	}
	for step := range pause.rows(0, l.Edge) {
		// The rays drift sideways. This is the first one that is in the site, and how far it is before its column.
		whole, part := math.Modf(float64(step) * s.drift)
		inSite, lag := rays[l.Edge-int(whole):][:l.Edge+1], 1-float32(part)
		for across := range inSite {
			if inSite[across] == unknown {
				inSite[across] = layer.entering(s.index(step, min(across, l.Edge-1)), coarser)
			}
			inSite[across] -= s.drop
		}
		before := l.top[s.index(step, 0)]
		for across := range l.Edge {
			i := s.index(step, across)
			layer.shadow[i] = inSite[across] + (inSite[across+1]-inSite[across])*lag
			if y := l.top[i] + (before-l.top[i])*lag; y > inSite[across] {
				inSite[across] = y
			}
			before = l.top[i]
		}
	}
	return layer
}

// entering returns the height of the shadow that comes into the site at a column on its edge.
func (l *Layer) entering(i int, coarser *Layer) float32 {
	if coarser == nil {
		return l.ground[i]
	}
	return sample(coarser.Site, coarser.shadow, l.Site, i%l.Edge, i/l.Edge)
}

// sweep is an order in which to visit a site's columns: step by step away from the sun, and across the way that the
// shadows drift.
type sweep struct {
	first, perStep, perAcross int
	// drift is the columns that a shadow moves across in a step, from 0 to 1. drop is the metres that it falls.
	drift float64
	drop  float32
}

func newSweep(site Site, sun [3]float32) sweep {
	// A sun on the horizon casts shadows without end, and one overhead has no bearing.
	const leastRise, leastBearing = 0.012, 1e-3
	along, across := float64(sun[0]), float64(sun[2])
	s := sweep{perStep: 1, perAcross: site.Edge}
	if math.Abs(across) > math.Abs(along) {
		along, across = across, along
		s.perStep, s.perAcross = s.perAcross, s.perStep
	}
	if along > 0 {
		s.first += (site.Edge - 1) * s.perStep
		s.perStep = -s.perStep
	}
	if across > 0 {
		s.first += (site.Edge - 1) * s.perAcross
		s.perAcross = -s.perAcross
	}
	along = max(math.Abs(along), leastBearing)
	s.drift = math.Abs(across) / along
	s.drop = site.block() * max(sun[1], leastRise) / float32(along)
	return s
}

func (s sweep) index(step, across int) int { return s.first + step*s.perStep + across*s.perAcross }
