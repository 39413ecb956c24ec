package lua

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// within runs host code as a Builtin would be.
func within(s *script, run func(Args)) error {
	_, err := s.Call(s.newBuiltin(Builtin{"test", func(a Args) int { run(a); return 0 }}), ample, nil)
	return err
}

func TestTablesHoldWhatAMapHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, model := newScript(""), map[Value]Value{}
		table := s.List()
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		spread := rapid.IntRange(1, 1500).Draw(t, "spread")
		got := map[Value]Value{}
		err := within(s, func(Args) {
			for i := range 1500 {
				var key, value Value = Number(random.IntN(spread) + i/2), Number(i)
				if random.IntN(2) == 0 {
					key = String(fmt.Sprint(key))
				}
				model[key] = value
				if random.IntN(4) > 0 {
					s.set(table, key, value)
					value = Nil
					delete(model, key)
				}
				s.set(table, key, value)
			}
			for key, value := range s.Pairs(table) {
				got[key] = value
			}
		})
		if err != nil || len(got) != len(model) {
			t.Fatalf("%d pairs, want %d: %v", len(got), len(model), err)
		}
		for key, value := range model {
			if got[key] != value || s.get(table, key) != value {
				t.Fatalf("%v is %v, want %v", key, got[key], value)
			}
		}
	})
}

// The digest holds on every processor; make test runs this on arm64 too.
func TestSeriesAreAccurateAndExact(t *testing.T) {
	digest := fnv.New64a()
	for _, f := range []struct {
		name        string
		ours, their func(float64) float64
	}{
		{"sin", sin, math.Sin}, {"cos", cos, math.Cos}, {"atan", atan, math.Atan}, {"exp", exp, math.Exp},
		{"log", log, math.Log}, {"log10", log10, math.Log10},
		{"pow", func(x float64) float64 { return pow(x, 1.7) }, func(x float64) float64 { return math.Pow(x, 1.7) }},
		{
			"atan2",
			func(x float64) float64 { return atan2(-3, x) },
			func(x float64) float64 { return math.Atan2(-3, x) },
		},
	} {
		for i := -2000; i <= 2000; i++ {
			x := float64(i*i*i) / 12345678
			got, want := f.ours(x), f.their(x)
			if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-14*max(math.Abs(want), 1) {
				t.Fatalf("%s(%v) = %v, want %v", f.name, x, got, want)
			}
			_, _ = fmt.Fprintln(digest, got)
		}
	}
	if got := digest.Sum64(); got != 0xa374726690d8ccdf {
		t.Errorf("the digest is %#x", got)
	}
}

// Worlds hold these bytes.
const encodedSample = "{n\x00\x00\x00\x00\x00\x00\xf0?ts\x04names\x03adas\x05inner{s\x01xf}}"

func TestValuesKeepTheirEncoding(t *testing.T) {
	s := newScript("t = {true, name = 'ada', inner = {x = false}} loop = {} loop[1] = loop")
	if err := s.Require("init", usual); err != nil {
		t.Fatal(err)
	}
	var direct, again []byte
	err := within(s, func(Args) { direct, again = s.Encode(s.global("t")), s.Encode(s.Decode([]byte(encodedSample))) })
	if err != nil || string(direct) != encodedSample || string(again) != encodedSample {
		t.Errorf("got %q and %q: %v", direct, again, err)
	}
	refusals := map[string]string{"loop": "does one hold itself?", "print": "a function cannot be saved"}
	for global, want := range refusals {
		err := within(s, func(Args) { s.Encode(s.global(global)) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", global, err)
		}
	}
}

// noCrash fails a test for an error that is Go's, and not Lua's.
func noCrash(t *testing.T, err error) {
	if err != nil && strings.Contains(err.Error(), ownFault) {
		t.Fatal(err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(encodedSample))
	s := newScript("")
	f.Fuzz(func(t *testing.T, data []byte) {
		var once, twice []byte
		noCrash(t, within(s, func(Args) {
			once = s.Encode(s.Decode(data))
			twice = s.Encode(s.Decode(once))
		}))
		if !bytes.Equal(once, twice) {
			t.Fatalf("%q became %q", once, twice)
		}
	})
}

func FuzzPatternAndFormat(f *testing.F) {
	f.Add("key = (a(b))", "^(%w+)%s*=()[^%]a-z]-%f[(](%b())%1?$", "%2%%")
	f.Add("12.5", "%-5.2f %q %c", "")
	s := newScript("function f(subject, pattern, template) subject:gsub(pattern, template) subject:find(pattern) end " +
		"function g(subject, pattern) pattern:format(subject, subject, subject) end")
	if err := s.Require("init", usual); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, subject, pattern, template string) {
		for _, name := range []string{"f", "g"} {
			args := func() []Value { return []Value{String(subject), String(pattern), String(template)} }
			_, err := s.Call(s.global(name).(*Function), usual, args)
			noCrash(t, err)
		}
	})
}
