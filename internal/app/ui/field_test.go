package ui

import (
	"slices"
	"strings"
	"testing"
)

// field shows a field that has the keyboard, and returns how often Enter has been pressed in it.
func (r *rig) field(f *Field) *int {
	entered := new(int)
	r.screen = func() {
		if r.Field("field", Rect{100, 100, 200, Line}, f) {
			*entered++
		}
	}
	r.Focus("field")
	return entered
}

func plainKey(key Key) Event   { return Event{Kind: Press, Key: key} }
func shiftKey(key Key) Event   { return Event{Kind: Press, Key: key, Shift: true} }
func controlKey(key Key) Event { return Event{Kind: Press, Key: key, Control: true} }
func shortcut(char rune) Event { return Event{Kind: Press, Key: "K", Char: char, Control: true} }

func TestFieldIsEditedByKeys(t *testing.T) {
	left, shiftLeft := plainKey(ArrowLeft), shiftKey(ArrowLeft)
	for _, c := range []struct {
		name string
		keys []Event
		// want is the text after the keys and then a typed bar, which marks the caret and replaces any selection.
		want string
	}{
		{"backspace", []Event{plainKey(Backspace)}, "one tw|"},
		{"backspace at the start", []Event{plainKey(Home), plainKey(Backspace)}, "|one two"},
		{"delete", []Event{plainKey(Home), plainKey(Delete)}, "|ne two"},
		{"delete at the end", []Event{plainKey(Delete)}, "one two|"},
		{"arrows", []Event{left, left, plainKey(ArrowRight)}, "one tw|o"},
		{"end", []Event{plainKey(Home), plainKey(End)}, "one two|"},
		{"a word left", []Event{controlKey(ArrowLeft)}, "one |two"},
		{"a word right", []Event{plainKey(Home), controlKey(ArrowRight)}, "one| two"},
		{"erase a word", []Event{controlKey(Backspace)}, "one |"},
		{"select", []Event{shiftLeft, shiftLeft}, "one t|"},
		{"erase only the selection", []Event{shiftLeft, shiftLeft, plainKey(Backspace)}, "one t|"},
		{"leave a selection by its start", []Event{shiftLeft, shiftLeft, left}, "one t|wo"},
		{"leave a selection by its end", []Event{shiftLeft, shiftLeft, plainKey(ArrowRight)}, "one two|"},
		{"select all", []Event{shortcut('a')}, "|"},
		{"copy", []Event{shiftLeft, shortcut('c'), plainKey(Home), shortcut('v')}, "o|one two"},
		{"cut", []Event{shiftLeft, shortcut('x'), plainKey(Home), shiftKey(Insert)}, "o|one tw"},
		{"copy nothing", []Event{shortcut('c'), shortcut('v')}, "one twokept|"},
	} {
		r, f := newRig(t), new(Field)
		r.clipboard = "kept"
		f.Set("one two")
		r.field(f)
		r.send(c.keys...)
		r.write("|")
		equal(t, c.name, f.String(), c.want)
	}
}

func TestPasteIsOneCleanLineWithinTheLimit(t *testing.T) {
	for _, c := range []struct {
		limit       int
		paste, want string
	}{
		{0, "a\tb\nc\x1b\x00d\r\n", "a b cd"},
		{3, "κόσμος", "κόσ"},
		{2, "e\u0301e\u0301e\u0301", "éé"},
		{0, strings.Repeat("x", 1<<20), strings.Repeat("x", maxField)},
	} {
		r, f := newRig(t), &Field{Limit: c.limit}
		r.field(f)
		r.clipboard = c.paste
		r.send(shortcut('v'))
		equal(t, "the text", f.String(), c.want)
	}
}

func TestClickPlacesTheCaretAndADragSelects(t *testing.T) {
	r, f := newRig(t), new(Field)
	f.Set("abcdef")
	r.field(f)
	r.draw()
	pointAfter := func(text string) { r.MovePointer(110+r.Measure(text, Body), 110) }
	pointAfter("ab")
	r.send(Event{Kind: Press, Key: MouseLeft})
	pointAfter("abcd")
	r.send(Event{Kind: Release, Key: MouseLeft})
	r.write("-")
	equal(t, "the text", f.String(), "ab-ef")
}

func TestFieldTakesKeysOnlyWhileItHasTheFocus(t *testing.T) {
	r, f := newRig(t), &Field{Hint: "Type here"}
	entered := r.field(f)
	r.draw()
	equal(t, "showing the hint", slices.Contains(r.Words, f.Hint), true)
	r.write("a")
	r.send(plainKey(Enter), Event{Kind: Press, Key: Enter, Repeat: true})
	r.MovePointer(5, 5)
	r.press(MouseLeft, Enter)
	r.write("b")
	equal(t, "the text", f.String(), "a")
	equal(t, "how often it was entered", *entered, 1)
	equal(t, "showing the hint", slices.Contains(r.Words, f.Hint), false)
}

func TestLongTextSlidesToKeepTheCaretInTheField(t *testing.T) {
	r, f := newRig(t), new(Field)
	r.field(f)
	r.write(strings.Repeat("wide ", 30))
	equal(t, "what is hidden on the left", f.slid, r.Measure(f.String(), Body)-180)
	r.drawnWithin(r.find("field"))
	r.press(Home)
	equal(t, "what is hidden on the left", f.slid, 0)
}

func FuzzField(f *testing.F) {
	f.Add("e\u0301 \xff\n word", []byte{0, 17, 34, 3, 4, 21, 6, 7, 8, 9})
	keys := []Event{
		plainKey(ArrowLeft), plainKey(ArrowRight), plainKey(Home), plainKey(End), plainKey(Backspace), plainKey(Delete),
		shortcut('a'), shortcut('c'), shortcut('x'), shortcut('v'),
	}
	f.Fuzz(func(t *testing.T, text string, presses []byte) {
		field, clipboard := &Field{Limit: 12}, &rig{clipboard: text}
		field.Set(text)
		for _, press := range presses {
			e := keys[int(press&15)%len(keys)]
			e.Shift, e.Control = press&16 != 0, e.Control || press&32 != 0
			field.edit(e, clipboard)
			from, to := field.selection()
			if from < 0 || to > len(field.text) || len(field.text) > field.Limit {
				t.Fatalf("%d to %d is selected in %q", from, to, field)
			}
		}
	})
}
