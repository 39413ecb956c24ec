package bitplane

const (
	// MaxSlide is the furthest that [Slides] looks up or down.
	MaxSlide = 7
	// NoSlide marks a column that is not its neighbour, slid.
	NoSlide = -1
)

// Slide moves a column's bits up, or down if by is negative. The bit at the end that they leave is repeated.
func Slide(column uint32, by int) uint32 {
	if by <= 0 {
		return uint32(int32(column) >> (-by & 31))
	}
	return column<<(by&31) | -(column&1)>>((Size-by)&31)
}

// Changes sets dst to the blocks whose index is not that of the block under them.
func Changes(dst *Mask, planes []Mask) {
	if vector {
		changesVector(dst, planes)
	} else {
		changesPortably(dst, planes)
	}
}

// Slides compares each column with the one that is back columns before it, where back is from 1 to Size. If sliding
// that until their highest [Changes] are level makes them the same, dst has the slide plus MaxSlide. If not, it has
// NoSlide.
func Slides(dst *[Columns]int32, planes []Mask, changes *Mask, back int) {
	if back < 1 || back > Size {
		panic("bitplane: a column can be compared only with one in the same line or the last")
	}
	if !vector {
		slidesPortably(dst[:], planes, changes, back)
		return
	}
	// The assembly leaves out the first line, where it would read what is before a mask.
	slidesPortably(dst[:Size], planes, changes, back)
	slidesVector(dst, planes, changes, -4*back)
}
