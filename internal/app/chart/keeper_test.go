package chart

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// joined returns the configuration for a player at the spawn of a new world, once all in view has come.
func joined(t testing.TB, land terrain.Recipe, view terrain.View) Config {
	rt := runtime.New(runtime.Config{})
	t.Cleanup(func() { check(t, rt.Close()) })
	world, err := server.Start(server.Config{Runtime: rt, World: t.TempDir(), Recipe: land})
	check(t, err)
	t.Cleanup(func() { check(t, world.Close()) })
	player := client.Config{Runtime: rt, Address: world.Addr().String(), Name: "ada", View: view}
	c, err := client.Join(t.Context(), player)
	check(t, err)
	t.Cleanup(c.Close)
	for polls := time.Tick(5 * time.Millisecond); c.Stats().PendingCells > 0; {
		<-polls
	}
	return Config{Client: c, Runtime: rt, Name: player.Name, Warn: func(err error) { t.Error(err) }}
}

func onFlatLand(t *testing.T) Config {
	least := terrain.View{Metres: terrain.MinView, Detail: terrain.MinDetail}
	return joined(t, terrain.Recipe{Generator: "flat"}, least)
}

func TestKeeperSavesAsTheGameEndsAndKeepsWorldsApart(t *testing.T) {
	shelf, first, second := InFolder(t.TempDir()), onFlatLand(t), onFlatLand(t)
	first.Shelf, second.Shelf = shelf, shelf
	k := NewKeeper(first)
	k.turn()
	ended, end := context.WithCancel(t.Context())
	end()
	k.Run(ended)

	remembers := func() bool {
		k.followWorld()
		k.Sheets([]Pos{{}})
		k.paint()
		_, known := k.Sheets([]Pos{{}})[0].Height(0, 0)
		return known
	}
	k = NewKeeper(first)
	if !remembers() {
		t.Error("the land is forgotten")
	}
	k.config.Client = second.Client // as when a player is sent to another world
	if remembers() {
		t.Error("another world of the same recipe has the first one's map")
	}
}

func TestKeeperSaysOnceThatItCannotKeepTheMapAndGoesOn(t *testing.T) {
	config := onFlatLand(t)
	for says, spoil := range map[string]func(dir string, k *Keeper){
		"cannot read your map": func(dir string, k *Keeper) {
			check(t, os.MkdirAll(folder(dir).path(k.chartName(), 0), 0o750))
		},
		"is lost, as it is damaged": func(dir string, k *Keeper) {
			check(t, folder(dir).write(k.chartName(), 3, []byte("junk")))
		},
		"cannot save your map": func(dir string, k *Keeper) {
			k.followWorld()
			check(t, os.WriteFile(dir, nil, 0o600))
		},
	} {
		var warnings []string
		dir := filepath.Join(t.TempDir(), "maps")
		config.Shelf = InFolder(dir)
		config.Warn = func(err error) { warnings = append(warnings, err.Error()) }
		k := NewKeeper(config)
		spoil(dir, k)
		k.turn()
		k.save()
		k.save()
		if len(warnings) != 1 || !strings.Contains(warnings[0], says) || len(k.chart.tiles) == 0 {
			t.Errorf("it has %d tiles and said %q; want %q", len(k.chart.tiles), warnings, says)
		}
	}
}
