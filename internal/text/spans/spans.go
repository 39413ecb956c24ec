// Package spans reads and writes lengths of time as people do.
package spans

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Day is the longest unit.
const Day = 24 * time.Hour

// Parse reads a length of time that is more than zero, in Go's units or in days.
func Parse(text string) (time.Duration, error) {
	const mostDays = 100 * 365
	span, err := time.ParseDuration(strings.ToLower(text))
	if number, ok := strings.CutSuffix(strings.ToLower(text), "d"); ok {
		var days float64
		days, err = strconv.ParseFloat(number, 64)
		span = time.Duration(min(days, mostDays) * float64(Day))
	}
	if err != nil || span <= 0 {
		return 0, fmt.Errorf("%.40q is not a length of time; write it like 90s, 10m, 2h or 3d", text)
	}
	return span, nil
}

// Words rounds a length of time to the unit that suits it, as in "3 days" or "90 seconds".
func Words(span time.Duration) string {
	unit, name := time.Second, "second"
	switch {
	case span >= 2*Day || span == Day:
		unit, name = Day, "day"
	case span >= 2*time.Hour || span == time.Hour:
		unit, name = time.Hour, "hour"
	case span >= 2*time.Minute || span == time.Minute:
		unit, name = time.Minute, "minute"
	}
	count := max(span.Round(unit)/unit, 1)
	if count == 1 {
		return "1 " + name
	}
	return fmt.Sprintf("%d %ss", count, name)
}
