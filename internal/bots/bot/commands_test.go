package bot

import "testing"

func FuzzParse(f *testing.F) {
	f.Add(`[{"id":7,"cmd":"move","dir":[1e308,-1e308],"jump":true},{"cmd":"dig","at":[1,-2.5,1e99]},3]`)
	f.Add(`[{"cmd":"answer","form":1,"button":"ok","values":{"a":"b","c":true,"d":1e2}},{"values":{"e":null}}]`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, c := range parse(line) {
			if at, err := c.place(); err == nil && !at.InWorld() {
				t.Fatalf("%v passed", at)
			}
			if values, err := c.values(); err == nil && len(values) != len(c.Values) {
				t.Fatalf("%v became %v", c.Values, values)
			}
			if controls, _ := c.controls(); int(controls.X)*int(controls.X)+int(controls.Z)*int(controls.Z) > 128*128 {
				t.Fatalf("%+v is too fast", controls)
			}
		}
	})
}
