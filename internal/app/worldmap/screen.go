package worldmap

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// The largest that a map is drawn, which keeps its sheets well under the most that a keeper paints.
const mapWidth, mapHeight = 1400, 1040

// mapScreen shows the land that the player has seen, with their marks.
type mapScreen struct {
	*Map
	ui *ui.UI
	gestures
	view view
	land land
	// adrift is set once the map has been moved. Until then it follows the player.
	adrift bool
	// shown is the marks of the latest pass.
	shown []shownMark
	// yaw is the way that the player faces, in degrees.
	yaw float64
	// faced is what the player was looking at as the map opened. It is nil if that was the sky, or is not yet known.
	faced *terrain.BlockPos
}

func (m *mapScreen) self() mgl64.Vec3 { return m.Client.Self().Pos }

// goTo puts a place in the middle.
func (m *mapScreen) goTo(pos mgl64.Vec3) { m.view.middle, m.adrift = pos, true }

func (m *mapScreen) draw() {
	m.Deck.Dim()
	m.followGrip()
	foot := m.drawPanel()
	m.drawFoot(foot)
	overButtons := m.drawZoomButtons()
	m.DrawNotice(m.view.rect.Bottom() - 2*ui.Line)
	m.takeKeys()
	m.takePointer(overButtons)
}

// drawPanel draws all that is not a control, and returns the room under the map.
func (m *mapScreen) drawPanel() (foot ui.Rect) {
	u, v := m.ui, &m.view
	room := u.Bounds().Inset(screen.Margin, screen.Margin)
	v.rect = u.Panel(room.Centre(min(room.W, mapWidth), min(room.H, mapHeight))).Inset(-ui.Gap, -ui.Gap)
	footHeight := float32(ui.Line)
	if u.IsSlim() {
		footHeight += ui.Gap + ui.Line
	}
	foot = v.rect.CutBottom(footHeight, ui.Gap)
	v.scale = float64(u.Scale())
	if !m.adrift {
		v.middle = m.self()
	}
	u.Clip(v.rect, func() {
		m.land.draw(u, v)
		m.drawMarks()
	})
	return foot
}

func (m *mapScreen) drawMarks() {
	u, v, self := m.ui, &m.view, m.self()
	k := &marks.Marker{UI: u, Room: v.rect.Inset(4, 4)}
	if m.faced != nil {
		drawDots(u, v, self, marks.MiddleOf(*m.faced))
	}
	drawScale(k, v)
	m.shown = drawMarks(k, v, m.Marks(), self)
	for _, e := range m.Entities() {
		isFriend := func(s shownMark) bool { return s.Kind == marks.Friend && s.Name == e.Name }
		x, y := v.pointOf(e.Pos)
		if e.Kind == protocol.Player && v.rect.Contains(x, y) && !slices.ContainsFunc(m.shown, isFriend) {
			place := ui.Rect{X: x, Y: y}.Centre(18, 18)
			k.Arrow(place, e.Yaw, ui.Dim)
			k.Label(e.Name, place, ui.Ink)
		}
	}
	x, y, offMap := v.pointToward(self)
	place, step := ui.Rect{X: x, Y: y}.Centre(24, 24), self.Sub(v.middle)
	if offMap {
		k.Arrow(place, marks.BearingOf(step[0], step[2]), ui.White)
		k.Label("You", place, ui.Ink)
	} else {
		k.Arrow(place, m.yaw, ui.White)
	}
	if m.adrift {
		u.Outline(v.rect.Centre(12, 12), 6, 3.5, ui.Black.Faded(0.5))
		u.Outline(v.rect.Centre(10, 10), 5, 1.5, ui.White)
	}
	k.Label("North", ui.Rect{X: v.rect.X, Y: v.rect.Y, W: v.rect.W}, ui.Ink)
}

// drawZoomButtons draws those that lie on the map, and reports whether the pointer is on them.
func (m *mapScreen) drawZoomButtons() (over bool) {
	u, corner := m.ui, m.view.rect.Inset(ui.Gap, ui.Gap)
	column := corner.CutRight(ui.Line+6, 0)
	button := func(label string) bool {
		r := column.CutBottom(column.W, 4)
		over = over || u.Over(r)
		return u.Button(r, label, ui.Plain)
	}
	if button("−") {
		m.zoomBy(1)
	}
	if button("+") {
		m.zoomBy(-1)
	}
	if m.adrift && button("Me") {
		m.adrift = false
	}
	return over
}

func (m *mapScreen) drawFoot(r ui.Rect) {
	const buttonWidth = 96
	u := m.ui
	count, help := 4, "Click to pin a place, drag to move"
	switch {
	case m.Watching:
		count, help = 1, "Drag to move the map"
	case m.Deck.HasTouch():
		help = "Tap to pin a place, drag to move"
	}
	var buttons ui.Rect
	if u.IsSlim() {
		buttons = r.CutBottom(ui.Line, ui.Gap)
	} else {
		buttons = r.CutRight(float32(count)*(buttonWidth+ui.Gap)-ui.Gap, ui.Gap)
	}
	r = r.Inset(4, 0)
	u.Text(r.CutTop(r.H/2, 0), "You are at "+marks.Coordinates(marks.BlockOf(m.self())), ui.Note.In(ui.Ink))
	u.Text(r, help, ui.Note)
	if !m.Watching {
		m.drawPinHere(buttons.Part(0, count))
		m.drawPinAhead(buttons.Part(1, count))
		if u.Button(buttons.Part(2, count), "Places", ui.Plain) {
			m.showPlaces()
		}
	}
	if u.Button(buttons.Part(count-1, count), "Close", ui.Plain) || m.Deck.Escaped() || m.Deck.Pressed(prefs.Map) {
		m.Deck.Pop()
	}
}

// groundAt returns the place on the ground at a place on the map. Where the map has no land, it is as high as the
// player.
func (m *mapScreen) groundAt(pos mgl64.Vec3) terrain.BlockPos {
	at, known := m.land.top(pos)
	if !known {
		at.Y = marks.BlockOf(m.self()).Y - 1
	}
	return at.Offset(0, 1, 0)
}
