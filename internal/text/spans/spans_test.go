package spans

import (
	"testing"
	"time"
)

func TestSpanIsReadAndThenSaidInItsOwnUnit(t *testing.T) {
	for typed, want := range map[string]string{
		"90s": "90 seconds", "1m": "1 minute", "90M": "90 minutes", "1.5d": "36 hours", "1d": "1 day", "30D": "30 days",
	} {
		if span, err := Parse(typed); err != nil || Words(span) != want {
			t.Errorf("%s is %s, %v; want %s", typed, Words(span), err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, typed := range []string{"3d", "NaNd", "-1h", "1e99d", "-Infd", "0"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if span, err := Parse(typed); err == nil && span <= time.Duration(0) {
			t.Errorf("%q is %v", typed, span)
		}
	})
}
