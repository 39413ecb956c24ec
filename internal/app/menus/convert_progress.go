package menus

import (
	"fmt"
	"math"
	"sync"
	"time"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/exchange/convert"
	"terrace.example/terrace/internal/text/words"
)

// paceKnownAfter is how long a stage runs before its end is foretold.
const paceKnownAfter = 5 * time.Second

// conversionProgress carries word from a conversion to the window's thread.
type conversionProgress struct {
	now func() time.Time

	mu   sync.Mutex
	step conversionStep
}

// conversionStep is how far a conversion has got. Its zero value is one that has yet to report.
type conversionStep struct {
	stage convert.Stage
	began time.Time
	// part is how much of the stage is done, from 0 to 1.
	part float64
}

func (p *conversionProgress) report(stage convert.Stage, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stage != p.step.stage {
		p.step = conversionStep{stage: stage, began: p.now()}
	}
	p.step.part = min(float64(done)/float64(max(total, 1)), 1)
}

func (p *conversionProgress) latest() conversionStep {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.step
}

// describe says what is being done, and on a second line how long it will take, once that can be told.
func (s conversionStep) describe(now time.Time) string {
	switch {
	case s.stage == "":
		return "Reading the world…"
	case s.stage == convert.Converting && s.part == 1:
		return "Finishing…"
	}
	text := fmt.Sprintf("%s… %d%%", words.Capital(string(s.stage)), int(100*s.part))
	taken := now.Sub(s.began)
	if s.stage != convert.Converting || taken < paceKnownAfter || s.part == 0 {
		return text
	}
	minutes := taken.Minutes() * (1 - s.part) / s.part
	if minutes < 1 {
		return text + "\nLess than a minute left"
	}
	return text + "\nAbout " + screen.Count(int64(math.Round(minutes)), "minute") + " left"
}
