package mods

import (
	"errors"
	"strings"
	"testing"

	"terrace.example/terrace/protocol"
)

// formRig is a rig that keeps what ada is sent of forms.
type formRig struct {
	*rig
	shown *protocol.Form
	// sent counts the bytes of her forms, and closings the times that she was left with none.
	sent, closings int
	// ends is how each of her answers has ended.
	ends []string
}

func startForms(t *testing.T, script string) *formRig {
	r := &formRig{rig: start(t, script)}
	r.world = r
	return r
}

func (r *formRig) Do(e *Effects) int {
	r.ApplyForms(e.Forms)
	for _, order := range e.Upkeep {
		order.Caller.answer("")
	}
	return r.rig.Do(e)
}

func (r *formRig) ReplaceForm(_ protocol.EntityID, _, next *protocol.Form) {
	r.shown = next
	if next == nil {
		r.closings++
	} else {
		r.sent += len(protocol.Encode(nil, next))
	}
}

func (r *formRig) Answer(_ protocol.EntityID, _ protocol.RequestID, refusal string) {
	r.ends = append(r.ends, refusal)
}

// press returns why an answer was refused, at once or by the end of the tick.
func (r *formRig) press(form protocol.FormID, button string) string {
	r.Helper()
	r.ends = nil
	if refusal := r.AnswerForm(1, "ada", &protocol.FormAnswer{Form: form, Button: button}); refusal != "" {
		return refusal
	}
	r.pass(1)
	if len(r.ends) != 1 {
		r.Fatalf("the answer ended %d times", len(r.ends))
	}
	return r.ends[0]
}

const formScript = `
	local function command(name, run) terrace.add_command{name = name, run = run} end
	local function show(player)
		local fields = {{button = "again"}, {button = "end"}, {button = "fail"}}
		terrace.show_form(player, {fields = fields, on_close = function() print("closed") end}, function(_, answer)
			print(answer.button)
			if answer.button ~= "end" then show(player) end
			if answer.button == "fail" then error("oops") end
		end)
	end
	command("show", function(player) show(player) end)
	command("fail", function(player) show(player) terrace.close_form(player) error("oops") end)
	command("swap", function(player) terrace.close_form(player) show(player) end)
	command("close", function(player) terrace.close_form(player) end)`

func TestFormIsAnsweredOnceAndReplacedWithoutClosing(t *testing.T) {
	r := startForms(t, formScript)
	r.has(r.press(1, "end"), "not open")
	r.command("ada", "show")
	first := r.shown.ID
	r.has(r.press(first, "other"), "no button")
	r.has(r.AnswerForm(2, "bob", &protocol.FormAnswer{Form: first, Button: "end"}), "not open")
	r.has(r.AnswerForm(1, "ada", &protocol.FormAnswer{Form: first, Button: "again"}), "")
	r.has(r.AnswerForm(1, "ada", &protocol.FormAnswer{Form: first, Button: "again"}), "not open")
	r.pass(1)
	r.has(r.press(first, "again"), "has changed")
	r.command("ada", "swap")
	if r.closings != 0 {
		t.Error("the form flickered")
	}
	r.has(r.press(r.shown.ID, "end"), "")
	if r.shown != nil || len(r.reported(Printed)) != 2 {
		t.Errorf("ada sees %v, and the mod heard %v", r.shown, r.reported(Printed))
	}
}

func TestClosingAFormCallsOnlyOnClose(t *testing.T) {
	r := startForms(t, formScript)
	r.command("ada", "show")
	first := r.shown.ID
	r.command("ada", "show") // while her Esc is on its way
	r.has(r.press(first, ""), "")
	r.command("ada", "show")
	r.has(r.press(first, ""), "not open")
	second := r.shown.ID
	r.command("ada", "close")
	r.has(r.press(second, "end"), "not open")
	if heard := r.reported(Printed); r.shown != nil || len(heard) != 1 || heard[0].Text != "closed" {
		t.Errorf("ada sees %v, and the mod heard %v", r.shown, heard)
	}
}

func TestCallThatFailsShowsNoFormAndClosesNone(t *testing.T) {
	r := startForms(t, formScript)
	r.command("ada", "show")
	first := r.shown
	r.has(r.command("ada", "fail"), "oops")
	if r.shown != first {
		t.Fatalf("ada sees %v", r.shown)
	}
	r.has(r.press(first.ID, "fail"), "oops")
	r.has(r.press(first.ID, "end"), "not open")
	if r.shown != nil {
		t.Errorf("ada sees %v", r.shown)
	}
}

func TestAnswerWhoseEffectsAreAbandonedIsRefused(t *testing.T) {
	r := startForms(t, formScript)
	r.command("ada", "show")
	r.has(r.AnswerForm(1, "ada", &protocol.FormAnswer{Form: r.shown.ID, Button: "again"}), "")
	r.Turn(0)
	r.mods[0].abandon("the disk is full")
	if r.shown != nil || len(r.ends) != 1 || r.ends[0] == "" {
		t.Errorf("ada sees %v, and was told %q", r.shown, r.ends)
	}
}

