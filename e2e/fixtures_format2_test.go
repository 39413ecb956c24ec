package e2e

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/builds"
	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// format2 is made by [TestRemakeFixtures], which shows how each thing that is expected here came to be.
	format2 = "testdata/format-2"
	// playersFiles is the window's own folder in it.
	playersFiles = "player/terrace/"
	// pinnedAddress is never dialled.
	pinnedAddress = "Play.example:7878"
)

func TestFormat2WorldKeepsItsPeopleAndTheirLand(t *testing.T) {
	enterCopy(t, format2)
	run(t, "world", "check", "world")
	srv, address := serve(t, "world")
	srv.expectAll(map[string]string{
		"border":         "ok 20000",
		"allowed":        "ok bea",
		"privileges bea": "ok build fly fill banker",
		"area list":      "ok ada-1 (ada's) from 8,7 to 15,15; pen (ada's) from 0,299,0 to 2,302,2",
		"inventory ada":  "ok 1 dirt; 2 flour; 1 mattock (used 1 time); 1 iron_breastplate",
	})
	srv.expectParts("area info pen", "shared with cy", "Everyone may use its doors")
	srv.expectParts("banlist", "mallory is banned by the console", " until 21", "broke the bridge")
	srv.expectParts("seen bea", "from 127.0.0.1", "Same key: ada, cy", "Rank: builder")
	renamed := start(t, "terraced", "bot", address, "--name", "eve", "--identity", "mallory.key", "--stdio")
	renamed.fails("broke the bridge")

	ada, bea, cy := joinAs(t, address, "ada"), joinAs(t, address, "bea"), joinAs(t, address, "cy")
	ada.until(func(o *bot.Observation) bool { return len(o.Friends) == 1 && o.Friends[0].Name == "bea" })
	journal := ada.must(`"cmd":"journal"`).Journal
	if got := fmt.Sprint(journal.Bed, journal.Pins); got != "&[10 300 10] [{quarry [100 70 -200]}]" {
		t.Errorf("ada's bed and pins are %s", got)
	}
	if !slices.ContainsFunc(journal.Lessons, func(l bot.Lesson) bool { return l.Done }) {
		t.Error("ada has done no lesson")
	}
	if sign := ada.must(`"cmd":"read","at":[8,300,10]`); sign.Front != "Ada's\nmill" || sign.Back != "Goodbye" {
		t.Errorf("the sign gave %+v", sign)
	}
	srv.expect("tp ada 3.5 300 3.5", "ok")
	ada.say("/home")
	srv.expect("where ada", "ok 8 300 8")

	bea.must(`"cmd":"dig","at":[9,299,9]`) // she is trusted
	if e := cy.do(`"cmd":"dig","at":[9,299,8]`); !strings.Contains(e.Reason, "ada") {
		t.Errorf("cy's dig in ada's claim gave %+v", e)
	}
	cy.send(`[{"cmd":"chat","text":"hello"}]`)
	cy.event(func(e bot.Event) bool { return strings.Contains(e.Text+e.Reason, "muted") })

	srv.expect("unban mallory", "ok")
	mallory := join(t, address, "mallory", "--identity", "mallory.key", "--view", "32")
	if mode := parse[bot.Observation](t, mallory.line()).Mode; mode != "creative" {
		t.Errorf("mallory plays in %s", mode)
	}
}

func TestFormat2WorldKeepsItsHistory(t *testing.T) {
	enterCopy(t, format2)
	srv, address := serve(t, "world")
	srv.expectParts("who 9 299 6", "ada changed grass to air")
	srv.expectParts("audit bea 36500d", `"what":"took","at":[6,300,6],"item":"diamond","count":3`)
	srv.expect("rollback bea 36500d", "ok 0") // it counts only blocks
	joinAs(t, address, "bea")
	srv.awaitAnswer("inventory bea", "ok")
	cy := joinAs(t, address, "cy")
	srv.expect("give cy diamond 5", "ok")
	cy.until(func(o *bot.Observation) bool { return count(o, "diamond") == 3 }) // he owed two
	cy.must(`"cmd":"use","at":[6,300,6]`)
	cy.until(func(o *bot.Observation) bool { return count(o, "diamond") == 3+10 })
}

