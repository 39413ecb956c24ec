package e2e

import (
	"crypto/ed25519"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/internal/app/builds"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/internal/world/sim"
)

var remake = flag.Bool("remake", false, "make the fixtures of the unreleased formats again")

// TestRemakeFixtures plays the games that testdata/format-2 and the replay package's recording come from. Only the
// mods in that folder are written by hand. Once a format is released, point this at the next one's folder.
func TestRemakeFixtures(t *testing.T) {
	if !*remake {
		t.Skip("this rewrites testdata; -remake runs it")
	}
	display(t)
	fixtures, err := filepath.Abs(format2)
	check(t, err)
	recording, err := filepath.Abs(fmt.Sprintf("../internal/world/replay/testdata/rules-%d.replay", sim.RulesVersion))
	check(t, err)
	t.Chdir(t.TempDir())
	run(t, "world", "create", "world", "--seed", "42", "--mode", "survival")
	check(t, os.CopyFS("world/mods", os.DirFS(filepath.Join(fixtures, "world", "mods"))))
	makeWorld(t)
	makePlayersFiles(t)
	makeConvertedWorld(t)
	survival := recordSurvival(t)
	if t.Failed() {
		return
	}
	check(t, os.Remove("world/world.lock"))
	check(t, os.Remove("converted/world.lock"))
	check(t, os.RemoveAll(fixtures))
	check(t, os.CopyFS(fixtures, os.DirFS(".")))
	check(t, os.WriteFile(recording, survival, 0o600))
}

// makeWorld uses all that a world can store, on a lawn in the sky, and records that.
func makeWorld(t *testing.T) {
	const settings = `mode = "survival"
max_mobs = 0
pvp = true
difficulty = "easy"
ranks.builder = { prefix = "[Builder]", privileges = ["fly", "fill"] }
`
	check(t, os.WriteFile("world/terrace.toml", []byte(settings), 0o600))
	srv, address := serve(t, "world", "--record", "game.replay")
	srv.script(`
		fill 0 299 0 15 299 15 grass
		setspawn 8 300 8
		border 20000
		setblock 6 300 6 chest
		setblock 2 300 14 salt_stairs:east
		setblock 2 300 12 mill:on
		setblock 12 300 5 sapling
		time 09:00`)
	ada := joinAs(t, address, "ada")
	furnish(srv, ada)
	runMods(srv, ada)
	moderate(srv, address, ada)

	// The stop finds a furnace firing, a timer about to run out, and sand about to fall.
	ada.must(`"cmd":"use","at":[10,300,8]`)
	ada.transfer("iron_ore")
	ada.transfer("coal")
	srv.script(`
		wind 2 300 12
		pause
		setblock 12 303 12 sand`)
	srv.stop()
	events := run(t, "replay", "game.replay", "--events", "--json")
	check(t, os.WriteFile("events.jsonl", []byte(events), 0o600))
}

// furnish makes ada a home, with the game's own things.
func furnish(srv, ada *process) {
	srv.equipAda("sign", "furnace", "red_bed", "iron_breastplate", "iron_ore 3", "coal", "diamond 10", "boat")
	ada.transfer("iron_breastplate")
	ada.must(`"cmd":"place","at":[8,300,10],"block":"sign"`)
	ada.must(`"cmd":"write","at":[8,300,10],"text":"Ada's\nmill"`)
	ada.must(`"cmd":"write","at":[8,300,10],"text":"Goodbye","back":true`)
	ada.must(`"cmd":"place","at":[10,300,8],"block":"furnace"`)
	ada.must(`"cmd":"place","at":[10,300,10],"block":"red_bed"`)
	ada.do(`"cmd":"use","at":[10,300,10]`) // it becomes her home, though she cannot sleep by day
	ada.must(`"cmd":"pin","text":"quarry","at":[100,70,-200]`)
	ada.must(`"cmd":"use","at":[6,300,6]`)
	ada.transfer("diamond")
	ada.must(`"cmd":"close"`)
	ada.say("/sethome")
	ada.say("/claim 8 7 15 15")
	srv.script(`
		fill 4 299 8 6 299 10 water
		fill 3 298 7 7 298 11 brick
		fill 0 300 0 2 302 2 glass
		fill 1 300 1 1 301 1 air
		summon sheep 1 300 1`)
	ada.hold("boat")
	ada.must(`"cmd":"apply","at":[5,299,9]`)
	srv.equipAda("bone_meal")
	ada.hold("bone_meal")
	ada.must(`"cmd":"apply","at":[12,300,5]`)
}

