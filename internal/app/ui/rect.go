package ui

// Rect is an upright rectangle.
type Rect struct{ X, Y, W, H float32 }

// Right returns the x of its right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom returns the y of its lower edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Contains reports whether a point is inside.
func (r Rect) Contains(x, y float32) bool {
	return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom()
}

// Overlaps reports whether it shares any point with another.
func (r Rect) Overlaps(o Rect) bool { return !r.intersect(o).empty() }

// Inset returns the rectangle with each side moved inward.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Centre returns a rectangle of a size with the same middle.
func (r Rect) Centre(w, h float32) Rect { return r.Inset((r.W-w)/2, (r.H-h)/2) }

// CutTop takes a strip off the top, and a gap after it.
func (r *Rect) CutTop(h, gap float32) Rect {
	strip := Rect{r.X, r.Y, r.W, h}
	r.Y, r.H = r.Y+h+gap, r.H-h-gap
	return strip
}

// CutBottom takes a strip off the bottom, and a gap above it.
func (r *Rect) CutBottom(h, gap float32) Rect {
	r.H -= h + gap
	return Rect{r.X, r.Bottom() + gap, r.W, h}
}

// CutLeft takes a strip off the left, and a gap after it.
func (r *Rect) CutLeft(w, gap float32) Rect {
	strip := Rect{r.X, r.Y, w, r.H}
	r.X, r.W = r.X+w+gap, r.W-w-gap
	return strip
}

// CutRight takes a strip off the right, and a gap before it.
func (r *Rect) CutRight(w, gap float32) Rect {
	r.W -= w + gap
	return Rect{r.Right() + gap, r.Y, w, r.H}
}

// Part returns the i-th of n equal parts that stand side by side, with a [Gap] between them.
func (r Rect) Part(i, n int) Rect {
	w := (r.W - Gap*float32(n-1)) / float32(n)
	return Rect{r.X + float32(i)*(w+Gap), r.Y, w, r.H}
}

// Tile returns the i-th square of a grid that fills it in reading order.
func (r Rect) Tile(i, across int) Rect {
	edge := r.W / float32(across)
	return Rect{r.X + float32(i%across)*edge, r.Y + float32(i/across)*edge, edge, edge}
}

func (r Rect) intersect(o Rect) Rect {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return Rect{x, y, min(r.Right(), o.Right()) - x, min(r.Bottom(), o.Bottom()) - y}
}

func (r Rect) empty() bool { return r.W <= 0 || r.H <= 0 }
