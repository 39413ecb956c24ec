package hud

import (
	"cmp"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"os"
	"testing"
	"testing/fstest"

	"go.uber.org/goleak"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/testkit/headless"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a player called ada at the origin of a flat world, on a real server, facing north.
type rig struct {
	*headless.Window
	*play
	t      *testing.T
	rt     *runtime.Runtime
	server *server.Server
	// left is set once the player has chosen to leave.
	left bool
	// hasTouch makes the window a touch screen.
	hasTouch bool
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRig(t *testing.T, mode game.Mode) *rig { return newRigIn(t, mode, t.TempDir()) }

// newModdedRig is newRig for a world with one mod.
func newModdedRig(t *testing.T, mode game.Mode, script string) *rig {
	world := t.TempDir()
	check(t, os.CopyFS(world, fstest.MapFS{"mods/only/init.lua": {Data: []byte(script)}}))
	return newRigIn(t, mode, world)
}

// newRigIn is newRig for a world's folder, which may have mods.
func newRigIn(t *testing.T, mode game.Mode, world string) *rig {
	return newRigOn(t, mode, world, terrain.Recipe{Generator: "flat"})
}

// newRigOn is newRigIn for any land.
func newRigOn(t *testing.T, mode game.Mode, world string, land terrain.Recipe) *rig {
	r := &rig{Window: headless.New(t), t: t, rt: runtime.New(runtime.Config{})}
	t.Cleanup(func() { check(t, r.rt.Close()) })
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	r.server, err = server.Start(server.Config{
		Runtime: r.rt, World: world, Recipe: land, Mode: mode, Operator: public,
	})
	check(t, err)
	t.Cleanup(func() { check(t, r.server.Close()) })

	settings := prefs.Default()
	settings.View = screen.LeastView
	deck := screen.New(t.Context(), screen.Config{
		Window: r.Window, Now: r.Now, Logger: slog.New(slog.DiscardHandler),
		Prefs: settings, SavePrefs: func(_, _ prefs.Prefs) error { return nil },
		HasTouch: func() bool { return r.hasTouch },
	})
	chat, view := NewChat(deck), deck.View()
	c := r.join(client.Config{Name: "ada", Key: private, View: view, OnChat: chat.Add, Prose: true})
	t.Cleanup(deck.Close)
	Start(deck, Config{
		Client: c, Runtime: r.rt, Chat: chat, Name: "ada", View: view, Builds: t.TempDir(),
		Leave: func() { r.left = true },
	})
	r.play = deck.Game.(*play)
	r.Show(deck, deck.UI)
	r.Until("stood on the ground", func() bool {
		return c.Stats().PendingCells == 0 && c.Self().Confirmed.Stance&protocol.OnGround != 0 && len(c.Online()) == 1
	})
	return r
}

func (r *rig) join(config client.Config) *client.Client {
	config.Runtime, config.Address = r.rt, r.server.Addr().String()
	config.View = cmp.Or(config.View, terrain.View{Metres: terrain.MinView, Detail: terrain.MinDetail})
	c, err := client.Join(r.t.Context(), config)
	check(r.t, err)
	r.t.Cleanup(c.Close)
	return c
}

// guest joins a second player, called bob.
func (r *rig) guest() *client.Client {
	bob := r.join(client.Config{Name: "bob"})
	r.Until("saw bob come", func() bool { return len(r.client.Online()) == 2 && len(r.entities) == 1 })
	return bob
}

func (r *rig) console(line string) {
	r.t.Helper()
	_, err := r.server.Execute(line)
	check(r.t, err)
}

// give puts items in the first slots that have room for them.
func (r *rig) give(item string, count int) {
	r.t.Helper()
	before := game.Count(r.state.Inventory[:], item)
	r.console(fmt.Sprint("give ada ", item, " ", count))
	r.Until("got "+item, func() bool { return game.Count(r.state.Inventory[:], item) == before+count })
}

func (r *rig) holds(slot game.Slot, item string, count int) {
	r.t.Helper()
	r.Until(fmt.Sprintf("had %d %s in slot %d", count, item, slot), func() bool {
		stack := r.stackIn(slot)
		return stack.Item == item && int(stack.Count) == count
	})
}

// ahead is the place that a player at the origin puts a block in when looking down by 45°, and ground is the block
// under it.
var ahead, ground = terrain.BlockPos{Z: -2}, terrain.BlockPos{Y: -1, Z: -2}

func (r *rig) lookDown() { r.deck.MoveMouse(0, 45/degreesPerPixel) }

func (r *rig) setBlock(at terrain.BlockPos, name string) {
	r.t.Helper()
	r.console(fmt.Sprint("setblock ", at.X, at.Y, at.Z, " ", name))
	r.finds(at, name)
}

func (r *rig) finds(at terrain.BlockPos, name string) {
	r.t.Helper()
	r.Until(fmt.Sprint("found ", name, " at ", at), func() bool { return r.client.BlockAt(at).Info().Name == name })
}

func (r *rig) wantShown(text string, want bool) {
	r.t.Helper()
	if r.Shows(text) != want {
		r.t.Errorf("showing %q should be %v; the screen says: %s", text, want, r.Frame())
	}
}

func slotID(slot game.Slot) string { return fmt.Sprint("slot ", slot) }
