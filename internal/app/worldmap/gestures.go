package worldmap

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// gestures is what the pointer and the fingers are doing to a map.
type gestures struct {
	// grip is nil unless the pointer holds the map.
	grip *grip
	// turned is the part of a notch that the wheel has turned and that has not yet counted.
	turned float32
	// pinchers is the fingers on the screen, up to two. spread is how far apart they were at the last zoom.
	pinchers map[int]*screen.Finger
	spread   float64
	// pinched is set from when a second finger comes down until a new gesture begins.
	pinched bool
}

// grip is the pointer's hold on a map.
type grip struct {
	screen.Finger
	// place is what it came down on.
	place mgl64.Vec3
	// dragged is set once it has moved too far to be a click.
	dragged bool
}

// followGrip keeps the place that the pointer holds under it.
func (m *mapScreen) followGrip() {
	g := m.grip
	if g == nil {
		return
	}
	g.X, g.Y = m.ui.Pointer()
	g.dragged = g.dragged || g.Strayed()
	if g.dragged {
		m.adrift = true
		m.view.put(g.place, g.X, g.Y)
	}
}

func (m *mapScreen) zoomBy(steps int) {
	m.view.zoom = min(max(m.view.zoom+steps, closestZoom), widestZoom)
}

// zoomAbout zooms, and keeps what is at a point where it is.
func (m *mapScreen) zoomAbout(steps int, x, y float32) {
	place := m.view.placeOf(x, y)
	m.zoomBy(steps)
	m.adrift = true
	m.view.put(place, x, y)
}

func (m *mapScreen) takeKeys() {
	const points = 60
	u := m.ui
	// Unlike [screen.Deck.Pressed], this takes the repeats of a held key.
	pressed := func(arrow ui.Key, action prefs.Action) bool { return u.Pressed(arrow, m.Deck.Prefs.Keys[action]) }
	move := func(east, south float64) {
		step := mgl64.Vec3{east, 0, south}.Mul(points * m.view.metres())
		m.goTo(marks.MiddleOf(marks.BlockOf(m.view.middle.Add(step))))
	}
	switch {
	case u.Event().Key == ui.MouseLeft:
	case pressed(ui.ArrowUp, prefs.Forward):
		move(0, -1)
	case pressed(ui.ArrowDown, prefs.Back):
		move(0, 1)
	case pressed(ui.ArrowLeft, prefs.Left):
		move(-1, 0)
	case pressed(ui.ArrowRight, prefs.Right):
		move(1, 0)
	case m.Deck.Pressed(prefs.SeeMore), u.Pressed(ui.PageUp):
		m.zoomBy(-1)
	case m.Deck.Pressed(prefs.SeeLess), u.Pressed(ui.PageDown):
		m.zoomBy(1)
	case u.Pressed(ui.Home):
		m.adrift = false
	}
}

// takePointer acts on what the controls have left of the pointer's event.
func (m *mapScreen) takePointer(overButtons bool) {
	u := m.ui
	x, y := u.Pointer()
	over := u.Spot("map", m.view.rect) && !overButtons
	switch e := u.Event(); {
	case e.Kind == ui.Wheel:
		m.turned += e.Notches
		whole := int(m.turned)
		m.turned -= float32(whole)
		if over && whole != 0 {
			m.zoomAbout(-whole, x, y)
		} else {
			m.zoomBy(-whole)
		}
	case over && u.Pressed(ui.MouseLeft):
		m.grip = &grip{Finger: screen.Finger{X: x, Y: y, FromX: x, FromY: y}, place: m.view.placeOf(x, y)}
	case e.Kind == ui.Release && e.Key == ui.MouseLeft && m.grip != nil:
		clicked := !m.grip.dragged && !m.pinched
		m.grip, m.pinched = nil, false
		if clicked {
			m.click(x, y)
		}
	case over && m.grip == nil && !m.Deck.HasTouch():
		m.describe(x, y)
	}
}

// markAt returns the mark that is drawn at a point, or nil.
func (m *mapScreen) markAt(x, y float32) *shownMark {
	const slack = 8
	for i, s := range m.shown {
		if s.place.Inset(-slack, -slack).Contains(x, y) {
			return &m.shown[i]
		}
	}
	return nil
}

// click opens a pin, goes to any other mark, or pins a new place.
func (m *mapScreen) click(x, y float32) {
	switch s := m.markAt(x, y); {
	case s != nil && s.Kind == marks.Pin && !s.offMap:
		m.showPin(protocol.Place{Name: s.Name, At: marks.BlockOf(s.Pos)})
	case s != nil:
		m.goTo(s.Pos)
	case !m.Watching:
		m.showPin(protocol.Place{At: m.groundAt(m.view.placeOf(x, y))})
	}
}

// describe says what is at a point.
func (m *mapScreen) describe(x, y float32) {
	if s := m.markAt(x, y); s != nil {
		m.ui.Tip(s.Name + "\n" + m.whereabouts(s.Pos))
	} else if at, known := m.land.top(m.view.placeOf(x, y)); known {
		m.ui.Tip(marks.Coordinates(at))
	}
}

// whereabouts says where a place is from the player.
func (m *mapScreen) whereabouts(pos mgl64.Vec3) string {
	step, at := pos.Sub(m.self()), marks.Coordinates(marks.BlockOf(pos))
	if step.Len() < 2 {
		return "Here, at " + at
	}
	return marks.WhichWay(step) + ", at " + at
}

// pinch zooms the map as two fingers part or close.
func (m *mapScreen) pinch(e ui.Event) {
	const stretch = 1.5
	switch f := m.pinchers[e.Finger]; {
	case e.Kind == ui.Touch && len(m.pinchers) == 0:
		m.pinchers, m.pinched = map[int]*screen.Finger{e.Finger: new(m.Deck.FingerOf(e))}, false
	case e.Kind == ui.Touch && len(m.pinchers) == 1:
		m.pinchers[e.Finger], m.pinched = new(m.Deck.FingerOf(e)), true
		_, _, m.spread = m.betweenFingers()
	case e.Kind == ui.Lift:
		delete(m.pinchers, e.Finger)
	case e.Kind == ui.Slide && f != nil:
		m.Deck.Follow(f, e)
		x, y, spread := m.betweenFingers()
		if len(m.pinchers) == 2 && (spread > m.spread*stretch || spread < m.spread/stretch) {
			m.zoomAbout(cmp.Compare(m.spread, spread), x, y)
			m.spread = spread
		}
	}
}

// betweenFingers returns the point midway between two, and how far apart they are.
func (m *mapScreen) betweenFingers() (x, y float32, spread float64) {
	var last *screen.Finger
	for _, f := range m.pinchers {
		if last != nil {
			return (f.X + last.X) / 2, (f.Y + last.Y) / 2, math.Hypot(float64(f.X-last.X), float64(f.Y-last.Y))
		}
		last = f
	}
	return 0, 0, 0
}
