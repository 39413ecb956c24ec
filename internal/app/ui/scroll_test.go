package ui

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// listPlace shows four rows of 50 points.
var listPlace = Rect{100, 100, 300, 200}

// list is a list of buttons, each named by its number.
type list struct {
	rows   int
	scroll Scroll
	used   []int
}

func (r *rig) list(rows int) *list {
	l := &list{rows: rows}
	r.screen = func() {
		r.List("list", listPlace, &l.scroll, float32(l.rows)*50, func(content Rect) {
			for i := range l.rows {
				if r.Button(content.CutTop(50, 0), strconv.Itoa(i), Quiet) {
					l.used = append(l.used, i)
				}
			}
		})
	}
	return l
}

func TestWheelScrollsTheListUnderThePointerAsFarAsItsEnds(t *testing.T) {
	r := newRig(t)
	l := r.list(20)
	r.send(Event{Kind: Wheel, Notches: -1})
	equal(t, "the scroll with the pointer elsewhere", l.scroll, 0)
	r.MovePointer(150, 150)
	for _, step := range []struct {
		notches float32
		want    Scroll
	}{{-2, 96}, {0.5, 72}, {-100, 800}, {100, 0}} {
		r.send(Event{Kind: Wheel, Notches: step.notches})
		equal(t, "the scroll", l.scroll, step.want)
	}
}

func TestListIsPagedAndDraggedByItsBar(t *testing.T) {
	r := newRig(t)
	l := r.list(20)
	r.press(PageDown, PageDown, PageUp)
	equal(t, "the scroll after a page", l.scroll, 152)
	r.MovePointer(listPlace.Right()-2, listPlace.Y+listPlace.H/2)
	r.send(Event{Kind: Press, Key: MouseLeft})
	equal(t, "the scroll with the bar held at its middle", l.scroll, 400)
	r.MovePointer(0, 700)
	r.send(Event{Kind: Release, Key: MouseLeft})
	equal(t, "the scroll with the bar dragged past its end", l.scroll, 800)
	equal(t, "the number of rows used", len(l.used), 0)
}

func TestListScrollsToShowTheFocus(t *testing.T) {
	r := newRig(t)
	r.list(20)
	for i := range 21 {
		r.press(Tab)
		if row := r.find(strconv.Itoa(i % 20)); row.Y < listPlace.Y || row.Bottom() > listPlace.Bottom() {
			t.Fatalf("row %d has the focus at %v", i%20, row)
		}
	}
}

func TestRowsOutsideAListAreNotDrawnOrClicked(t *testing.T) {
	r := newRig(t)
	l := r.list(20)
	l.scroll = 125
	for _, row := range []string{"0", "4", "9"} {
		r.click(row)
	}
	r.drawnWithin(listPlace)
	equal(t, "the rows that show", strings.Join(r.Words, ""), "23456")
	equal(t, "the rows used", fmt.Sprint(l.used), "[4]")
}

func TestListThatShrinksScrollsBack(t *testing.T) {
	r := newRig(t)
	l := r.list(6)
	l.scroll = 800
	r.draw()
	equal(t, "the scroll", l.scroll, 100)
	l.rows = 3
	r.draw()
	equal(t, "the scroll", l.scroll, 0)
}
