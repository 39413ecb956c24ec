package guest

import (
	"testing"

	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestTheMapOutlastsAReloadAndAWatcherStoresNone(t *testing.T) {
	r := newRig(t, server.Config{AlwaysWatchable: true})
	// At first a pixel of the map is a metre.
	findsOnMap := func(east float32, place string) {
		r.Press("M")
		x, y := r.Middle("map")
		r.app.MovePointer(x+east, y)
		r.Sees(place)
		r.Press("M")
	}
	r.open("watch&at=0.5,5,0.5")
	r.plays()
	findsOnMap(10, "10, -1, 0")
	r.open("name=ada")
	if index := r.tab.Load("maps"); index != "" {
		t.Errorf("a watcher stored the map %s", index)
	}
	c := r.plays()
	findsOnMap(10, "10, -1, 0")
	r.console("tp ada 400.5 0 0.5")
	r.Until("went", func() bool { return c.Self().Confirmed.Pos.Block() == terrain.BlockPos{X: 400} })
	r.reload()
	r.plays()
	findsOnMap(-390, "10, -1, 0")
}
