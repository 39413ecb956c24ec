package sound

import (
	"testing"

	"terrace.example/terrace/internal/world/creatures"
)

func TestEveryBuiltInCryIsHeardAndAnUnknownOneIsSilent(t *testing.T) {
	for _, c := range creatures.Shown() {
		if _, known := Cry(c.Model.Cry, false); known != (c.Model.Cry != "") {
			t.Errorf("%s has the cry %q", c.Name, c.Model.Cry)
		}
	}
	if _, known := Cry("caw", true); known {
		t.Error("an unknown cry is heard")
	}
	if got, _ := Cry("voice", true); got != Death {
		t.Errorf("a person dies with sound %d", got)
	}
}
