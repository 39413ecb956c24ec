package anatomy

import (
	"slices"

	"terrace.example/terrace/game"
)

// rgb is a colour, with each channel from 0 to 255.
type rgb [3]int

func split(colour uint32) rgb {
	return rgb{int(colour >> 16 & 255), int(colour >> 8 & 255), int(colour & 255)}
}

func (c rgb) joined() uint32 { return uint32(c[0]<<16 | c[1]<<8 | c[2]) }

// brightness is never zero.
func (c rgb) brightness() int { return 3*c[0] + 6*c[1] + c[2] + 1 }

// difference returns the square of the distance between two colours.
func difference(a, b uint32) (sum int) {
	from, to := split(a), split(b)
	for i := range from {
		sum += (from[i] - to[i]) * (from[i] - to[i])
	}
	return sum
}

// Recoloured returns parts in which the main colour and its shades have become another and its shades. Details such
// as eyes and horns keep theirs.
func Recoloured(parts []game.Part, colour uint32) []game.Part {
	const shadeDistance = 90
	main := mainColour(parts)
	parts = slices.Clone(parts)
	for i := range parts {
		p := &parts[i]
		if difference(p.Colour, main) > shadeDistance*shadeDistance {
			continue
		}
		shade := split(colour)
		for channel := range shade {
			shade[channel] = min(shade[channel]*split(p.Colour).brightness()/split(main).brightness(), 255)
		}
		p.Colour = shade.joined()
		p.Dye = ""
	}
	return parts
}

// mainColour returns that of the part with the largest surface. A person's is that of their shirt.
func mainColour(parts []game.Part) (colour uint32) {
	largest := -1
	for _, p := range parts {
		if p.Dye == "shirt" {
			return p.Colour
		}
		b := Box{p.Min, p.Max}
		x, y, z := int(b.size(0)), int(b.size(1)), int(b.size(2))
		if surface := x*y + y*z + z*x; surface > largest {
			largest, colour = surface, p.Colour
		}
	}
	return colour
}

// commonColours returns up to some number of colours that stand for all of a list. It starts with the commonest, and
// goes on with whichever is most missed, so that small details such as eyes outlast the shades of a hide.
func commonColours(colours []uint32, most int) (chosen []uint32) {
	counts := map[uint32]int{}
	var distinct []uint32
	for _, colour := range colours {
		if counts[colour] == 0 {
			distinct = append(distinct, colour)
		}
		counts[colour]++
	}
	const mostCounted = 32
	missed := func(colour uint32) int {
		if len(chosen) == 0 {
			return counts[colour]
		}
		return min(counts[colour], mostCounted) * difference(colour, nearestColour(chosen, colour))
	}
	for len(chosen) < min(most, len(distinct)) {
		chosen = append(chosen, slices.MaxFunc(distinct, func(a, b uint32) int { return missed(a) - missed(b) }))
	}
	return chosen
}

func nearestColour(palette []uint32, to uint32) uint32 {
	return slices.MinFunc(palette, func(a, b uint32) int { return difference(a, to) - difference(b, to) })
}
