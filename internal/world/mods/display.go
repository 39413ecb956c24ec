package mods

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/internal/world/screens"
	"terrace.example/terrace/protocol"
)

const (
	// everyone is the name of all players, which none can have.
	everyone = "*"
	// maxDisplayOrders is for one call.
	maxDisplayOrders = 1024
	// A text is cut to these many characters.
	maxLabel, maxLineValue, maxScreenText = 48, 16, 160
	// maxMarkName is in bytes.
	maxMarkName = 64
	// displayCost is for an order, and displayItemCost for each line, text or mark in it.
	displayCost, displayItemCost = 30, 10
)

var (
	plainColour = color.RGBA{0xf1, 0xf3, 0xf6, 0xff}
	goldColour  = color.RGBA{0xff, 0xd9, 0x78, 0xff}
	// textPlaces is in the order of their kinds, from [protocol.TitleText].
	textPlaces = []string{"title", "subtitle", "top", "hotbar"}

	sidebarRecord = &manual.Record{Name: "Sidebar", Fields: []manual.Field{
		{Name: "title", Type: "string", Means: "Its heading, cut to 48 characters."},
		{Name: "colour", Type: "string", Means: "The title's, such as `\"#c04030\"`. The default is gold."},
		{Name: "lines", Type: "(string|SidebarLine)[]", Means: "Up to 15."},
	}}
	sidebarLineRecord = &manual.Record{Name: "SidebarLine", Fields: []manual.Field{
		{Name: "text", Type: "string", Means: "What is at the left, cut to 48 characters."},
		{Name: "value", Type: "string|number", Means: "What is at the right, cut to 16 characters."},
		{Name: "colour", Type: "string", Means: "The default is white."},
	}}
	textStyleRecord = &manual.Record{Name: "TextStyle", Fields: []manual.Field{
		{Name: "colour", Type: "string", Means: "The default is white."},
		{Name: "seconds", Type: "number", Means: "How long it stays, from 0.5. Without it, until it is hidden."},
	}}
	markStyleRecord = &manual.Record{Name: "MarkStyle", Fields: []manual.Field{
		{Name: "label", Type: "string", Means: "What players read, cut to 48 characters. The default is its name."},
		{Name: "colour", Type: "string", Means: "The default is gold."},
	}}
)

const displayRules = "Here the player `\"*\"` is everyone, including those who join later. What a player is shown by " +
	"name takes the place of the same thing for everyone, until it is hidden or they leave. Each mod has its own " +
	"sidebar, texts, marks and sounds. What it shows is not saved, and goes when it stops or is reloaded.\n\n" +
	"Show a thing as often as you like: players are sent only what has changed, at most five times a second. " +
	"A player gets at most 16 sounds and 16 bursts of particles in a tick, and those that a busy server cannot " +
	"send within a second are left out. One call may use these functions 1,024 times."

func displayAPI() subject {
	place := "player: string, place: " + manual.OneOf(textPlaces...)
	return subject{
		title: "Text, marks, sounds and particles",
		text:  displayRules,
		functions: append([]function{
			{
				name: "show_sidebar", takes: "player: string, sidebar: Sidebar", gives: "boolean",
				run:  (*mod).showSidebar,
				does: "Shows a list at the right, in place of this mod's last. Those of several mods are stacked.",
			},
			{
				name: "hide_sidebar", takes: "player: string", gives: "boolean", run: (*mod).hideSidebar,
				does: "Takes it away.",
			},
			{
				name: "show_text", takes: place + ", text: string, style?: TextStyle", gives: "boolean",
				run: (*mod).showText,
				does: "Shows up to 160 characters: large in the middle, under that, at the top or above the hotbar. " +
					"They replace this mod's last in that place.",
			},
			{name: "hide_text", takes: place, gives: "boolean", run: (*mod).hideText, does: "Takes it away."},
			{
				name: "show_mark", takes: "player: string, name: string, " + aPlace + ", style?: MarkStyle",
				gives: "boolean", run: (*mod).showMark,
				does: "Marks a place on the horizon and the map, or moves the mark of that name. " +
					"A mod may show 64 to everyone, and 64 more to each player.",
			},
			{
				name: "hide_mark", takes: "player: string, name: string", gives: "boolean", run: (*mod).hideMark,
				does: "Takes it away.",
			},
		}, cueFunctions()...),
		records: []*manual.Record{
			sidebarRecord, sidebarLineRecord, textStyleRecord, markStyleRecord,
			soundRecord, soundStyleRecord, particlesRecord,
		},
		loaded:  (*Set).indexSounds,
		left:    func(s *Set, id protocol.EntityID) { s.display.screens.Leave(id) },
		stopped: func(m *mod) { m.set.display.screens.Drop(uint8(m.index)) },
	}
}

