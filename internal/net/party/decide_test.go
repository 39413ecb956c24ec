package party

import (
	"encoding/json"
	"testing"

	"terrace.example/terrace/internal/text/names"
)

// Whatever strangers say of themselves, the verdict names one who is present, and is safe to show.
func FuzzReports(f *testing.F) {
	f.Add(`[{"id":"a","player":"ada","trips":{"b":3}},{"id":"b","player":"bo","holds":true,"trips":{"a":5,"c":1}}]`)
	f.Add(`[{"id":"","player":"ada","holder":"bo","expect":-1},{"id":"b","player":"\u001b[2J","elected":true}]`)
	f.Add(`[{"id":"a","player":"ada","trips":{"a":1,"b":9223372036854775807}},` +
		`{"id":"b","player":"bo","holder":"x\ny"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		var heard []report
		if json.Unmarshal([]byte(text), &heard) != nil || len(heard) > maxReports {
			return
		}
		present := map[ID]report{"self": {ID: "self", Player: "self"}}
		for _, r := range heard {
			if r.sound() {
				present[r.ID] = r
			}
		}
		v := judge(present)
		if shown := v.waiting + players(present); names.Printable(shown) != shown {
			t.Errorf("%q is not safe to show", shown)
		}
		if _, here := present[v.host+v.winner]; !here && v.waiting == "" {
			t.Errorf("%+v names nobody who is present", v)
		}
	})
}
