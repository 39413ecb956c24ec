package lua

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestNestingIsBounded(t *testing.T) {
	const deep = 100_000
	for _, shape := range [][3]string{
		{"x = ", "{", "}"}, {"x = ", "(", ")"}, {"x = ", "not ", ""}, {"x = ", "2 ^ ", ""}, {"x = ", "1 + ", ""},
		{"x = ", "a.", ""}, {"x = ", "f(", ")"}, {"x = ", "function() return ", " end"}, {"if ", "a and ", ""},
		{"", "do ", " end"}, {"x = f", "()", ""}, {"x = f", ":m()", ""},
	} {
		source := shape[0] + strings.Repeat(shape[1], deep) + " x" + strings.Repeat(shape[2], deep)
		switch shape[0] {
		case "if ":
			source += " then end"
		case "x = f":
			source += " = 1"
		}
		if _, err := compile("m", source); err == nil || err.Error() != "m:1: "+tooDeep {
			t.Errorf("%.30q gave %v", source, err)
		}
	}
}

// wideSources are a start, a part that is repeated with its number, and an end.
var wideSources = map[string][3]string{
	"numbers":   {"return {", "%d,", "}"},
	"keys":      {"return {", "k%[1]d = 's%[1]d',", "}"},
	"globals":   {"", "g%d = 1 ", ""},
	"functions": {"local u ", "f = function() return u, %d end ", ""},
	"elseif":    {"if x then ", "elseif x == %d then ", "end"},
	"breaks":    {"while x do ", "if x == %d then break end ", "end"},
	"labels":    {"", "goto l%[1]d ::l%[1]d:: ", ""},
	"arguments": {"f(", "%d,", "0)"},
	"concat":    {"x = ", "%d .. ", "0"},
}

func wideSource(name string, parts int) string {
	shape := wideSources[name]
	text := []byte(shape[0])
	for i := range parts {
		text = fmt.Appendf(text, shape[1], i)
	}
	return string(text) + shape[2]
}

func TestWideSourceCompilesInLinearSpace(t *testing.T) {
	for name := range wideSources {
		source := wideSource(name, 30_000)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := compile("m", source)
		runtime.ReadMemStats(&after)
		if each := int(after.TotalAlloc-before.TotalAlloc) / len(source); err != nil || each > 200 {
			t.Errorf("%s: %d bytes for each of the source: %v", name, each, err)
		}
	}
}

func TestALongTableKeepsEveryValue(t *testing.T) {
	source := "local t = (function() " + wideSource("numbers", 60_000) + " end)() " +
		"for i, n in ipairs(t) do assert(n == i - 1) end print(#t)"
	if got := output(t, source); got != "60000" {
		t.Errorf("got %s", got)
	}
}

// BenchmarkCompile gives much the same rate at both sizes.
func BenchmarkCompile(b *testing.B) {
	for name := range wideSources {
		for _, parts := range []int{5000, 50_000} {
			b.Run(fmt.Sprint(name, "/", parts), func(b *testing.B) {
				source := wideSource(name, parts)
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					_, _ = compile("m", source)
				}
			})
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, e := range append(unlikeLua, sameAsLua...) {
		f.Add(e.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := compile("m", source); err != nil && strings.Contains(err.Error(), ownFault) {
			t.Fatal(err)
		}
	})
}