// displayState is what mods have put on screens.
type displayState struct {
	screens screens.Set
	samples map[protocol.SoundID][]byte
}

// DisplayOrder changes what players see or hear. It has either a change or a cue.
type DisplayOrder struct {
	mod    *mod
	change *screens.Change
	cue    *screens.Cue
}

// Show carries out some orders. Players are told by [Set.DisplayPosts].
func (s *Set) Show(orders []DisplayOrder) {
	for _, order := range orders {
		switch {
		case order.mod.box == nil: // it has stopped since
		case order.change != nil:
			s.screens().Change(*order.change)
		default:
			s.screens().Play(*order.cue)
		}
	}
}

// DisplayPosts returns what to send to players at the end of a tick.
func (s *Set) DisplayPosts() []screens.Post {
	return s.screens().Tick(func(id protocol.EntityID) protocol.Vec {
		at, _ := s.world.Player(id)
		return at
	})
}

// screens returns them, with one for each player who has joined since they were last used.
func (s *Set) screens() *screens.Set {
	for _, p := range slices.Backward(s.players.list) {
		isNew := s.display.screens.Join(p.id)
		if !isNew {
			break
		}
	}
	return &s.display.screens
}

// audience reads the first argument, and reports whether it is everyone or a player who is online.
func (m *mod) audience(a lua.Args) (protocol.EntityID, bool) {
	if a.Get(1) == lua.String(everyone) {
		return screens.Everyone, true
	}
	id := m.player(a)
	return id, id != 0
}

func (m *mod) orderDisplay(order DisplayOrder) {
	m.limit(len(m.effects.Display), maxDisplayOrders, "sidebars, texts, marks, sounds and particles")
	m.pay(displayCost)
	order.mod = m
	m.effects.Display = append(m.effects.Display, order)
}

// changeDisplay orders a change for the audience that a function was given, and returns that function's result.
func (m *mod) changeDisplay(a lua.Args, change screens.Change) int {
	to, online := m.audience(a)
	if !online {
		return a.Return(lua.Bool(false))
	}
	change.To = to
	change.Key.Mod, change.Key.Own = uint8(m.index), to != screens.Everyone
	for i := range change.Items {
		change.Items[i].Mod, change.Items[i].Own = change.Key.Mod, change.Key.Own
	}
	if change.Key.Kind == protocol.WorldMark && len(change.Items) > 0 {
		m.checkRoomForMark(to, change.Key.Name)
	}
	m.pay(displayItemCost * len(change.Items))
	m.orderDisplay(DisplayOrder{change: &change})
	return a.Return(lua.Bool(true))
}

