package formview

import (
	"fmt"
	"strings"
	"testing"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// BenchmarkFormFrame draws the forms that take the most work.
func BenchmarkFormFrame(b *testing.B) {
	for _, c := range []struct {
		name   string
		fields int
		label  string
	}{{"lines", 15, strings.Repeat("\n", 1990)}, {"words", 15, strings.Repeat("a b ", 495)}, {"fields", 256, "a b"}} {
		b.Run(c.name, func(b *testing.B) {
			form := new(protocol.Form)
			for i := range c.fields {
				form.Fields = append(form.Fields, protocol.FormField{Label: fmt.Sprint(i, c.label)})
			}
			v := &View{ui: ui.New(nil), form: form}
			for b.Loop() {
				v.ui.Pass(ui.Event{}, func() { v.drawFields(v.ui.Bounds(), v.layOut(500, 400)) })
			}
		})
	}
}