// runMods has the mods save one thing of each kind, with a reload and a form on the way.
func runMods(srv, ada *process) {
	srv.script("found\nreload")
	srv.equipAda("mill", "mattock", "flour 2")
	ada.hold("mattock")
	ada.must(`"cmd":"dig","at":[9,299,6]`)
	srv.script("tp ada 9.5 299 6.5") // or whoever joins next might pick up the dirt
	ada.slotOf("dirt")
	srv.script("tp ada 8 300 8")
	ada.until(func(o *bot.Observation) bool { return o.Self.Pos == [3]float64{8, 300, 8} })
	ada.must(`"cmd":"place","at":[8,300,6],"block":"mill"`)
	ada.send(`[{"cmd":"use","at":[8,300,6]}]`)
	form := ada.event(func(e bot.Event) bool { return e.Type == "form" })
	ada.must(fmt.Sprintf(`"cmd":"answer","form":%d,"button":"start","values":{"label":"rye"}`, form.Form))
	mule := strings.TrimPrefix(srv.ask("summon mule 7 300 9"), "ok ")
	ada.must(`"cmd":"tend","target":` + mule)
}

// moderate leaves bea trusted and with three diamonds from the chest, cy in debt for two and with a grave, and
// mallory banned.
func moderate(srv *process, address string, ada *process) {
	bea, cy := joinAs(srv.t, address, "bea"), joinAs(srv.t, address, "cy")
	join(srv.t, address, "mallory", "--identity", "mallory.key", "--view", "32")
	ada.say("/trust bea")
	ada.say("/friend bea")
	bea.say("/friend ada")
	cy.must(`"cmd":"use","at":[6,300,6]`)
	cy.must(`"cmd":"transfer","slot":36,"count":2`)
	cy.must(`"cmd":"close"`)
	srv.script("waste cy diamond\nrollback cy 1h\ngive cy stick 4\ntp cy 14.5 340 14.5")
	cy.until(func(o *bot.Observation) bool { return o.Self.Health == 0 })
	cy.must(`"cmd":"respawn"`)
	bea.must(`"cmd":"use","at":[6,300,6]`)
	bea.must(`"cmd":"transfer","slot":36,"count":3`)
	srv.script(`
		rank bea builder
		grant bea banker
		mode mallory creative
		mute cy
		allow bea
		tempban mallory 36500d broke the bridge
		area add pen ada 0 299 0 2 302 2
		area trust pen cy
		area doors pen open`)
}

// makePlayersFiles has the window leave its files, and adds those that it writes only on request.
func makePlayersFiles(t *testing.T) {
	usePlayersFiles(t)
	check(t, prefs.Save(playersFiles+"settings.toml", prefs.Default(), changedPrefs()))
	check(t, identity.Pin(playersFiles+"servers", pinnedAddress, make(ed25519.PublicKey, ed25519.PublicKeySize)))
	check(t, prefs.Remember(playersFiles+"recent.txt", pinnedAddress))
	for i, format := range builds.Formats {
		_, err := format.For(fmt.Sprint(playersFiles, "builds/hut", i)).Save(hut(t))
		check(t, err)
	}
	world := t.TempDir() // a copy, so that the world's ticks stay pending
	check(t, os.CopyFS(world, os.DirFS("world")))
	_, address := serve(t, world)
	window := start(t, "terrace", "join", address)
	window.awaitLog("the world is on screen")
	xdotool(t, "search --onlyvisible --name Terrace windowsize 420 310 windowmove --sync 30 40")
	xdotool(t, "sleep 3") // nothing says when the map has been charted
	window.terminate()
}

func makeConvertedWorld(t *testing.T) {
	run(t, "world", "convert", island(t), "converted")
	srv, _ := serve(t, "converted")
	srv.script("fill 16 120 16 23 127 23 air")
	srv.stop()
}

