package hud

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
)

// nameMetres is how far away a player's name is shown.
const nameMetres = 64

func (p *play) drawNames(f display.Frame) {
	u, self := p.ui, mgl64.Vec3(p.client.Self().Pos)
	for _, e := range f.Entities {
		height := either(e.Guise&protocol.Gliding != 0, 3.0, 2) // metres, to clear a wing or a head
		head := mgl64.Vec3(e.Pos).Add(mgl64.Vec3{0, height, 0})
		if x, y, ok := f.Project(head); ok && e.Kind == protocol.Player && head.Sub(self).Len() < nameMetres {
			u.Tag(x/u.Scale(), y/u.Scale()-ui.Body.Leading(), e.Name, middle)
		}
	}
}

// drawPlayers lists who is in the game, in up to four lists side by side.
func (p *play) drawPlayers() {
	const pitch, rows, width, mostLists = 24, 14, 170, 4
	u, online := p.ui, p.client.Online()
	heading := screen.Count(int64(len(online)), "player")
	if more := len(online) - rows*mostLists; more > 0 {
		online = append(online[:rows*mostLists-1], fmt.Sprintf("and %d more", more+1))
	}
	lists := max((len(online)+rows-1)/rows, 1)
	w := float32(lists)*width + 2*ui.Padding
	h := float32(min(len(online), rows)+1)*pitch + 2*ui.Padding
	r := u.Panel(ui.Rect{X: (u.Bounds().W - w) / 2, Y: 2 * screen.Margin, W: w, H: h})
	u.Text(r.CutTop(pitch, 0), heading, ui.Note.At(ui.Middle))
	for i, name := range online {
		style := middle
		if name == p.config.Name {
			style = style.In(ui.Gold)
		}
		line := ui.Rect{X: r.X + float32(i/rows)*width, Y: r.Y + float32(i%rows)*pitch, W: width, H: pitch}
		u.Text(line, name, style)
	}
}

// figureOf returns a player who is near enough to be drawn, or nil.
func (p *play) figureOf(name string) *client.Entity {
	for i := range p.entities {
		if e := &p.entities[i]; e.Kind == protocol.Player && e.Name == name {
			return e
		}
	}
	return nil
}
