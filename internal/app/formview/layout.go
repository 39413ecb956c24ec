package formview

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const (
	// iconEdge is the edge of an item's icon in a form, and captionHeight the height of the words above a field.
	iconEdge, captionHeight = 26, 22
	// scrollBarRoom is the width that a list's bar takes.
	scrollBarRoom = 12
)

// layout is where a form's fields go.
type layout struct {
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
func (v *View) layOut(width, height float32) layout {
	// Half a row shows that a list goes on.
	const shortest = 3.5
	for _, listRows := range [...]float32{8.5, 6.5, 4.5, shortest} {
		if l := v.layOutWith(width, listRows); l.height <= height {
			return l
		}
	}
	return v.layOutWith(width-scrollBarRoom, shortest)
}

func (v *View) layOutWith(width, listRows float32) layout {
	l := layout{places: make([]fieldPlace, 0, len(v.form.Fields))}
	var above []fieldPlace
	start, used := 0, float32(0)
	endLine := func() {
		if line := l.places[start:]; len(line) > 0 {
			spread(line, width)
			l.height += v.stack(line, l.height, listRows) + ui.Gap
			l.foot = len(l.places)
			if isFoot(line, above) {
				l.foot = start
			}
			above = line
		}
		start, used = len(l.places), 0
	}
	for i := range v.form.Fields {
		f := &v.form.Fields[i]
		if f.Kind > protocol.SlotsField {
			continue
		}
		least := min(v.leastWidth(f), width)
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
func (v *View) leastWidth(f *protocol.FormField) float32 {
	const narrowButton, narrowLabel, narrowInput, checkboxRoom = 72, 140, 120, 50
	switch f.Kind {
	case protocol.ButtonField:
		return max(v.ui.Measure(fieldWords(f), ui.Body)+iconRoom(f.Item)+3*ui.Gap, narrowButton)
	case protocol.CheckboxField:
		return v.ui.Measure(fieldWords(f), ui.Body) + checkboxRoom
	case protocol.LabelField:
		return min(v.ui.Measure(f.Label, ui.Body)+1, narrowLabel) + iconRoom(f.Item)
	}
	return narrowInput
}

// fieldWords returns what a button or a check box says.
func fieldWords(f *protocol.FormField) string { return cmp.Or(f.Label, f.Name) }

// roomFor returns the size of something that a field may lack, or zero if its text is empty.
func roomFor(text string, size float32) float32 {
	if text == "" {
		return 0
	}
	return size
}

func iconRoom(item string) float32 { return roomFor(item, iconEdge+ui.Gap) }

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
		switch {
		case !grows(p):
		case widest*growing <= room:
			r.W = room / growing
		default:
			r.W += (room - needed) / growing
		}
		r.X = x
		x += r.W + ui.Gap
	}
}

// stack gives a line's fields their heights and their places below y, and returns the line's height. They stand on one
// base, so that a button is level with a field that has a caption, or hang from the top if one is a list.
func (v *View) stack(line []fieldPlace, y, listRows float32) (height float32) {
	for i, p := range line {
		line[i].rect.H = v.fieldHeight(p, listRows)
		if len(line) > 1 {
			line[i].rect.H = max(line[i].rect.H, ui.Line)
		}
		height = max(height, line[i].rect.H)
	}
	hangs := slices.ContainsFunc(line, func(p fieldPlace) bool { return p.Kind == protocol.ListField })
	for i, p := range line {
		line[i].rect.Y = y
		if !hangs {
			line[i].rect.Y += height - p.rect.H
		}
	}
	return height
}

func (v *View) fieldHeight(p fieldPlace, listRows float32) float32 {
	caption := roomFor(p.Label, captionHeight)
	switch p.Kind {
	case protocol.LabelField:
		words := v.ui.Height(p.Label, p.rect.W-iconRoom(p.Item), ui.Body)
		return max(words, roomFor(p.Item, iconEdge))
	case protocol.TextField:
		return caption + ui.Line
	case protocol.ListField:
		return caption + min(max(float32(len(p.Options)), 1), listRows)*ui.PickerRow + 2*ui.PickerRim
	case protocol.SlotsField:
		return caption + v.SlotsHeight(p.At)
	}
	return ui.Line
}
