package tuning

import (
	"math/rand/v2"
	"testing"
	"time"
)

const (
	ms = time.Millisecond
	// refresh is that of a monitor at 60 Hz.
	refresh = time.Second / 60
)

// machine is a simulated computer that draws at a scaler's scale.
type machine struct {
	Scaler
	// fixed is the part of a frame's time that no scale changes, and pixels is the rest, at the full scale.
	fixed, pixels time.Duration
	// vsync rounds a frame's time up to a multiple of itself, and limit is the least time between frames.
	vsync, limit time.Duration
	// jitter is the share by which a frame's time varies, either way.
	jitter float64
	random *rand.Rand
}

func (m *machine) cost() time.Duration {
	cost := m.fixed + time.Duration(float64(m.pixels)*m.Scale()*m.Scale())
	if m.jitter > 0 {
		cost += time.Duration(float64(cost) * m.jitter * (2*m.random.Float64() - 1))
	}
	if m.vsync > 0 {
		cost = (cost + m.vsync - 1) / m.vsync * m.vsync
	}
	return cost
}

// run draws frames for a time, and returns how often the scale changed.
func (m *machine) run(duration time.Duration) (changes int) {
	for duration > 0 {
		before, busy := m.Scale(), m.cost()
		elapsed := max(busy, m.limit)
		m.Record(busy, elapsed)
		duration -= elapsed
		if m.Scale() != before {
			changes++
		}
	}
	return changes
}

func TestScaleComesToRestAtTheHighestThatHoldsTheRate(t *testing.T) {
	for name, c := range map[string]struct {
		machine machine
		want    float64
	}{
		"fast":                            {machine{fixed: 2 * ms, pixels: 5 * ms}, 1},
		"a little slow":                   {machine{fixed: 10 * ms, pixels: 50 * ms}, 0.85},
		"slow for its pixels":             {machine{fixed: 10 * ms, pixels: 100 * ms}, 0.6},
		"too slow at any scale":           {machine{fixed: 20 * ms, pixels: 400 * ms}, 0.5},
		"slow for its vertices":           {machine{fixed: 180 * ms, pixels: 20 * ms}, 1},
		"slow for both":                   {machine{fixed: 130 * ms, pixels: 70 * ms}, 0.85},
		"limited to 10 a second":          {machine{fixed: 2 * ms, pixels: 20 * ms, limit: 100 * ms}, 1},
		"at exactly 20 under vsync":       {machine{fixed: 5 * ms, pixels: 40 * ms, vsync: refresh}, 1},
		"with a step that vsync hides":    {machine{fixed: 26 * ms, pixels: 40 * ms, vsync: refresh}, 0.72},
		"covered, and held to 1 a second": {machine{fixed: 2 * ms, pixels: 5 * ms, vsync: time.Second}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			m := c.machine
			m.run(10 * time.Minute)
			changes := m.run(time.Hour)
			if m.Scale() != c.want || changes > 0 {
				t.Errorf("the scale is %v, and changed %d times at rest; want %v", m.Scale(), changes, c.want)
			}
		})
	}
}

func TestFiveFramesASecondBecomeTwentyWithinTwelveSeconds(t *testing.T) {
	m := machine{fixed: 4 * ms, pixels: 190 * ms}
	m.run(12 * time.Second)
	if m.cost() > slowFrame {
		t.Errorf("a frame takes %v at a scale of %v", m.cost(), m.Scale())
	}
}

func TestScaleRisesAgainWhenThereIsRoom(t *testing.T) {
	for _, vsync := range []time.Duration{0, refresh, 2 * refresh} {
		m := machine{fixed: 5 * ms, pixels: 170 * ms, vsync: vsync}
		m.run(time.Minute)
		low := m.Scale()
		m.pixels = 20 * ms
		m.run(15 * time.Second)
		if low == 1 || m.Scale() != 1 {
			t.Errorf("with vsync every %v, the scale went to %v and then to %v", vsync, low, m.Scale())
		}
	}
}

func TestStepsThatNoLongerHelpAreGivenBack(t *testing.T) {
	for _, pixels := range []time.Duration{100 * ms, 400 * ms} {
		m := machine{fixed: 10 * ms, pixels: pixels}
		m.run(time.Minute)
		m.fixed, m.pixels = 200*ms, 10*ms
		m.run(time.Minute + 15*time.Second)
		m.Interrupt() // in case a trial is under way
		if m.Scale() != 1 {
			t.Errorf("after pixels that cost %v, the scale stays at %v for no gain", pixels, m.Scale())
		}
	}
}

func TestHitchesChangeNothing(t *testing.T) {
	m := machine{fixed: 5 * ms, pixels: 40 * ms}
	for range 100 {
		m.Record(5*time.Second, 5*time.Second)
		changes := m.run(400 * ms)
		if changes > 0 || m.Scale() != 1 {
			t.Fatalf("the scale is %v", m.Scale())
		}
	}
}

func TestSearchThatARisingLoadMisledIsRepeated(t *testing.T) {
	m := machine{fixed: 10 * ms, pixels: 80 * ms}
	for m.Scale() == 1 {
		m.run(1)
	}
	m.fixed = 60 * ms // for as long as the trial lasts
	for m.Scale() != 1 {
		m.run(1)
	}
	m.fixed = 10 * ms
	m.run(30 * time.Second)
	if m.cost() > slowFrame {
		t.Errorf("a frame still takes %v", m.cost())
	}
}

func TestInterruptionTakesATrialBack(t *testing.T) {
	m := machine{fixed: 200 * ms}
	for m.Scale() == 1 {
		m.run(1)
	}
	m.Interrupt()
	if m.Scale() != 1 {
		t.Errorf("the scale is %v, and nothing has shown that this helps", m.Scale())
	}
}

func TestLookingUpAndDownDoesNotMakeTheScaleFollow(t *testing.T) {
	m, changes := machine{fixed: 5 * ms}, 0
	for turn := range 60 {
		m.pixels = []time.Duration{100 * ms, 10 * ms}[turn%2]
		changed := m.run(10 * time.Second)
		if turn >= 10 {
			changes += changed
		}
	}
	if changes > 0 {
		t.Errorf("the scale changed %d times", changes)
	}
}

func TestNoMachineWithUnevenFramesHunts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		m := machine{
			fixed: time.Duration(2+random.IntN(100)) * ms, pixels: time.Duration(random.IntN(300)) * ms,
			vsync: time.Duration(i%2) * refresh, jitter: 0.1, random: random,
		}
		m.run(5 * time.Minute)
		changes := m.run(30 * time.Minute)
		if changes > 6 {
			t.Errorf("with %v fixed, %v of pixels and vsync every %v, the scale changed %d times in half an hour",
				m.fixed, m.pixels, m.vsync, changes)
		}
	}
}
