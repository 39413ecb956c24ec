package ui

import (
	"slices"
	"testing"
)

// rig is an interface with one screen, at one pixel to a point.
type rig struct {
	*UI
	t         *testing.T
	clipboard string
	screen    func()
}

func (r *rig) Paste() string    { return r.clipboard }
func (r *rig) Copy(text string) { r.clipboard = text }

func newRig(t *testing.T) *rig {
	r := &rig{t: t, screen: func() {}}
	r.UI = New(r)
	r.Resize(1280, 720, 1)
	return r
}

func (r *rig) send(events ...Event) {
	for _, e := range events {
		r.Pass(e, r.screen)
	}
}

func (r *rig) draw() { r.send(Event{}) }

func (r *rig) press(keys ...Key) {
	for _, key := range keys {
		r.send(Event{Kind: Press, Key: key}, Event{Kind: Release, Key: key})
	}
}

func (r *rig) write(text string) {
	for _, char := range text {
		r.send(Event{Kind: Typed, Char: char})
	}
}

func (r *rig) find(id string) Rect {
	r.t.Helper()
	r.draw()
	place, found := r.Find(id)
	if !found {
		r.t.Fatalf("there is no control %q", id)
	}
	return place
}

func (r *rig) point(id string) {
	r.t.Helper()
	middle := r.find(id).Centre(0, 0)
	r.MovePointer(middle.X*r.Scale(), middle.Y*r.Scale())
}

func (r *rig) click(id string) {
	r.t.Helper()
	r.point(id)
	r.press(MouseLeft)
}

// buttons shows buttons A, B, a disabled one and C, and returns the labels of those that are used, in order.
func (r *rig) buttons() *string {
	used := new(string)
	r.screen = func() {
		room := Rect{100, 100, 200, 400}
		for _, label := range []string{"A", "B", "off", "C"} {
			look := Plain
			if label == "off" {
				look = Disabled
			}
			if r.Button(room.CutTop(Line, Gap), label, look) {
				*used += label
			}
		}
	}
	return used
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func TestEventsActInOrderWithNoFrameBetween(t *testing.T) {
	r := newRig(t)
	used := r.buttons()
	a, c := r.find("A"), r.find("C")
	r.MovePointer(c.X, c.Y)
	r.press(MouseLeft, ArrowUp, Enter)
	r.MovePointer(a.X, a.Y)
	r.press(MouseLeft, Space)
	equal(t, "what was used", *used, "CBAA")
}

func TestClickNeedsThePressAndTheReleaseOnOneButton(t *testing.T) {
	r := newRig(t)
	used := r.buttons()
	r.point("A")
	r.send(Event{Kind: Press, Key: MouseLeft})
	equal(t, "dragging", r.Dragging(), true)
	r.point("B")
	r.send(Event{Kind: Release, Key: MouseLeft})
	equal(t, "dragging", r.Dragging(), false)
	r.press(MouseRight)
	equal(t, "what was used", *used, "")
}

func TestFocusWrapsAroundAndSkipsWhatIsDisabled(t *testing.T) {
	r := newRig(t)
	used := r.buttons()
	for range 4 {
		r.press(Tab, Enter)
	}
	r.send(Event{Kind: Press, Key: Tab, Shift: true})
	r.press(KeypadEnter)
	r.Focus("")
	r.press(ArrowUp, Enter)
	equal(t, "what was used", *used, "ABCACC")
}

func TestHeldKeyUsesAButtonOnce(t *testing.T) {
	r, clicks := newRig(t), 0
	used := r.buttons()
	r.OnClick = func() { clicks++ }
	r.Focus("B")
	r.send(Event{Kind: Press, Key: Enter}, Event{Kind: Press, Key: Enter, Repeat: true})
	equal(t, "what was used", *used, "B")
	equal(t, "the number of clicks", clicks, 1)
}

func TestEventThatIsTakenReachesNothingElse(t *testing.T) {
	r, takers := newRig(t), ""
	r.screen = func() {
		for _, label := range []string{"first", "second"} {
			if r.Pressed(Tab) {
				takers += label
			}
			r.Button(Rect{0, 0, 50, 50}, label, Plain)
		}
	}
	r.press(Tab)
	equal(t, "who took it", takers, "first")
	equal(t, "the focus", r.focus, "")
}

func TestPointerIsInPixelsAtAnyScale(t *testing.T) {
	r := newRig(t)
	used := r.buttons()
	r.Resize(2560, 1440, 1)
	r.MovePointer(110, 110) // on A, if it were in points
	r.press(MouseLeft)
	r.click("B")
	equal(t, "what was used", *used, "B")
}

func TestChoiceAndSwitchReportOnlyChanges(t *testing.T) {
	r, chosen, on, changes := newRig(t), 0, false, 0
	r.screen = func() {
		if r.Choice(Rect{0, 0, 300, Line}, &chosen, "one", "two", "three") {
			changes++
		}
		if r.Switch(Rect{0, 100, 300, Line}, "lamp", &on) {
			changes++
		}
	}
	for _, id := range []string{"one", "three", "three", "lamp"} {
		r.click(id)
	}
	if chosen != 2 || !on || changes != 2 || !slices.Contains(r.Words, "On") {
		t.Errorf("option %d is chosen after %d changes, and the screen says %q", chosen, changes, r.Words)
	}
}

func TestSliderFollowsKeysAndDragsWithinItsSteps(t *testing.T) {
	r, step := newRig(t), 9
	r.screen = func() { step = r.Slider(Rect{0, 0, 600, Line}, "size", "", step, 10) }
	r.MovePointer(20, 10)
	r.press(MouseLeft)
	equal(t, "the step after a click on the label", step, 9)
	r.press(ArrowRight, ArrowRight, ArrowLeft)
	equal(t, "the step after going past the end and back", step, 9)
	r.MovePointer(380, 10)
	r.send(Event{Kind: Press, Key: MouseLeft})
	equal(t, "the step in the middle of the track", step, 5)
	r.MovePointer(-500, 400)
	r.draw()
	equal(t, "the step after a drag off the left", step, 0)
	r.send(Event{Kind: Release, Key: MouseLeft})
	r.MovePointer(380, 10)
	r.draw()
	equal(t, "the step after letting go", step, 0)
}

func TestEveryKeyHasItsOwnName(t *testing.T) {
	keys := Keys()
	slices.Sort(keys)
	equal(t, "the number of different names", len(slices.Compact(keys)), len(Keys()))
}
