package mods

import (
	"testing"

	"terrace.example/terrace/terrain"
)

func TestInquiryAsksEachQuestionOnceWithinEachTicksAllowance(t *testing.T) {
	r := start(t, `
		local asked, sum = 0, 0
		terrace.before("dig", function() asked = asked + 1 for i = 1, 300 do end end)
		terrace.before("dig", function(player, x) sum = sum + x end)
		terrace.add_command{name = "tally", run = function() return asked .. " " .. sum end}`)
	q := new(Inquiry)
	for x := range int32(2000) {
		q.Questions = append(q.Questions, Happening{Kind: Dig, At: terrain.BlockPos{X: x}})
	}
	for done := false; !done; r.pass(1) {
		before := r.Statuses()[0].Instructions
		done = r.Pursue(q)
		if used := r.Statuses()[0].Instructions - before; used > inquiryAllowance+1000 {
			t.Fatalf("one tick took %d instructions", used)
		}
	}
	r.has(q.Refusal, "")
	r.has(r.command("", "tally"), "2000 1999000")
}
