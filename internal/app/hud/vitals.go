package hud

import (
	"image"
	"image/color"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

// symbolEdge is the size of a heart, a drumstick or a bubble.
const symbolEdge = 20

// symbol is a picture of ten by ten: an edge (#), a body (o) and a shine (+).
type symbol struct {
	name        string
	body, shine color.NRGBA
	rows        string
}

var (
	heart = symbol{"heart", color.NRGBA{228, 48, 56, 255}, color.NRGBA{255, 190, 190, 255}, `
		.###..###. #ooo##ooo# #o+oooooo# #o+oooooo# #oooooooo#
		.#oooooo#. ..#oooo#.. ...#oo#... ....##.... ..........`}
	drumstick = symbol{"drumstick", color.NRGBA{196, 118, 52, 255}, color.NRGBA{250, 232, 204, 255}, `
		..####.... .#oooo#... #oo+ooo#.. #o+oooo#.. #oooooo#..
		.#ooooo#.. ..###o+### .....##++# ......#+#. ......##..`}
	bubble = symbol{"bubble", color.NRGBA{88, 170, 244, 255}, color.NRGBA{236, 248, 255, 255}, `
		...####... .##oooo##. .#o++ooo#. #o++ooooo# #o+oooooo#
		#oooooooo# #oooooo+o# .#oooooo#. .##oooo##. ...####...`}
	breastplate = symbol{"breastplate", color.NRGBA{184, 192, 204, 255}, color.NRGBA{250, 252, 255, 255}, `
		.###..###. #o+o##ooo# #+ooooooo# ##o+oooo## .#o+oooo#.
		.#oooooo#. .#oooooo#. .#oooooo#. ..######.. ..........`}
)

// paint draws the symbol with none, one or both of its halves full.
func (s *symbol) paint(edge, halves int) image.Image {
	rows, picture := strings.Fields(s.rows), image.NewNRGBA(image.Rect(0, 0, edge, edge))
	for i := range edge * edge {
		x, y := i%edge, i/edge
		switch mark := rows[y*len(rows)/edge][x*len(rows)/edge]; {
		case mark == '.':
		case mark == '#':
			picture.SetNRGBA(x, y, color.NRGBA{24, 14, 16, 255})
		case 2*x >= halves*edge:
			picture.SetNRGBA(x, y, color.NRGBA{46, 42, 48, 190})
		case mark == '+':
			picture.SetNRGBA(x, y, s.shine)
		default:
			picture.SetNRGBA(x, y, s.body)
		}
	}
	return picture
}

// drawVitals draws health from the left with any armour above it, and food from the right with any loss of breath
// above it.
func (p *play) drawVitals(r ui.Rect) {
	const symbols, pitch = 10, symbolEdge + 1
	gauge := func(s *symbol, x, y, step float32, value, most int) {
		for i := range symbols {
			halves := min(max((2*symbols*value+most-1)/most-2*i, 0), 2)
			place := ui.Rect{X: x + float32(i)*step, Y: y, W: symbolEdge, H: symbolEdge}
			p.ui.Picture(place, s.name, int32(halves), ui.White, func(edge int) image.Image {
				return s.paint(edge, halves)
			})
		}
	}
	gauge(&heart, r.X, r.Y, pitch, int(p.state.Health), game.MaxHealth)
	gauge(&drumstick, r.Right()-symbolEdge, r.Y, -pitch, int(p.state.Food), game.MaxFood)
	if armour := p.armour(); armour > 0 {
		gauge(&breastplate, r.X, r.Y-symbolEdge-4, pitch, armour, 100)
	}
	if p.state.Air < game.MaxAir {
		gauge(&bubble, r.Right()-symbolEdge, r.Y-symbolEdge-4, -pitch, int(p.state.Air), game.MaxAir)
	}
}
