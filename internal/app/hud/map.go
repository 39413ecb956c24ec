package hud

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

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
	*play
	mapGestures
	view mapView
	land mapLand
	// adrift is set once the map has been moved. Until then it follows the player.
	adrift bool
	// shown is the marks of the latest pass.
	shown []shownMark
	// faced is what the player was looking at as the map opened. It is nil if that was the sky, or is not yet known.
	faced *terrain.BlockPos
}

func (p *play) showMap() {
	m := &mapScreen{play: p, view: mapView{zoom: p.mapZoom}, land: mapLand{keeper: p.keeper}}
	p.deck.Push(&screen.Screen{Draw: m.draw, Touched: m.pinch, Leave: func() {
		p.mapZoom = m.view.zoom
		m.land.close()
	}})
	if p.config.Watching {
		return
	}
	eye, yaw, pitch := p.deck.Window.Eye(p.client.Self()), p.yaw, p.pitch
	p.deck.Background(func() func() {
		faced := farAim(p.client, eye, yaw, pitch)
		return func() { m.faced = faced }
	})
}

func (m *mapScreen) self() mgl64.Vec3 { return m.client.Self().Pos }

// goTo puts a place in the middle.
func (m *mapScreen) goTo(pos mgl64.Vec3) { m.view.middle, m.adrift = pos, true }

func (m *mapScreen) draw() {
	m.deck.Dim()
	m.followGrip()
	foot := m.drawPanel()
	m.drawFoot(foot)
	overButtons := m.drawZoomButtons()
	m.drawNotice(m.view.rect.Bottom() - 2*ui.Line)
	m.takeKeys()
	m.takePointer(overButtons)
}

// drawPanel draws all that is not a control, and returns the room under the map.
func (m *mapScreen) drawPanel() (foot ui.Rect) {
	u, v := m.ui, &m.view
	room := u.Bounds().Inset(screen.Margin, screen.Margin)
	v.rect = u.Panel(room.Centre(min(room.W, mapWidth), min(room.H, mapHeight))).Inset(-ui.Gap, -ui.Gap)
	foot = v.rect.CutBottom(either[float32](u.IsSlim(), 2*ui.Line+ui.Gap, ui.Line), ui.Gap)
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
	k := &marker{ui: u, room: v.rect.Inset(4, 4)}
	if m.faced != nil {
		drawDots(u, v, self, middleOf(*m.faced))
	}
	drawScale(k, v)
	m.shown = drawMapMarks(k, v, m.allMarks(), self)
	for _, e := range m.entities {
		isFriend := func(s shownMark) bool { return s.kind == friendMark && s.name == e.Name }
		x, y := v.pointOf(e.Pos)
		if e.Kind == protocol.Player && v.rect.Contains(x, y) && !slices.ContainsFunc(m.shown, isFriend) {
			place := ui.Rect{X: x, Y: y}.Centre(18, 18)
			k.arrow(place, e.Yaw, ui.Dim)
			k.label(e.Name, place, ui.Ink)
		}
	}
	x, y, offMap := v.pointToward(self)
	place, step := ui.Rect{X: x, Y: y}.Centre(24, 24), self.Sub(v.middle)
	k.arrow(place, either(offMap, bearingOf(step[0], step[2]), m.yaw), ui.White)
	if offMap {
		k.label("You", place, ui.Ink)
	}
	if m.adrift {
		u.Outline(v.rect.Centre(12, 12), 6, 3.5, ui.Black.Faded(0.5))
		u.Outline(v.rect.Centre(10, 10), 5, 1.5, ui.White)
	}
	k.label("North", ui.Rect{X: v.rect.X, Y: v.rect.Y, W: v.rect.W}, ui.Ink)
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
	count := either(m.config.Watching, 1, 4)
	var buttons ui.Rect
	if u.IsSlim() {
		buttons = r.CutBottom(ui.Line, ui.Gap)
	} else {
		buttons = r.CutRight(float32(count)*(buttonWidth+ui.Gap)-ui.Gap, ui.Gap)
	}
	r = r.Inset(4, 0)
	u.Text(r.CutTop(r.H/2, 0), "You are at "+coordinates(blockOf(m.self())), ui.Note.In(ui.Ink))
	if m.config.Watching {
		u.Text(r, "Drag to move the map", ui.Note)
	} else {
		u.Text(r, either(m.deck.HasTouch(), "Tap", "Click")+" to pin a place, drag to move", ui.Note)
		m.drawPinButtons(buttons.Part(0, count), buttons.Part(1, count), buttons.Part(2, count))
	}
	if u.Button(buttons.Part(count-1, count), "Close", ui.Plain) || m.deck.Escaped() || m.deck.Pressed(prefs.Map) {
		m.deck.Pop()
	}
}

func (m *mapScreen) drawPinButtons(here, ahead, list ui.Rect) {
	u := m.ui
	if u.Button(here, "Pin here", ui.Plain) {
		m.showPin(protocol.Place{At: either(m.adrift, m.groundAt(m.view.middle), blockOf(m.self()))})
	}
	if u.Button(ahead, "Pin ahead", either(m.faced != nil, ui.Plain, ui.Disabled)) {
		m.showPin(protocol.Place{At: *m.faced})
	}
	if u.Button(list, "Places", ui.Plain) {
		m.showPlaces()
	}
	switch {
	case m.deck.HasTouch():
	case u.Over(here):
		u.Tip(either(m.adrift, "Pins the middle of the map.", "Pins where you are."))
	case u.Over(ahead) && m.faced != nil:
		u.Tip("Pins what you are looking at, " + howFar(middleOf(*m.faced).Sub(m.self()).Len()) + " away.")
	case u.Over(ahead):
		u.Tip("Look at a place, however far away, and then open the map to pin it.")
	}
}

// groundAt returns the place on the ground at a place on the map. Where the map has no land, it is as high as the
// player.
func (m *mapScreen) groundAt(pos mgl64.Vec3) terrain.BlockPos {
	at, known := m.land.top(pos)
	if !known {
		at.Y = blockOf(m.self()).Y - 1
	}
	return at.Offset(0, 1, 0)
}
