package mods

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"
)

func TestAModThatIsCheckedIsNamedByThePathThatWasGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.CopyFS("drafts", fstest.MapFS{
		"bell/mod.toml": {Data: []byte("optional_depends = ['rope']")},
		"bell/init.lua": {Data: []byte(`terrace.add_block{name = "a", description = "A"}`)},
		"rope/init.lua": {Data: []byte("\nerror('frayed')")},
	})
	if err != nil {
		t.Fatal(err)
	}
	sources, err := ReadOne("drafts/bell/")
	if err != nil {
		t.Fatal(err)
	}
	r := startAll(t, sources)
	r.has(r.Flaws()[0], "drafts/rope/init.lua:2: frayed")
	r.has(r.Flaws()[1], "drafts/bell/init.lua:1: ")
	r.has(r.Flaws()[1], "for those that there are")
	for path, want := range map[string]string{
		"absent":               "there is no folder absent",
		"drafts":               "drafts holds mods; give one, such as drafts",
		"drafts/bell/init.lua": "give the mod's folder",
	} {
		_, err := ReadOne(path)
		r.has(fmt.Sprint(err), want)
	}
}
