package hills1

import "sync"

// lattice is the relief sampled around a tile: at each block's centre, or every latticeMetres
// where blocks are smaller, with the points between interpolated.
type lattice struct {
	sites   [maxSide * maxSide]site
	side    int
	x0, z0  int32
	spacing int32
	shift   uint8 // log2 of spacing
}

const (
	latticeMetres = 4
	// margin is the points sampled beyond each side: room for a tree that leans in, and its slope.
	margin  = 2
	maxSide = cellSize + 2*margin + 1
)

var lattices = sync.Pool{New: func() any { return new(lattice) }}

// corner returns the point at or before a position, and how far toward the next it lies.
func (l *lattice) corner(x, z int32) (i int, u, v float32) {
	x, z = x-l.x0, z-l.z0
	per := 1 / float32(l.spacing)
	i = int(z>>l.shift)*l.side + int(x>>l.shift)
	return i, mul(float32(x&(l.spacing-1)), per), mul(float32(z&(l.spacing-1)), per)
}

func (l *lattice) at(x, z int32) site {
	i, u, v := l.corner(x, z)
	west, east := blend(&l.sites[i], &l.sites[i+l.side], v), blend(&l.sites[i+1], &l.sites[i+l.side+1], v)
	return blend(&west, &east, u)
}

func (l *lattice) heightAt(x, z int32) float32 {
	i, u, v := l.corner(x, z)
	s := l.sites[i:]
	return lerp(lerp(s[0].height, s[l.side].height, v), lerp(s[1].height, s[l.side+1].height, v), u)
}

func blend(a, b *site, t float32) site {
	return site{
		lerp(a.height, b.height, t), lerp(a.rock, b.rock, t), lerp(a.snow, b.snow, t), lerp(a.desert, b.desert, t),
		lerp(a.wood, b.wood, t), lerp(a.warmth, b.warmth, t), lerp(a.mouth, b.mouth, t), lerp(a.bloom, b.bloom, t),
	}
}
