package render

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/protocol"
)

const (
	margin   = 10
	slotSize = 50
	// nameMetres is how far away a player's name is shown.
	nameMetres = 64
	noticeTime = 2 * time.Second
	// hintTime is how long a newcomer is shown the keys.
	hintTime = 12 * time.Second
)

// notify shows a few words over the hotbar.
func (g *game) notify(text string) { g.notice, g.noticed = text, time.Now() }

func (g *game) drawHUD(cam *camera, self client.Self) {
	c := &g.canvas
	for i := range g.scenery.entities {
		e := &g.scenery.entities[i]
		head := mgl64.Vec3(e.Pos).Add(mgl64.Vec3{0, 2, 0})
		if x, y, ok := cam.toScreen(head); ok && e.Kind == protocol.Player && head.Sub(cam.eye).Len() < nameMetres {
			c.centredLabel(x/c.scale, y/c.scale-lineHeight, e.Name)
		}
	}
	x, y := c.width/2, c.height/2
	for i, colour := range []mgl32.Vec4{{0, 0, 0, 0.35}, white} {
		long, short := 9-float32(i), 2-float32(i)
		c.rect(x-long, y-short, 2*long, 2*short, colour)
		c.rect(x-short, y-long, 2*short, 2*long, colour)
	}
	top := g.drawHotbar()
	switch {
	case time.Since(g.noticed) < noticeTime:
		c.centredLabel(x, top-lineHeight-margin, g.notice)
	case !g.scenery.progress().shown:
		c.centredLabel(x, top-lineHeight-margin, "Loading the world…")
	case time.Since(g.options.Started) < hintTime && g.options.Screenshot == "" && !g.typing:
		c.centredLabel(x, top-lineHeight-margin, "WASD to walk  ·  left click digs, right click places  ·  Esc for all keys")
	}
	top -= lineHeight + 2*margin
	if g.typing {
		lines := c.wrap("> "+string(g.draft)+"_", c.width-2*margin-2*padding)
		c.rect(margin, top+margin/2, c.width-2*margin, lineHeight, backdrop)
		c.text(margin+padding, top+margin/2, lines[len(lines)-1], white)
	}
	g.chat.draw(c, top, g.typing)
	if g.overlay {
		for i, line := range g.overlayLines(self) {
			c.label(margin, margin+float32(i)*lineHeight, line, white)
		}
	}
	if !g.captured && g.options.Screenshot == "" {
		g.drawKeys()
	}
}

// drawHotbar returns its top.
func (g *game) drawHotbar() float32 {
	c := &g.canvas
	left, top := (c.width-slotSize*float32(len(g.hotbar)))/2, c.height-slotSize-margin
	c.rect(left-2, top-2, slotSize*float32(len(g.hotbar))+4, slotSize+4, backdrop)
	for i, block := range g.hotbar {
		x := left + float32(i)*slotSize
		if i == g.slot {
			c.rect(x, top, slotSize, slotSize, white)
			c.rect(x+2, top+2, slotSize-4, slotSize-4, mgl32.Vec4{0.27, 0.3, 0.36, 1})
		} else {
			c.rect(x+2, top+2, slotSize-4, slotSize-4, mgl32.Vec4{1, 1, 1, 0.1})
		}
		c.text(x+4, top+14, block.String(), white)
	}
	return top
}

var keyHelp = [...][2]string{
	{"W A S D", "walk"},
	{"Space", "jump; swim or fly up"},
	{"Shift", "sneak; swim or fly down"},
	{"Ctrl", "sprint; fly fast"},
	{"F, or Space twice", "fly"},
	{"Left, right click", "dig, place"},
	{"Middle click", "pick the aimed block"},
	{"1 to 9, wheel", "choose a block"},
	{"T, or /", "chat, or a command"},
	{"− and +", "see less or more, to 16 km"},
	{"F1, F3", "hide the interface, show figures"},
}

func (g *game) drawKeys() {
	const width, column, row = 460, 190, lineHeight + 2
	c := &g.canvas
	height := float32(len(keyHelp)+3) * row
	x, y := (c.width-width)/2, max((c.height-height)/2-slotSize/2, 0)
	c.rect(x, y, width, height, mgl32.Vec4{0.05, 0.06, 0.09, 0.88})
	const title = "Click to play  ·  Q to quit"
	c.text((c.width-c.measure(title))/2, y+row*0.6, title, mgl32.Vec4{1, 0.9, 0.55, 1})
	for i, keys := range keyHelp {
		c.text(x+24, y+(float32(i)+2.2)*row, keys[0], white)
		c.text(x+column, y+(float32(i)+2.2)*row, keys[1], mgl32.Vec4{0.75, 0.8, 0.86, 1})
	}
}

func (g *game) overlayLines(self client.Self) []string {
	stats, path, minutes := g.client.Stats(), "TLS", int(g.timeOfDay()*24*60)
	if stats.Datagrams {
		path = "UDP"
	}
	lines := []string{
		fmt.Sprintf("%.2f, %.2f, %.2f   yaw %.0f  pitch %.0f   %02d:%02d", self.Pos[0], self.Pos[1], self.Pos[2], g.yaw, g.pitch, minutes/60, minutes%60),
		fmt.Sprintf("frame %.1f ms (%.0f a second)", g.frameTime.Seconds()*1000, 1/g.frameTime.Seconds()),
		fmt.Sprintf("view %d m, detail %d: %d cells, %d quads drawn, %d cells to come", g.view.Metres, g.view.Detail, g.scenery.progress().cellsDrawn, g.scenery.progress().quadsDrawn, stats.PendingCells),
		fmt.Sprintf("%s, %.1f MB in, %d entities, %d mismatches", path, float64(stats.BytesIn)/1e6, len(g.scenery.entities), stats.Mismatches),
	}
	for tier, counts := range g.rt.Stats().Tiers {
		lines = append(lines, fmt.Sprintf("tier %d: %d queued, %d done, %d late, p99 %.1f ms late", tier, counts.Queued, counts.Done, counts.Late, counts.LatenessP99.Seconds()*1000))
	}
	if g.aim.found {
		lines = append(lines, fmt.Sprintf("%s at %v", g.aim.block.Info().Name, g.aim.at))
	}
	return lines
}
