package ui

import "image/color"

// Legible returns a mod's colour, made lighter if it would be lost on [Shade].
func Legible(c color.RGBA) Colour {
	const least = 0.5
	colour := RGB(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B))
	luma := min(0.3*colour[0]+0.59*colour[1]+0.11*colour[2], least)
	return colour.Mix(White, (least-luma)/(1-luma))
}
