package tuning

import (
	"math"
	"time"
)

// scales is the render scales, by step. Each has about seven tenths of the pixels of the one before. Below the last,
// the picture would be a blur.
var scales = [...]float64{1, 0.85, 0.72, 0.6, 0.5}

const (
	lastStep = len(scales) - 1

	// A frame is slow if it takes longer than slowFrame. That is a twentieth of a second and a little more, as three
	// refreshes at 60 Hz must not count as slow. Under roomyFrame, the next scale up is sure not to be slow.
	slowFrame, roomyFrame = 53 * time.Millisecond, 35 * time.Millisecond
	// A step down has helped if it leaves at most this share of a frame's time.
	helpedShare = 0.92
	// A step up is free if it makes a frame take at most this many times as long.
	freeRatio = 1.04
	// longestReach is how many steps down a trial may take. Vsync rounds a frame's time up, and can hide one step.
	longestReach = 2

	// The load has changed if frames take this many times as long as they did, or as short. Less of a change
	// counts if it crosses slowFrame, but not so little that uneven frames could make it.
	changeRatio, crossingRatio = 1.25, 1.15
	// A search waits for leastWait readings. That doubles, at most mostDoublings times.
	leastWait, mostDoublings = 2, 4
	// A search that failed is repeated under the same load, as a passing load may have misled it. That is done at
	// most mostRepeats times, each after repeatWait readings.
	mostRepeats, repeatWait = 2, 20
)

// Scaler chooses the render scale that holds 20 frames a second. The zero value starts at the full scale.
//
// It assumes nothing of what pixels cost. When the load changes it searches: it tries a step, keeps it only if that
// was worth it, and goes on until a step is not. Under a steady load it comes to rest.
type Scaler struct {
	step  int
	meter meter
	// trial is nil between searches.
	trial *trial

	// rested is what a frame cost when the last search ended, and repeats counts the searches under that load.
	rested  time.Duration
	repeats int
	// waited counts the readings in a row that have called for a search, and waitedSlow is whether they were slow.
	waited     int
	waitedSlow bool
	// failures counts the searches in a row that gained no speed, and rises counts the searches for a higher scale.
	// Each doubles the wait before the next of its kind.
	failures, rises int
}

// trial is a change of scale that has yet to be judged.
type trial struct {
	// from is the step to go back to, and cost is what a frame took there.
	from int
	cost time.Duration
	// first is set until the search has kept a step.
	first bool
}

// Scale returns the share of the width and the height to draw the world at.
func (s *Scaler) Scale() float64 { return scales[s.step] }

// Record takes in a frame that the player saw. Busy is how long it took to draw and to show, without any wait for a
// frame limit. Elapsed is the time since the frame before it began.
func (s *Scaler) Record(busy, elapsed time.Duration) {
	cost, complete := s.meter.add(busy, elapsed)
	switch {
	case !complete:
	case s.trial == nil:
		s.watch(cost)
	case s.step > s.trial.from:
		s.judgeLower(cost)
	default:
		s.judgeHigher(cost)
	}
}

// Interrupt says that the coming frames cannot be compared with the past ones: the window is hidden or has a new
// size, or it shows something else. Any trial is taken back, and the next search is not held up by earlier ones.
func (s *Scaler) Interrupt() {
	step := s.step
	if s.trial != nil {
		step = s.trial.from
	}
	s.meter.restart()
	*s = Scaler{step: step, meter: s.meter}
}

// watch starts a search, once enough readings in a row have called for one.
func (s *Scaler) watch(cost time.Duration) {
	slow := cost > slowFrame
	wait, wanted := s.waitBeforeSearch(cost)
	if !wanted || slow != s.waitedSlow {
		s.waited, s.waitedSlow = 0, slow
	}
	if !wanted {
		return
	}
	s.waited++
	if s.waited < wait {
		return
	}
	s.repeats++
	if s.loadChanged(cost) {
		s.repeats = 0
	}
	if slow {
		s.failures++ // until a step is kept
	} else {
		s.rises++
	}
	if slow && s.step < lastStep {
		s.try(s.step+1, trial{from: s.step, cost: cost, first: true})
	} else {
		s.try(s.step-1, trial{from: s.step, cost: cost, first: true})
	}
}

// waitBeforeSearch reports whether a cost calls for a search, and after how many such readings.
func (s *Scaler) waitBeforeSearch(cost time.Duration) (readings int, wanted bool) {
	slow := cost > slowFrame
	switch {
	case !slow && s.step == 0:
		return 0, false
	case !s.loadChanged(cost):
		misled := cost < roomyFrame || slow && s.step < lastStep
		return repeatWait, misled && s.repeats < mostRepeats
	case slow:
		return leastWait << min(s.failures, mostDoublings), true
	default:
		return leastWait << min(s.rises+1, mostDoublings), true
	}
}

func (s *Scaler) loadChanged(cost time.Duration) bool {
	crossed := (cost > slowFrame) != (s.rested > slowFrame)
	longer, shorter := float64(max(cost, s.rested)), float64(min(cost, s.rested))
	return longer > changeRatio*shorter || crossed && longer > crossingRatio*shorter
}

// judgeLower ends or extends the trial of a lower scale, given what a frame costs at it.
func (s *Scaler) judgeLower(cost time.Duration) {
	t := *s.trial
	reach := s.step - t.from
	helped := float64(cost) <= float64(t.cost)*math.Pow(helpedShare, float64(reach))
	if helped {
		s.failures = 0
	}
	switch {
	case helped && cost > slowFrame && s.step < lastStep:
		s.try(s.step+1, trial{from: s.step, cost: cost})
	case helped:
		s.rest(s.step, cost)
	case reach < longestReach && s.step < lastStep:
		s.try(s.step+1, t)
	case t.first && t.from > 0: // pixels are not what is slow, so the steps of earlier searches may be in vain too
		s.try(t.from-1, t)
	default:
		s.rest(t.from, t.cost)
	}
}

// judgeHigher ends or extends the trial of a higher scale, given what a frame costs at it.
func (s *Scaler) judgeHigher(cost time.Duration) {
	t := *s.trial
	free := float64(cost) <= float64(t.cost)*freeRatio
	next := cost + (cost-t.cost)*3/2 // a step up adds up to half again as many pixels as the one before it
	switch {
	case cost > slowFrame && !free:
		s.rest(t.from, t.cost)
	case s.step > 0 && (free || cost < roomyFrame || next < slowFrame):
		s.try(s.step-1, trial{from: s.step, cost: cost})
	default:
		s.rest(s.step, cost)
	}
}

func (s *Scaler) try(step int, t trial) {
	s.step, s.trial = step, &t
	s.meter.restart()
}

// rest ends a search at a step, where a frame has a cost.
func (s *Scaler) rest(step int, cost time.Duration) {
	s.step, s.trial = step, nil
	s.rested, s.waited = cost, 0
	s.meter.restart()
}
