package tuning

import (
	"slices"
	"time"
)

const (
	// A reading takes at least readingTime and leastSamples frames, and at most mostSamples frames.
	readingTime               = time.Second
	leastSamples, mostSamples = 8, mostFrames
	// warmFrames is how many frames after a change do not count, as they allocate, or were queued before it.
	warmFrames = 2
)

// meter turns the times of frames into about one reading a second. A reading is the mean of the middle half of them.
// So a hitch cannot move it, and it does not jump as a median does where vsync rounds the times.
type meter struct {
	samples []time.Duration
	elapsed time.Duration
	// skipped counts the frames that were left out since the last restart.
	skipped int
}

// add takes in a frame, and returns a reading if the frame completes one.
func (m *meter) add(busy, elapsed time.Duration) (reading time.Duration, complete bool) {
	if m.skipped < warmFrames {
		m.skipped++
		return 0, false
	}
	m.samples = append(m.samples, busy)
	m.elapsed += elapsed
	enough := len(m.samples) >= leastSamples && m.elapsed >= readingTime
	if !enough && len(m.samples) < mostSamples {
		return 0, false
	}
	slices.Sort(m.samples)
	quarter := len(m.samples) / 4
	middle := m.samples[quarter : len(m.samples)-quarter]
	for _, sample := range middle {
		reading += sample
	}
	reading /= time.Duration(len(middle))
	m.samples, m.elapsed = m.samples[:0], 0
	return reading, true
}

// restart drops the reading that is under way.
func (m *meter) restart() { *m = meter{samples: m.samples[:0]} }
