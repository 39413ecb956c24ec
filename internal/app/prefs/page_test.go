package prefs

import (
	"strings"
	"testing"
)

func TestPageKeepsChangesAndWhatAnotherTabOrVersionWrote(t *testing.T) {
	before, after := PageDefault(), PageDefault()
	after.View, after.Detail, after.Relay, after.InvertMouse = 512, 16, `a "b" \ c`, true
	after.Keys.Bind(Fly, "G")
	kept := ForPage("view = 64\nvolume = 5\nlater = 1", before, after)
	after.Volume = 5
	if got, problems := FromPage(kept); got != after || problems != nil || !strings.Contains(kept, "later = 1") {
		t.Errorf("%q gives %+v and %v", kept, got, problems)
	}
	if got, problems := FromPage("volume = 101"); got != before || len(problems) != 1 {
		t.Errorf("a wrong volume gives %d and %v", got.Volume, problems)
	}
}

func FuzzFromPage(f *testing.F) {
	f.Add("view = 64\nkeys.fly = \"G\"\nrelay = \"a\\tb\"")
	f.Fuzz(func(t *testing.T, kept string) {
		read, _ := FromPage(kept)
		if again, _ := FromPage(ForPage("", PageDefault(), read)); again != read {
			t.Errorf("%+v comes back as %+v", read, again)
		}
	})
}
