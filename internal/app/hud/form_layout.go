package hud

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const (
	// formIcon is the edge of an item's icon in a form, and formCaption the height of the words above a field.
	formIcon, formCaption = 26, 22
	// scrollBarRoom is the width that a list's bar takes.
	scrollBarRoom = 12
)

// formLayout is where a form's fields go.
type formLayout struct {
	places []fieldPlace
	height float32
	// foot is the index of the first place in the last line, if that stays in sight, and otherwise len(places).
	foot int
}

// fieldPlace is a field's rectangle, from the top left of all the fields.
type fieldPlace struct {
	*protocol.FormField
	rect ui.Rect
}

// layOut fits the fields in some room, with lists as long as that allows. Whatever is still too tall will scroll.
func (s *formScreen) layOut(width, height float32) formLayout {
	// Half a row shows that a list goes on.
	const shortest = 3.5
	for _, listRows := range [...]float32{8.5, 6.5, 4.5, shortest} {
		if layout := s.layOutWith(width, listRows); layout.height <= height {
			return layout
		}
	}
	return s.layOutWith(width-scrollBarRoom, shortest)
}

func (s *formScreen) layOutWith(width, listRows float32) formLayout {
	l := formLayout{places: make([]fieldPlace, 0, len(s.form.Fields))}
	var above []fieldPlace
	start, used := 0, float32(0)
	endLine := func() {
		if line := l.places[start:]; len(line) > 0 {
			spread(line, width)
			l.height += s.stack(line, l.height, listRows) + ui.Gap
			l.foot = either(isFoot(line, above), start, len(l.places))
			above = line
		}
		start, used = len(l.places), 0
	}
	for i := range s.form.Fields {
		f := &s.form.Fields[i]
		if f.Kind > protocol.SlotsField {
			continue
		}
		least := min(s.leastWidth(f), width)
		if !f.Beside || used+least > width {
			endLine()
		}
		l.places = append(l.places, fieldPlace{f, ui.Rect{W: least}})
		used += least + ui.Gap
	}
	endLine()
	l.height = max(l.height-ui.Gap, 0)
	return l
}

func isNoButton(p fieldPlace) bool { return p.Kind != protocol.ButtonField }

// isFoot reports whether a last line is the form's own buttons, and not the end of a column or a grid of them.
func isFoot(line, above []fieldPlace) bool {
	goesOn := line[0].Beside || len(above) == len(line) && !slices.ContainsFunc(above, isNoButton)
	return !goesOn && !slices.ContainsFunc(line, isNoButton)
}

// leastWidth returns the width below which a field would rather go on the next line.
func (s *formScreen) leastWidth(f *protocol.FormField) float32 {
	const narrowButton, narrowLabel, narrowInput, checkboxRoom = 72, 140, 120, 50
	switch f.Kind {
	case protocol.ButtonField:
		return max(s.ui.Measure(fieldWords(f), ui.Body)+iconRoom(f.Item)+3*ui.Gap, narrowButton)
	case protocol.CheckboxField:
		return s.ui.Measure(fieldWords(f), ui.Body) + checkboxRoom
	case protocol.LabelField:
		return min(s.ui.Measure(f.Label, ui.Body)+1, narrowLabel) + iconRoom(f.Item)
	}
	return narrowInput
}

// fieldWords returns what a button or a check box says.
func fieldWords(f *protocol.FormField) string { return cmp.Or(f.Label, f.Name) }

func iconRoom(item string) float32 { return either[float32](item == "", 0, formIcon+ui.Gap) }

// spread widens a line's fields to fill it. Buttons beside other fields keep their width. The rest get equal widths if
// each has room in that, and otherwise equal shares of what is spare.
func spread(line []fieldPlace, width float32) {
	onlyButtons := !slices.ContainsFunc(line, isNoButton)
	grows := func(p fieldPlace) bool { return onlyButtons || isNoButton(p) }
	room := width - ui.Gap*float32(len(line)-1)
	var growing, needed, widest float32
	for _, p := range line {
		if grows(p) {
			growing++
			needed += p.rect.W
			widest = max(widest, p.rect.W)
		} else {
			room -= p.rect.W
		}
	}
	var x float32
	for i, p := range line {
		r := &line[i].rect
		if grows(p) {
			r.W = either(widest*growing <= room, room/growing, r.W+(room-needed)/growing)
		}
		r.X = x
		x += r.W + ui.Gap
	}
}

// stack gives a line's fields their heights and their places below y, and returns the line's height. They stand on one
// base, so that a button is level with a field that has a caption, or hang from the top if one is a list.
func (s *formScreen) stack(line []fieldPlace, y, listRows float32) (height float32) {
	for i, p := range line {
		line[i].rect.H = s.fieldHeight(p, listRows)
		if len(line) > 1 {
			line[i].rect.H = max(line[i].rect.H, ui.Line)
		}
		height = max(height, line[i].rect.H)
	}
	hangs := slices.ContainsFunc(line, func(p fieldPlace) bool { return p.Kind == protocol.ListField })
	for i, p := range line {
		line[i].rect.Y = either(hangs, y, y+height-p.rect.H)
	}
	return height
}

func (s *formScreen) fieldHeight(p fieldPlace, listRows float32) float32 {
	caption := either[float32](p.Label == "", 0, formCaption)
	switch p.Kind {
	case protocol.LabelField:
		words := s.ui.Height(p.Label, p.rect.W-iconRoom(p.Item), ui.Body)
		return max(words, either[float32](p.Item == "", 0, formIcon))
	case protocol.TextField:
		return caption + ui.Line
	case protocol.ListField:
		return caption + min(max(float32(len(p.Options)), 1), listRows)*ui.PickerRow + 2*ui.PickerRim
	case protocol.SlotsField:
		return caption + s.slotsHeight(p.FormField) + ui.Gap + formCaption + bagHeight
	}
	return ui.Line
}

// slotsHeight returns that of a block's slots, or of the line that says that they are not open.
func (s *formScreen) slotsHeight(f *protocol.FormField) float32 {
	rows := (s.slotsOf(f.At) + game.HotbarSlots - 1) / game.HotbarSlots
	return float32(max(rows, 1)) * slotEdge
}
