package lua

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

const (
	// maxInteger is where doubles stop holding every whole number. Converting one that is out of range
	// gives a different integer on each processor, so none is converted unchecked.
	maxInteger = 1 << 53
	// numberTextCost is for writing or reading a number.
	numberTextCost = 8
	// maxNumeral is the longest text that is read as a number. One that is longer than easyNumeral,
	// or has an exponent, may take strconv long division.
	maxNumeral      = 40
	easyNumeral     = 19
	hardNumeralCost = 600
)

func whole(x float64) bool { return math.Abs(x) <= maxInteger && x == math.Trunc(x) }

// formatNumber writes a number as Lua does, with 14 digits, but a whole one in full.
func formatNumber(x float64) string {
	switch {
	case whole(x):
		return strconv.FormatInt(int64(x), 10)
	case math.IsNaN(x): // its sign depends on the processor
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

// AsString returns a string, or a number as one, and reports whether it is either.
func AsString(v Value) (string, bool) {
	switch v := v.(type) {
	case String:
		return string(v), true
	case Number:
		return formatNumber(float64(v)), true
	}
	return "", false
}

// number returns a number, or the one that a string spells.
func (s *Sandbox) number(v Value) (float64, bool) {
	if n, ok := v.(Number); ok {
		return float64(n), true
	}
	spelt, ok := v.(String)
	if !ok {
		return 0, false
	}
	s.read(string(spelt))
	text := strings.Trim(string(spelt), spaces)
	if len(text) > maxNumeral || strings.ContainsAny(text, "nN") { // most words end here, cheaply
		return 0, false
	}
	s.Charge(numberTextCost + len(text))
	if len(text) > easyNumeral || strings.ContainsAny(text, "eE") {
		s.Charge(hardNumeralCost)
	}
	return parseNumeral(text)
}

const spaces = " \t\n\v\f\r"

func parseNumeral(text string) (float64, bool) {
	if strings.ContainsAny(text, "_nN") { // Go also reads 1_000, inf and nan
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}
