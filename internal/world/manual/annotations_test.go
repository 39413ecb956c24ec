package manual

import (
	"strings"
	"testing"
)

func TestAnnotationsAreAsTheLanguageServerReadsThem(t *testing.T) {
	got := Annotations("lib", []Section{{
		Records: []*Record{{Name: "Block", Fields: []Field{
			{Name: "name", Type: "string", Means: "its name", Required: true},
			{Name: "public", Type: "boolean", Means: "for all"},
		}}},
		Functions: []Function{
			{Name: "find", Takes: "f: fun(a: string, b: string), most?: integer", Gives: "table<string, any>?, number"},
			{Name: listener}, {Name: veto},
		},
		Events: []Event{
			{Name: "dig", Takes: "player: string", When: "a player digs", Refusable: true},
			{Name: "stop", When: "it stops"},
		},
	}})
	for want, times := range map[string]int{
		"---Its name.\n---@field name string\n":       1,
		"---@field public public? boolean\n":          1,
		"---@param f fun(a: string, b: string)\n":     1,
		"---@return table<string, any>?\n---@return ": 1,
		"function lib.find(f, most) end\n":            1,
		"---@param event \"dig\"\n":                   2,
		"---@param event \"stop\"\n":                  1,
	} {
		if strings.Count(got, want) != times {
			t.Errorf("%q is not there %d times:\n%s", want, times, got)
		}
	}
}