func TestFormat2WorldGoesOnFromWhereItStoppedWithItsMods(t *testing.T) {
	enterCopy(t, format2)
	srv, address := serve(t, "world")
	srv.expectAll(map[string]string{
		"mods":              "ok bank 1.2; works 0.3; land 1.0",
		"ledger":            "ok 65 Åsa's 0.25 true 8 thrift false south",
		"getstate 8 300 6":  "ok mill:on",
		"getstate 2 300 14": "ok salt_stairs:east",
	})
	ada := joinAs(t, address, "ada")
	for _, kind := range []string{"sheep", "boat", "mule"} {
		ada.awaitEntity(kind)
	}
	srv.expect("mule", "ok ada 26")
	ada.must(`"cmd":"use","at":[10,300,8]`)
	srv.expect("tickrate 200", "ok")
	ada.until(func(o *bot.Observation) bool { return count(o, "iron_ingot") > 0 })
	srv.awaitAnswer("getblock 12 300 12", "ok sand")
	srv.awaitAnswer("getstate 2 300 12", "ok mill")
	srv.expect("mill 8 300 6", "ok ada rye flour 9 3")
}

func TestFormat2WorldKeepsAGraveAndKnowsWhichLeavesGrew(t *testing.T) {
	enterCopy(t, format2)
	srv, address := serve(t, "world")
	cy := joinAs(t, address, "cy")
	if graves := cy.must(`"cmd":"journal"`).Journal.Graves; !slices.Equal(graves, [][3]int32{{14, 300, 14}}) {
		t.Errorf("cy's graves are %v", graves)
	}
	srv.expect("tp cy 14.5 300 14.5", "ok")
	cy.until(func(o *bot.Observation) bool { return count(o, "stick") == 4 })

	// Leaves that a builder had placed would outlast their trunk. So do those over ada's claim, which starts at z = 7.
	leaves := cy.must(`"cmd":"find","block":"leaves","count":128`).Found
	leaves = slices.DeleteFunc(leaves, func(at [3]int32) bool { return at[2] >= 7 })
	if len(leaves) == 0 {
		t.Fatal("the tree has gone")
	}
	for _, log := range cy.must(`"cmd":"find","block":"log"`).Found {
		srv.expect(fmt.Sprintf("setblock %d %d %d air", log[0], log[1], log[2]), "ok")
	}
	srv.expect("tickrate 200", "ok")
	cy.awaitBlock(fmt.Sprintf("%d,%d,%d", leaves[0][0], leaves[0][1], leaves[0][2]), "air")
}

func TestFormat2WorldKeepsItsModsFeatures(t *testing.T) {
	enterCopy(t, format2)
	srv, _ := serve(t, "world")
	srv.expect("locate cairn -4232 376", "ok -4217 54 358")
	srv.stop()
	wantDigest(t, "-4300,-200,300", "-4200,200,400", "ab544e43b2db0e566f0617e1d1b96b52")

	// The column under the lawn has been edited, so it keeps its ore, its thistles and its cairn without their mod.
	check(t, os.RemoveAll("world/mods/land"))
	srv, _ = serve(t, "world")
	srv.stop()
	wantDigest(t, "0,-200,0", "31,200,31", "f1ca4076b8994e8fd90e04ce21e68aef")
}

func TestFormat2ConvertedWorldKeepsItsBaseLayer(t *testing.T) {
	enterCopy(t, format2)
	run(t, "world", "check", "converted")
	srv, address := serve(t, "converted")
	srv.expectAll(map[string]string{
		"getblock -32 63 -32": "ok grass",
		"getblock 500 62 0":   "ok water",
		"surface 20 20":       "ok 119",
	})
	srv.expect("rollback console 36500d", "ok 512")
	srv.expect("surface 20 20", "ok 127")
	ada := joinAs(t, address, "ada")
	if sign := ada.must(`"cmd":"read","at":[3,64,1]`); sign.Front != "Welcome" {
		t.Errorf("the sign gave %+v", sign)
	}
	ada.must(`"cmd":"use","at":[1,64,3]`)
	ada.until(func(o *bot.Observation) bool { return count(o, "sand") == 12 })

	// From afar, the tower is read from a coarse level, where all that cannot be seen of it is rock.
	srv.expect("fill 298 62 18 302 62 22 brick", "ok 25")
	srv.expect("setspawn 300 63 20", "ok")
	far := join(t, address, "far", "--view", "512", "--detail", "8")
	if tower := far.must(`"cmd":"peek","at":[20,100,20]`); tower.Block != "stone" || *tower.LOD != 1 {
		t.Errorf("the tower gave %+v", tower)
	}
}

func TestRules2RecordingWithModsReplays(t *testing.T) {
	enterCopy(t, format2)
	wantReplay(t, 2)
}