// recordSurvival returns a recording of farming, smelting, breeding, enemies, an arrow, a boat and a glider, whose
// arithmetic must come out the same on every processor.
func recordSurvival(t *testing.T) []byte {
	file := filepath.Join(t.TempDir(), "game.replay")
	srv, address := serve(t, t.TempDir(), "--seed", "42", "--mode", "survival", "--record", file)
	srv.script(`
		fill -6 299 -6 6 299 6 grass
		fill -5 298 -5 -2 298 -2 brick
		fill -5 299 -5 -2 299 -2 water
		fill 3 300 -2 3 302 2 brick
		setspawn 0 300 0`)
	ada := joinAs(t, address, "ada")
	srv.equipAda("wood_hoe", "grain 8", "iron_ore 8", "coal", "furnace", "bow", "arrow 8", "boat", "glider")
	srv.equipAda("iron_breastplate")
	ada.transfer("glider")
	ada.transfer("iron_breastplate")
	for _, item := range []string{"wood_hoe", "grain"} {
		ada.hold(item)
		ada.must(`"cmd":"apply","at":[-1,299,-1]`)
	}
	for range 2 {
		ada.must(`"cmd":"tend","target":` + strings.TrimPrefix(srv.ask("summon sheep 0 300 2"), "ok "))
	}
	ada.must(`"cmd":"place","at":[2,300,0],"block":"furnace"`)
	ada.must(`"cmd":"use","at":[2,300,0]`)
	ada.transfer("iron_ore")
	ada.transfer("coal")
	ada.must(`"cmd":"close"`)
	srv.script(`
		time 22:00
		summon prowler 5 300 0
		summon archer 5 300 0
		summon bat 5 300 0`)
	ada.hold("bow")
	ada.must(`"cmd":"shoot","look":[120,5]`)
	ada.awaitTicks(90)

	srv.script("tp ada -1 300 -3")
	ada.hold("boat")
	ada.must(`"cmd":"apply","at":[-3,299,-3]`)
	ada.must(fmt.Sprint(`"cmd":"tend","target":`, ada.awaitEntity("boat").ID))
	ada.must(`"cmd":"move","dir":[-1,0]`)
	ada.awaitTicks(8)
	ada.must(`"cmd":"move","sneak":true`)
	ada.must(`"cmd":"move"`)

	srv.script("tp ada 0 360 0")
	ada.until(func(o *bot.Observation) bool { return o.Self.Pos[1] > 330 && o.Self.Pos[1] < 355 })
	ada.must(`"cmd":"move","jump":true`)
	ada.until(func(o *bot.Observation) bool { return len(o.Self.Is) > 0 && o.Self.Is[0] == "gliding" })
	for _, look := range []string{"40,-8", "130,10"} {
		ada.must(`"cmd":"look","look":[` + look + `]`)
		ada.awaitTicks(35)
	}
	srv.stop()
	recording, err := os.ReadFile(file)
	check(t, err)
	return recording
}

// script gives a server some lines, each of which must succeed.
func (p *process) script(lines string) {
	p.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		line = strings.TrimSpace(line)
		if answer := p.ask(line); !strings.HasPrefix(answer, "ok") {
			p.t.Fatalf("%s gave %q", line, answer)
		}
	}
}

func (p *process) equipAda(stacks ...string) {
	p.t.Helper()
	for _, stack := range stacks {
		p.script("give ada " + stack)
	}
}

// slotOf waits until a bot carries an item.
func (p *process) slotOf(item string) (slot int) {
	p.t.Helper()
	p.must(`"cmd":"journal"`) // this passes over the observations that are old
	p.until(func(o *bot.Observation) bool {
		for _, stack := range o.Self.Inventory {
			if stack.Item == item {
				slot = stack.Slot
				return true
			}
		}
		return false
	})
	return slot
}

// transfer moves an item into the open chest or furnace, or else onto the body.
func (p *process) transfer(item string) {
	p.t.Helper()
	p.must(fmt.Sprint(`"cmd":"transfer","slot":`, p.slotOf(item)))
}

func (p *process) hold(item string) {
	p.t.Helper()
	if slot := p.slotOf(item); slot != 0 {
		p.must(fmt.Sprint(`"cmd":"transfer","into":0,"slot":`, slot))
	}
}

func (p *process) awaitTicks(ticks int) {
	p.t.Helper()
	first := parse[bot.Observation](p.t, p.line()).Tick
	p.until(func(o *bot.Observation) bool { return int(o.Tick-first) >= ticks })
}
