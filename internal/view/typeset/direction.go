package typeset

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// RightToLeft reports whether a line as a whole reads from right to left. It does if its first letter and at least
// half of all its letters do, so an English sentence that begins with an Arabic name keeps its order.
func RightToLeft(text []rune) bool {
	var leftward, rightward int
	for _, char := range text {
		switch class(char) {
		case classes.L:
			if leftward == 0 {
				return false
			}
			rightward++
		case classes.R, classes.AL:
			leftward++
		}
	}
	return leftward > 0 && leftward >= rightward
}

func class(char rune) classes.Class {
	properties, _ := classes.LookupRune(char)
	return properties.Class()
}

// runs splits text into stretches of one direction, in their order from the left of the screen.
func (s *Setter) runs(text []rune) []bidi.Run {
	direction := bidi.LeftToRight
	if RightToLeft(text) {
		direction = bidi.RightToLeft
	}
	found := s.paragraph.Segment(text, direction)
	runs := make([]bidi.Run, found.NumRuns())
	for i := range runs {
		runs[i] = found.Run(i)
	}
	if direction == bidi.RightToLeft {
		slices.Reverse(runs)
		return runs
	}
	runs = separateNumbers(text, runs)
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].Level > 0 {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	return runs
}

// numberLevel is the level of a number that belongs to a right-to-left phrase in a left-to-right line.
const numberLevel = 2

// separateNumbers gives a run of its own to a number that begins or ends a right-to-left phrase. It must move with
// that phrase, but package bidi joins it to the left-to-right text on its other side.
func separateNumbers(text []rune, runs []bidi.Run) (separate []bidi.Run) {
	for i, run := range runs {
		if !run.IsLeftToRight() {
			separate = append(separate, run)
			continue
		}
		start, end := run.Start, run.End
		for i > 0 && start < end && inNumber(text, start, classes.EN, classes.AN, classes.ET, classes.NSM) {
			start++
		}
		// European digits that follow left-to-right text belong to it.
		for i < len(runs)-1 && start < end && inNumber(text, end-1, classes.AN) {
			end--
		}
		separate = append(separate,
			bidi.Run{Start: run.Start, End: start, Level: numberLevel},
			bidi.Run{Start: start, End: end},
			bidi.Run{Start: end, End: run.End, Level: numberLevel},
		)
	}
	return slices.DeleteFunc(separate, func(run bidi.Run) bool { return run.Start == run.End })
}

// inNumber reports whether a character is of some classes, or is a separator between two that are.
func inNumber(text []rune, at int, digits ...classes.Class) bool {
	is := func(at int, wanted ...classes.Class) bool {
		return at >= 0 && at < len(text) && slices.Contains(wanted, class(text[at]))
	}
	return is(at, digits...) || is(at, classes.CS, classes.ES) && is(at-1, digits...) && is(at+1, digits...)
}