func TestFormat2PlayersFilesAreRead(t *testing.T) {
	enterCopy(t, format2)
	if got, problems := prefs.Load(playersFiles + "settings.toml"); got != changedPrefs() || len(problems) > 0 {
		t.Errorf("the settings are %+v, with %v", got, problems)
	}
	if recent, err := prefs.Recent(playersFiles + "recent.txt"); !slices.Contains(recent, pinnedAddress) {
		t.Errorf("the recent servers are %q, %v", recent, err)
	}
	var changed *identity.ChangedError
	err := identity.Pin(playersFiles+"servers", pinnedAddress, bytes.Repeat([]byte{1}, ed25519.PublicKeySize))
	if !errors.As(err, &changed) || changed.Known != "0000000000000000" {
		t.Errorf("another key for the pinned server gave %v", err)
	}
	for _, name := range []string{"hut0.schem", "hut1.schem", "hut2.mts", "hut3.vox"} {
		opened, _, err := builds.Open(playersFiles+"builds/"+name, game.BuiltIn(), playersFiles+"builds")
		check(t, err)
		if !bytes.Equal(opened.Encode(), hut(t).Encode()) {
			t.Errorf("%s has other blocks, in %v", name, opened.Size())
		}
	}
}

func TestFormat2MapRemembersLandThatIsOutOfSight(t *testing.T) {
	enterCopy(t, format2)
	srv, address := serve(t, "world")
	ada := joinAs(t, address, "ada")
	srv.expect("tp ada 5000 400 5000", "ok")
	ada.kill()
	srv.awaitLog("event=left")

	key, err := identity.Load(playersFiles + "identity.key")
	check(t, err)
	rt := runtime.New(runtime.Config{})
	t.Cleanup(func() { check(t, rt.Close()) })
	near := terrain.View{Metres: terrain.MinView, Detail: terrain.MinDetail}
	c, err := client.Join(t.Context(), client.Config{Runtime: rt, Address: address, Name: "ada", Key: key, View: near})
	check(t, err)
	keeper := chart.NewKeeper(chart.Config{
		Client: c, Runtime: rt, Name: "ada", Shelf: chart.InFolder(playersFiles + "maps"),
		Warn: func(err error) { t.Error(err) },
	})
	var running sync.WaitGroup
	running.Go(func() { keeper.Run(t.Context()) })
	defer running.Wait()
	defer c.Close()

	lawn := []chart.Pos{chart.PosOf(14, 14, 0)}
	for polls := time.Tick(10 * time.Millisecond); keeper.Sheets(lawn)[0] == nil; {
		<-polls
	}
	if y, known := keeper.Sheets(lawn)[0].Height(14, 14); !known || y != 299 {
		t.Errorf("the lawn is at %d on the map; known: %t", y, known)
	}
}

func TestFormat2WindowStartsAsItWasLeft(t *testing.T) {
	display(t)
	enterCopy(t, format2)
	usePlayersFiles(t)
	srv, address := serve(t, "world")
	window := start(t, "terrace", "join", address)
	window.awaitLog("drawing quality=medium")
	srv.awaitAnswer("list", "ok ada")
	search := strings.Fields("search --sync --onlyvisible --name Terrace getwindowgeometry")
	geometry := start(t, "xdotool", search...).finish()
	if !strings.Contains(geometry, "30,40") || !strings.Contains(geometry, "420x310") {
		t.Error(geometry)
	}
}

// usePlayersFiles gives the window the folder of the fixtures that the test has entered.
func usePlayersFiles(t *testing.T) {
	home, err := filepath.Abs("player")
	check(t, err)
	t.Setenv("XDG_DATA_HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
}

// changedPrefs is the stored settings. They change each one that the first release lacked.
func changedPrefs() prefs.Prefs {
	p := prefs.Default()
	p.Name, p.View, p.Detail = "ada", 64, prefs.Auto
	p.Quality, p.RenderScale, p.FrameLimit, p.Brightness = "medium", 50, 20, 35
	p.Keys[prefs.Tools], p.Keys[prefs.Turn], p.Keys[prefs.Mirror] = "Keypad 1", "Keypad 2", "Keypad 3"
	p.Keys[prefs.PasteAir], p.Keys[prefs.Map] = "Keypad 4", "Keypad 5"
	return p
}

// hut is the stored build. It has only paint, which every format can hold.
func hut(t *testing.T) *clip.Clip {
	build, err := clip.New(clip.Size{X: 3, Y: 2, Z: 4})
	check(t, err)
	build.Set(terrain.BlockPos{}, terrain.Paint(40))
	build.Set(terrain.BlockPos{X: 2, Y: 1, Z: 3}, terrain.Paint(90))
	return build
}

// joinAs starts a bot with the key of the fixtures' player.
func joinAs(t testing.TB, address, name string) *process {
	t.Helper()
	return join(t, address, name, "--identity", playersFiles+"identity.key", "--view", "32")
}
