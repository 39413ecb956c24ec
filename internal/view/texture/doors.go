package texture

// panelling says how much light each place inside a door's frame takes, from x = 3 to 12 and from y = 2 to 12.
type panelling func(x, y int) float32

const (
	groove = 0.62
	sunken = 0.88
	proud  = 1.06
)

func panelled(x, y int) float32 {
	switch {
	case x == 7 || x == 8:
		return proud
	case y == 2 || x == 3 || x == 9:
		return groove
	}
	return sunken
}

func coffered(x, y int) float32 {
	switch y {
	case 7, 8:
		return proud
	case 3, 9:
		return panelled(x, 2)
	}
	return panelled(x, y)
}

func papered(x, y int) float32 {
	if x == 7 || x == 8 || y == 7 {
		return sunken
	}
	return 1.3
}

func boarded(x, y int) float32 {
	switch {
	case y == 4 || y == 11: // straps
		return 0.48 + when(x%3 == 1, 0.9)
	case x%3 == 0:
		return 0.72
	}
	return 1
}

func louvred(_, y int) float32 { return [3]float32{0.55, 1.14, 0.92}[y%3] }

func slatted(x, _ int) float32 { return [3]float32{0.55, 1.1, 0.95}[x%3] }

func braced(x, y int) float32 {
	switch off := min(abs(x-y), abs(x+y-15)); off {
	case 0:
		return 1.2
	case 1:
		return proud
	}
	return 0.7
}

func latticed(x, y int) float32 {
	if (x+y)%4 == 3 || (x-y+Size)%4 == 0 {
		return 1.1
	}
	return 0.74
}

func riveted(x, y int) float32 {
	switch {
	case x == 3 || y == 2 || y == 3:
		return 0.72
	case (x == 5 || x == 10) && (y == 5 || y == 10):
		return 1.3
	case (x == 6 || x == 11) && (y == 6 || y == 11):
		return 0.7
	}
	return 0.94
}

// sheet is rolled metal.
func sheet(t texel) rgba { return t.base.times(1 + 0.04*t.blotch(8) + 0.015*t.grain(1, 4)) }

// door has its hinge on the left. The block's shape cuts the window of its upper half.
func door(panel panelling, stuff pattern) pattern {
	return func(t texel) rgba {
		t.base = t.base.times(0.88) // to show in a wall of its own stuff
		switch {
		case t.pose.Upper && t.in(13, 14, 14, 15):
			return handleFor(t.base).times(1.1 - 0.3*float32(t.y-14))
		case !t.pose.Upper && t.in(3, 2, 12, 12):
			return stuff(t).times(panel(t.x, t.y))
		case t.x == 0 || t.x == Size-1:
			return t.base.times(0.78)
		}
		return stuff(t).times(proud)
	}
}

// handleFor returns a metal that shows against a door.
func handleFor(door rgba) rgba {
	if door[2] > 0.55 {
		return fromHex(0x55565a)
	}
	return iron
}

// trapdoor has a frame as wide as it is thick, so that one picture serves for its edges too.
func trapdoor(panel panelling, stuff pattern) pattern {
	return func(t texel) rgba {
		switch x, y := min(t.x, Size-1-t.x), min(t.y, Size-1-t.y); {
		case x == 1 && y == 1:
			return handleFor(t.base).times(0.8)
		case t.inset() == 0:
			return t.base.times(0.8)
		case t.inset() > 2:
			return stuff(t).times(panel(t.x, t.y))
		case y < x: // the grain follows the frame
			t.x, t.y = t.y, t.x
		}
		return stuff(t).times(1.1)
	}
}
