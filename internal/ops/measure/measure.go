// Package measure has the arithmetic and the progress bar that benchmarks share.
package measure

import (
	"math"
	"os"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Percentile returns the least sample that a fraction of them do not exceed, in milliseconds. It
// sorts them.
func Percentile(samples []time.Duration, fraction float64) float64 {
	if len(samples) == 0 {
		return 0
	}
	slices.Sort(samples)
	return Round(samples[max(int(math.Ceil(fraction*float64(len(samples))))-1, 0)].Seconds() * 1000)
}

// Median returns the middle value. It sorts them.
func Median(values []float64) float64 {
	slices.Sort(values)
	return Round(values[len(values)/2])
}

// Round keeps four significant figures, which is more than any measurement here has.
func Round(value float64) float64 {
	if value == 0 {
		return 0
	}
	digits := 3 - int(math.Floor(math.Log10(math.Abs(value))))
	if digits <= 0 {
		return math.Round(value/math.Pow10(-digits)) * math.Pow10(-digits)
	}
	return math.Round(value*math.Pow10(digits)) / math.Pow10(digits)
}

// Progress returns a bar on standard error, which shows only on a terminal.
func Progress(description string, steps int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(steps,
		progressbar.OptionSetDescription(description),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetWidth(30),
	)
}