// caption returns the start of a text, safe to show.
func (m *mod) caption(text string, mostCharacters int) string {
	end := 0
	for count := 0; count < mostCharacters && end < len(text); count++ {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	m.box.Charge(end)
	return strings.Clone(names.Printable(text[:end])) // or it would keep the whole of a long text alive
}

func (m *mod) showSidebar(a lua.Args) int {
	f, key := m.fields(a.Table(2), sidebarRecord), protocol.DisplayKey{Kind: protocol.SidebarTitle}
	items := []protocol.DisplayItem{
		{DisplayKey: key, Text: m.caption(f.text("title"), maxLabel), Colour: cmp.Or(f.colour(), goldColour)},
	}
	for i, line := range f.list("lines", screens.MaxLines) {
		item := m.sidebarLine(line)
		item.Kind, item.Line = protocol.SidebarLine, uint8(i)
		items = append(items, item)
	}
	return m.changeDisplay(a, screens.Change{Key: key, Items: items})
}

func (m *mod) sidebarLine(line lua.Value) protocol.DisplayItem {
	if text, ok := lua.AsString(line); ok {
		return protocol.DisplayItem{Text: m.caption(text, maxLabel), Colour: plainColour}
	}
	table, ok := line.(*lua.Table)
	if !ok {
		m.box.Fail(`a line must be a string, or a table such as {text = "Red", value = 3}`)
	}
	f := m.fields(table, sidebarLineRecord)
	value, ok := lua.AsString(f.values["value"])
	if !ok && f.has("value") {
		m.box.Fail("value must be a string or a number")
	}
	return protocol.DisplayItem{
		Text: m.caption(f.text("text"), maxLabel), Value: m.caption(value, maxLineValue),
		Colour: cmp.Or(f.colour(), plainColour),
	}
}

func (m *mod) hideSidebar(a lua.Args) int {
	return m.changeDisplay(a, screens.Change{Key: protocol.DisplayKey{Kind: protocol.SidebarTitle}})
}

func (m *mod) textKey(a lua.Args) protocol.DisplayKey {
	place := m.choice("the place", m.name(a, 2), textPlaces)
	return protocol.DisplayKey{Kind: protocol.TitleText + protocol.DisplayKind(place)}
}

func (m *mod) showText(a lua.Args) int {
	key, f := m.textKey(a), m.optionsAt(a, 4, textStyleRecord)
	item := protocol.DisplayItem{
		DisplayKey: key, Text: m.caption(a.String(3), maxScreenText), Colour: cmp.Or(f.colour(), plainColour),
	}
	ticks := protocol.Tick(math.Round(f.numberOr("seconds", 0, 0.5, maxSeconds) * protocol.TicksPerSecond))
	return m.changeDisplay(a, screens.Change{Key: key, Items: []protocol.DisplayItem{item}, Ticks: ticks})
}

func (m *mod) hideText(a lua.Args) int { return m.changeDisplay(a, screens.Change{Key: m.textKey(a)}) }

func (m *mod) markKey(a lua.Args) protocol.DisplayKey {
	name := a.String(2)
	if name == "" || len(name) > maxMarkName {
		a.Refuse(2, "a mark's name is 1 to %d bytes", maxMarkName)
	}
	return protocol.DisplayKey{Kind: protocol.WorldMark, Name: m.caption(name, maxMarkName)}
}

func (m *mod) showMark(a lua.Args) int {
	key, at, f := m.markKey(a), m.place(a, 3), m.optionsAt(a, 6, markStyleRecord)
	item := protocol.DisplayItem{
		DisplayKey: key, At: at,
		Text: m.caption(cmp.Or(f.text("label"), key.Name), maxLabel), Colour: cmp.Or(f.colour(), goldColour),
	}
	return m.changeDisplay(a, screens.Change{Key: key, Items: []protocol.DisplayItem{item}})
}

func (m *mod) hideMark(a lua.Args) int { return m.changeDisplay(a, screens.Change{Key: m.markKey(a)}) }

// checkRoomForMark counts an audience's marks as they will be once the mod's effects are applied.
func (m *mod) checkRoomForMark(to protocol.EntityID, name string) {
	marks := m.set.display.screens.Marks(uint8(m.index), to)
	m.box.Charge(len(marks) / 2)
	for _, e := range m.pending() {
		m.box.Charge(len(e.Display) / 8)
		for _, order := range e.Display {
			change := order.change
			if order.mod != m || change == nil || change.To != to || change.Key.Kind != protocol.WorldMark {
				continue
			}
			m.box.Charge(1 + len(marks)/8)
			marks = slices.DeleteFunc(marks, func(mark string) bool { return mark == change.Key.Name })
			if len(change.Items) > 0 {
				marks = append(marks, change.Key.Name)
			}
		}
	}
	if len(marks) >= screens.MaxMarks && !slices.Contains(marks, name) {
		m.box.Fail("a mod may show at most %d marks to everyone, or to one player; hide some", screens.MaxMarks)
	}
}