func TestFormsEndWithTheirModTheirSetOrTheirPlayer(t *testing.T) {
	r := startForms(t, formScript)
	r.command("ada", "show")
	old, next := r.shown.ID, startForms(t, formScript)
	r.has(r.AnswerForm(1, "ada", &protocol.FormAnswer{Form: old, Button: "end"}), "")
	r.handOverForms(next.Set)
	if r.shown != nil || len(r.ends) != 1 || !strings.Contains(r.ends[0], "reloaded") {
		t.Errorf("ada sees %v, and was told %q", r.shown, r.ends)
	}

	r = next
	r.command("ada", "show")
	r.has(r.press(old, "end"), "not open")
	r.Left(1, "ada")
	r.Joined(1, "ada")
	r.has(r.press(r.shown.ID, "end"), "not open")

	r.command("ada", "show")
	r.mods[0].stop(errors.New("enough"))
	if r.shown != nil {
		t.Errorf("ada sees %v", r.shown)
	}
}

func TestFloodOfFormsReachesAPlayerAtTheirRateAndEndsWithTheLast(t *testing.T) {
	r := startForms(t, `
		local fields, n = {}, 0
		for i = 1, 15 do fields[i] = {label = ("x"):rep(2000)} end
		local function show()
			n = n + 1
			terrace.show_form("ada", {title = n, fields = fields})
			if n < 60 then terrace.after(0, show) end
		end
		terrace.after(0, show)`)
	r.pass(5 * second)
	if most := viewerRate.burst + 5*viewerRate.amount; r.sent > most || r.shown.Title != "60" {
		t.Errorf("ada got %d bytes, ending with form %s", r.sent, r.shown.Title)
	}
}

func TestMistakeInAFormIsExplained(t *testing.T) {
	const many = `(function(n, make) local t = {} for i = 1, n do t[i] = make("n" .. i) end return t end)`
	for fields, want := range map[string]string{
		`{"hello"}`:                              "must be a table",
		`{{}}`:                                   "needs one of",
		`{{buton = "a"}}`:                        `did you mean "button"`,
		`{{button = 1}}`:                         "button must be a string",
		`{{button = ""}}`:                        "cannot be a name",
		`{{button = "a\nb"}}`:                    "cannot be a name",
		`{{button = "a", text = "b"}}`:           "with button cannot also have text",
		`{{button = "a"}, {checkbox = "a"}}`:     `two fields have the name "a"`,
		`{{button = "a", item = "bred"}}`:        "bread",
		`{{text = "a"}}`:                         "needs a button",
		`{{text = "button"}}`:                    "answer.button",
		`{{text = "a", length = 501}}`:           "from 1 to 500",
		`{{list = "a", options = {"b", "b"}}}`:   "two options",
		`{{list = "a", options = {1}}}`:          "an option must be",
		`{{row = {{row = {}}}}}`:                 "another row",
		`{{slots = {1, 2}}}`:                     "slots = {x, y, z}",
		`{{slots = {1,2,3}}, {slots = {1,2,4}}}`: "only one block",

		many + `(33, function(n) return {checkbox = n} end)`:                      "at most 32",
		many + `(5, function(n) return {text = n, length = 500} end)`:             "2000 characters",
		many + `(17, function(n) return {label = n:rep(999)} end)`:                "32 KiB",
		many + `(129, function(n) return {row = {{label = n}, {label = n}}} end)`: "at most 256 fields",
	} {
		r := startForms(t, `terrace.add_command{name = "show", run = function(player)
			terrace.show_form(player, {fields = `+fields+`})
		end}`)
		r.has(r.command("ada", "show"), want)
	}
}

// BenchmarkShowForm gives the time for each instruction that reading a form is charged, which should be under 30 ns.
func BenchmarkShowForm(b *testing.B) {
	for _, c := range []struct{ name, build string }{
		{"buttons", `for i = 1, 256 do fields[i] = {button = "b" .. i, label = "x", item = "bread"} end`},
		{"names", `local o = {} for i = 1, 1024 do o[i] = "o" .. i end
			fields = {{list = "l", options = o}, {button = "b"}}`},
		{"options", `local o = {} for i = 1, 1000 do o[i] = {name = "o" .. i, item = "bread"} end
			fields = {{list = "l", options = o}, {button = "b"}}`},
		{"text", `for i = 1, 15 do fields[i] = {label = ("ж"):rep(1000)} end`},
		{"newlines", `for i = 1, 15 do fields[i] = {label = ("\n"):rep(2000)} end`},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := startForms(new(testing.T), `local fields = {} `+c.build+`
				terrace.every(0, function() terrace.show_form("ada", {fields = fields}) end)`)
			for b.Loop() {
				r.pass(1)
				r.done = nil
			}
			if failed := r.reported(Failed); len(failed) > 0 {
				b.Fatal(failed[0].Text)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(r.mods[0].used), "ns/instruction")
		})
	}
}
