package config

import (
	"strconv"
	"time"

	"terrace.example/terrace/internal/text/spans"
)

// Text is a setting that may be written as a string or as a bare number.
type Text struct{ Value string }

// UnmarshalText keeps the text.
func (t *Text) UnmarshalText(text []byte) error {
	t.Value = string(text)
	return nil
}

// Duration returns a length of time that has passed its Check.
func (t Text) Duration() time.Duration {
	d, _ := t.parseDuration()
	return d
}

func (t Text) parseDuration() (time.Duration, error) {
	if d, err := time.ParseDuration(t.Value); err == nil && d == 0 {
		return 0, nil
	}
	return spans.Parse(t.Value)
}

// Number returns one that has passed its Check.
func (t Text) Number() float64 {
	n, _ := strconv.ParseFloat(t.Value, 64)
	return n
}
