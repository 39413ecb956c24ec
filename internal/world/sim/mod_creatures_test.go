package sim

import (
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// zooMods returns a mod for each script. The first is called a, and so on.
func zooMods(scripts ...string) (sources []mods.Source) {
	for i, script := range scripts {
		files := map[string]string{"init.lua": script}
		sources = append(sources, mods.Source{Name: string(rune('a' + i)), Files: files})
	}
	return sources
}

// zoo returns a world in survival with some mods, and a player at its origin.
func zoo(t fataler, scripts ...string) (*rig, *Entity) {
	r := newRig(t, Config{Mode: game.Survival, Mods: zooMods(scripts...)})
	p := r.join(at(0, 0, 0))
	r.wantNoModToFail()
	return r, p
}

func (r *rig) modReports(kinds ...mods.ReportKind) (texts []string) {
	for _, e := range r.log {
		if e.Kind == Reported && slices.Contains(kinds, e.Report.Kind) {
			texts = append(texts, e.Report.Text)
		}
	}
	return texts
}

func (r *rig) wantNoModToFail() {
	r.t.Helper()
	r.want(strings.Join(r.modReports(mods.Failed, mods.Stopped, mods.Abandoned), "\n"), "")
}

// wantZooLog lets a tick pass, and fails unless the mods have printed just some lines since it was last called.
func (r *rig) wantZooLog(lines ...string) {
	r.t.Helper()
	r.ticks(1)
	r.wantNoModToFail()
	if got := r.modReports(mods.Printed); !slices.Equal(got, lines) {
		r.t.Fatalf("the mods have printed %q; want %q", got, lines)
	}
	r.log = nil
}

// zooCommand has a mod's command run at the console.
func (r *rig) zooCommand(name string, words ...string) {
	r.do(ModCommand{Ticket: 1, Name: name, Words: words})
	r.catchUp()
}

func (r *rig) swapZoo(scripts ...string) {
	for _, step := range []ModStep{DrainMods, RetireMods, HaltMods} {
		r.do(ChangeMods{step})
		r.catchUp()
	}
	r.do(SwapMods{Mods: zooMods(scripts...), Since: r.ModTime()})
	r.wantTrueCounts(0)
}

// zooCensus returns the kinds of the creatures that are awake.
func (r *rig) zooCensus() string {
	var kinds []string
	for _, e := range r.entities {
		if e.isBeast() {
			kinds = append(kinds, r.Creatures()[e.Kind].Name)
		}
	}
	slices.Sort(kinds)
	return strings.Join(kinds, " ")
}

func (r *rig) wantZooCensus(kinds string) {
	r.t.Helper()
	r.ticks(2 * spawnTicks)
	r.wantNoModToFail()
	if got := r.zooCensus(); got != kinds {
		r.t.Fatalf("there are %q; want %q", got, kinds)
	}
}

func TestEachAttackOfAModsCreatureDoesItsDamage(t *testing.T) {
	for _, fields := range []string{
		``, `medium = "air"`, `size = 4`, `size = 0.25, pace = 2.25`,
		`aims = "pounce"`, `aims = "sting"`, `aims = "charge"`,
		`aims = "burst"`, `aims = "swoop", medium = "air"`, `aims = {{aim = "shoot", missile = "shard"}}`,
	} {
		t.Run(fields, func(t *testing.T) {
			r, p := zoo(t, `terrace.add_creature{name = "ogre", hostile = true, damage = 7, `+fields+`}`)
			ogre := r.summonNamed("ogre", at(5, 0, 0))
			r.watchUntil(p, ogre, protocol.Controls{}, func() bool { return healthLost(p) > 0 })
			if healthLost(p) != 7 {
				t.Errorf("the player has lost %d", healthLost(p))
			}
		})
	}
}

func TestEveryAimAndModelThatModsMayNameExists(t *testing.T) {
	if len(BuiltIn.Aims) != len(mods.AimNames()) {
		t.Errorf("there are %d aims, and mods know %d", len(BuiltIn.Aims), len(mods.AimNames()))
	}
	for _, name := range mods.AimNames() {
		if BuiltIn.Aims[name] == nil {
			t.Errorf("there is no aim %s", name)
		}
	}
	for _, name := range mods.ModelNames {
		if !slices.ContainsFunc(BuiltIn.Species, func(s Species) bool { return s.Name == name }) {
			t.Errorf("there is no model %s", name)
		}
	}
}

func TestModsCreatureFleesOrAnswersABlowAndBreeds(t *testing.T) {
	r, p := zoo(t, `
		terrace.add_item{name = "acorn"}
		terrace.add_creature{name = "deer"}
		terrace.add_creature{name = "boar", aims = {{aim = "breed", food = "acorn"}, {aim = "hunt", range = 0}}}`)
	deer, boar := r.summonNamed("deer", at(1, 0, 0)), r.summonNamed("boar", at(0, 0, 1))
	r.want(r.strikeAt(p, deer), "")
	r.ticks(60)
	if apart(p, deer) < 6*protocol.Metre || healthLost(p) != 0 {
		t.Fatalf("the deer is at %v, and the player has lost %d", deer.Body.Pos.Metres(), healthLost(p))
	}
	r.do(Give{p.ID, "acorn", 2})
	r.hold(p, "acorn")
	r.want(r.tendTo(p, boar), "")
	r.want(r.tendTo(p, r.summonNamed("boar", at(0, 0, 3))), "")
	r.wantZooCensus("boar boar boar deer")
	r.want(r.strikeAt(p, boar), "")
	r.watchUntil(p, boar, protocol.Controls{}, func() bool { return healthLost(p) == 3 })
}

func TestCallbacksHearOfACreaturesLife(t *testing.T) {
	r, p := zoo(t, `
		terrace.add_creature{
			name = "ghost", health = 2, aims = {}, steadiness = 1,
			drops = {{item = "coal", count = 3}, {item = "apple", chance = 0}, {item = "stick", chance = 0.999}},
			on_appear = function(c) print("appear", c.kind, c.x, c.health) terrace.set_creature_data(c.id, "boo") end,
			on_use = function(c, player, item) print("use", player, item) end,
			on_hurt = function(c, player, damage) print("hurt", player, damage, c.health) end,
			on_death = function(c, player, data) print("death", player, data, terrace.creature(c.id)) end,
		}
		terrace.add_creature{name = "thorn", aims = {}, on_touch = function(c, player) print("touch", player) end}
		terrace.on("kill", function(player, x, y, z, kind) print("kill", player, kind) end)`)
	ghost := r.summonNamed("ghost", at(2, 0, 0))
	r.wantZooLog("appear ghost 2.5 2")
	r.offer(p, "stone", 1)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Tend, Target: ghost.ID}), "")
	r.want(r.strikeAt(p, ghost), "")
	r.ticks(strikeTicks)
	r.wantZooLog("use p stone", "hurt p 1 1")
	r.want(r.strikeAt(p, ghost), "")
	if r.lyingAbout("coal") != 3 || r.lyingAbout("apple") != 0 || r.lyingAbout("stick") != 1 {
		t.Errorf("it has left %d coal and %d apples", r.lyingAbout("coal"), r.lyingAbout("apple"))
	}
	r.wantZooLog("death p boo nil", "kill p ghost")
	for key := range r.disk.data {
		if strings.HasPrefix(key, creaturePrefix) {
			t.Errorf("%s is still saved", key)
		}
	}
	r.summonNamed("thorn", at(-3, 0, 0))
	r.ticks(10)
	r.do(Teleport{p.ID, protocol.Standing(at(-2, 0, 0))})
	r.ticks(30)
	r.wantZooLog("touch p", "touch p")
}

func TestModSeesItsOrdersAtOnceAndTheWorldFollows(t *testing.T) {
	r, p := zoo(t, `
		local function kinds()
			local list = {}
			for i, c in ipairs(terrace.creatures_near(0, 0, 0, 10)) do list[i] = c.kind .. c.health end
			return table.concat(list, " ")
		end
		terrace.add_command{name = "look", run = function() print(kinds()) end}
		terrace.add_command{name = "start", run = function()
			cow, pig = terrace.spawn_creature("cow", 5, 0, 0), terrace.spawn_creature("Pig", 3, 0, 0, {wild = true})
			local hen, sheep = terrace.spawn_creature("hen", 1, 0, 0), terrace.spawn_creature("sheep", 1, 0, 0)
			terrace.hurt_creature(cow, 6) terrace.heal_creature(cow, 1) terrace.hurt_creature(hen, 4)
			terrace.remove_creature(sheep)
			print(kinds(), terrace.creature(hen), terrace.remove_creature(sheep),
				#terrace.creatures_near(0, 0, 0, 9, "cow"))
			print(terrace.spawn_creature("pig", 900, 0, 0, {wild = true}))
			far = terrace.spawn_creature("pig", 900, 0, 0)
		end}
		terrace.add_command{name = "send", run = function()
			print(terrace.walk_creature(cow, 5.5, 0, 8.5), terrace.chase_player(pig, "P"),
				terrace.chase_player(pig, "q"))
			print(terrace.creature(far).dormant, terrace.hurt_creature(far, 1), terrace.remove_creature(far))
			print(terrace.creature(1), terrace.creature(0/0))
		end}
		terrace.add_command{name = "fail", run = function() terrace.spawn_creature("hen", 1, 0, 0) error("oops") end}`)
	r.zooCommand("start")
	r.zooCommand("look")
	r.wantZooLog("pig10 cow5 nil false 1", "nil no player is near, so a wild creature would go at once", "pig10 cow5")
	r.zooCommand("send")
	r.wantZooLog("true true false", "true false true", "nil nil")
	r.ticks(80)
	cow, _ := r.kindNamed("cow")
	if r.only(cow).Body.Pos.Block() != at(5, 0, 8) || apart(p, r.only(protocol.Pig)) > 2*protocol.Metre {
		t.Errorf("they are at %v and %v", r.only(cow).Body.Pos.Metres(), r.only(protocol.Pig).Body.Pos.Metres())
	}
	r.zooCommand("fail")
	if r.zooCensus() != "cow pig" || r.keptCount != 1 || r.herds.spawned["a"] != 2 {
		t.Errorf("there are %s; %d are kept, and %v spawned", r.zooCensus(), r.keptCount, r.herds.spawned)
	}
}

const zooKeeper = `
	terrace.add_command{name = "mark", run = function()
		for _, c in ipairs(terrace.creatures_near(0, 0, 0, 30)) do
			terrace.set_creature_data(c.id, {was = c.kind})
			terrace.keep_creature(c.id)
		end
	end}
	terrace.add_command{name = "read", run = function(_, kind)
		for _, c in ipairs(terrace.creatures_near(0, 0, 0, 30, kind)) do
			print(c.health, (terrace.creature_data(c.id) or {}).was)
		end
	end, arguments = "KIND"}
	terrace.add_command{name = "stray", run = function() terrace.spawn_creature("hen", 1, 0, 0, {wild = true}) end}`

const (
	zooYeti = `terrace.add_creature{name = "yeti", health = 30, aims = {}}`
	zooPig  = `terrace.add_creature{name = "pig", health = 50, aims = {}}`
)

func TestKeptCreaturesOutlastRestartsAbsenceAndAnotherOrder(t *testing.T) {
	r, _ := zoo(t, zooKeeper, zooYeti, zooPig)
	for _, kind := range []string{"yeti", "pig", "terrace:pig"} {
		r.summonNamed(kind, at(3, 0, 0))
	}
	r.zooCommand("stray")
	r.zooCommand("mark")
	r.wantZooCensus("hen pig terrace:pig yeti")

	r.config.Mods = nil
	r = r.restart(at(0, 0, 0))
	r.wantZooCensus("hen pig")

	r.config.Mods = zooMods(zooKeeper, zooPig, zooYeti)
	r = open(t, r.config, r.disk)
	for _, kind := range []string{"yeti", "pig", "terrace:pig", "hen"} {
		r.zooCommand("read", kind)
	}
	r.wantZooLog("30 yeti", "50 pig", "10 terrace:pig", "4 hen")
	r.join(at(0, 0, 0))
	r.wantZooCensus("hen pig terrace:pig yeti")
}

func TestReloadKeepsKindsNumbersAndSetsAsideThoseThatHaveGone(t *testing.T) {
	const fierce = `terrace.add_creature{name = "pig", hostile = true, aims = "pounce", health = 50}`
	r, p := zoo(t, zooKeeper, zooYeti, fierce)
	r.summonNamed("yeti", at(-5, 0, 0))
	r.summonNamed("yeti", at(900, 0, 0))
	pig := r.summonNamed("pig", at(4, 0, 0))
	pig.mind.wounds = 40
	r.zooCommand("mark")
	r.awaitWindUp(p, pig)
	kind, rows := pig.Kind, len(r.species)

	r.swapZoo(zooKeeper, `terrace.add_creature{name = "elk"}`,
		`terrace.add_creature{name = "pig", hostile = true, size = 2}`)
	r.wantZooCensus("pig")
	if !r.isPresent(pig) || pig.Kind != kind || pig.species.Height < 3<<16 ||
		len(r.species) != rows || r.keptCount != 1 {
		t.Fatalf("the pig is kind %d of %d, and %d are kept", pig.Kind, len(r.species), r.keptCount)
	}
	r.zooCommand("read", "pig")
	r.wantZooLog("1 pig")

	r.swapZoo(zooKeeper, zooYeti)
	r.wantZooCensus("yeti")
	r.zooCommand("read", "yeti")
	r.wantZooLog("30 yeti")
	if r.keptCount != 2 {
		t.Errorf("%d are kept", r.keptCount)
	}
}

func TestOrdersThatCannotBeSavedAreUndoneEvenAfterAReload(t *testing.T) {
	r, _ := zoo(t, zooKeeper, zooYeti)
	r.zooCommand("stray")
	r.slow = true
	r.summonNamed("yeti", at(3, 0, 0))
	r.zooCommand("mark")
	r.swapZoo(zooKeeper)
	r.failToSave()
	r.swapZoo(zooKeeper, zooYeti)
	r.zooCommand("read", "hen")
	if h := &r.herds; r.keptCount+len(h.absent)+len(h.values)+h.valueBytes["a"] != 0 || h.spawned["a"] != 1 {
		t.Errorf("%d are kept, and the register is %+v", r.keptCount, h.register)
	}
	r.wantZooLog("4 nil")
}

func TestModsSpawningIsBounded(t *testing.T) {
	r, _ := zoo(t, `
		terrace.add_command{name = "flood", arguments = "X", run = function(_, x)
			for i = 1, 64 do
				local id, reason = terrace.spawn_creature("hen", x, 0, 0)
				if not id then return print(reason) end
			end
		end}`)
	flood := func(x, times int) {
		for range times {
			r.zooCommand("flood", fmt.Sprint(x))
			r.ticks(1)
		}
	}
	flood(1000, 5)
	r.wantZooLog("there are 256 creatures within 32 m already")
	for x := 2000; x <= 4000; x += 1000 {
		flood(x, 4)
	}
	flood(5000, 1)
	r.wantZooLog("a mod may have at most 1024 creatures; remove some")
}

func TestCrowdThatThinksHardTakesTurnsAndHoldsUpNoCommand(t *testing.T) {
	r, _ := zoo(t, `
		local thoughts = {}
		terrace.add_creature{name = "sage", aims = {}, think_seconds = 0.25, on_think = function(c)
			for i = 1, 4000 do end
			thoughts[c.id] = (thoughts[c.id] or 0) + 1
		end}
		terrace.add_command{name = "count", run = function()
			local count, least, most = 0, math.huge, 0
			for _, n in pairs(thoughts) do count, least, most = count + 1, math.min(least, n), math.max(most, n) end
			print(count, most - least <= 1)
		end}`)
	for i := range int32(200) {
		r.summonNamed("sage", at(i%20*2, 0, 2+i/20*2))
	}
	const ticks = 60
	r.ticks(ticks)
	if used := r.ModStatuses()[0].Instructions / ticks; used > 41_000 {
		t.Errorf("they use %d instructions a tick", used)
	}
	r.zooCommand("count")
	if got := r.modReports(mods.Printed); !slices.Equal(got, []string{"200 true"}) {
		t.Errorf("in the same tick, the command has printed %q", got)
	}

	r.mods.Tick() // so that a thought is waiting
	r.do(ChangeMods{RetireMods})
	r.do(ChangeMods{ResumeMods})
	before := r.ModStatuses()[0].Instructions
	r.ticks(2)
	if r.ModStatuses()[0].Instructions == before {
		t.Error("they have stopped thinking after a reload that failed")
	}
}

func TestBadgersAppearInTheirHabitatInASmallCrowd(t *testing.T) {
	script, err := os.ReadFile("../../../examples/mods/badger/init.lua")
	if err != nil {
		t.Fatal(err)
	}
	content := BuiltIn
	content.Species = slices.Clone(content.Species)
	for i := range content.Species {
		content.Species[i].Habitat, content.Species[i].Elsewhere = nil, nil
	}
	sources := zooMods(string(script), `
		terrace.add_creature{name = "goat", habitat = {from_y = 1}}
		terrace.add_creature{name = "crab", habitat = {ground = "sand"}}
		terrace.add_creature{name = "wight", hostile = true, habitat = {}}
		terrace.add_creature{name = "hare", habitat = {crowd = 1, to_y = 0},
			on_appear = function(c) print(c.kept) end}`)
	r := open(t, Config{Options: Options{MaxMobs: 50}, Mods: sources}, newDisk(content))
	r.join(at(0, 0, 0))
	r.ticks(20 * spawnTicks)
	r.wantZooCensus("badger badger hare")
	r.wantZooLog("false")
}

// voxOf returns a .vox file of some voxels, each an x, y, z and colour.
func voxOf(voxels ...[4]byte) string {
	chunk := func(name string, content, children []byte) []byte {
		head := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(content)))
		return slices.Concat(binary.LittleEndian.AppendUint32(head, uint32(len(children))), content, children)
	}
	list := binary.LittleEndian.AppendUint32(nil, uint32(len(voxels)))
	for _, v := range voxels {
		list = append(list, v[:]...)
	}
	size := []byte{0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}
	model := append(chunk("SIZE", size, nil), chunk("XYZI", list, nil)...)
	return "VOX \x96\x00\x00\x00" + string(chunk("MAIN", nil, model))
}

func TestVoxModelFacesForwardInItsOwnColours(t *testing.T) {
	const white, blue = 1, 211 // in the default palette
	sources := zooMods(`
		terrace.add_creature{name = "worm", model = "worm.vox", joints = {head = {-1, 0, -2, 1, 1, -1}}}`)
	sources[0].Files["worm.vox"] = voxOf([4]byte{0, 0, 0, blue}, [4]byte{0, 1, 0, white}, [4]byte{0, 2, 0, white},
		[4]byte{0, 3, 0, white})
	all := New(Config{Mods: sources}, BuiltIn).Creatures()
	want := []game.Part{
		{Joint: "head", Min: [3]float32{-0.5, 0, -2}, Max: [3]float32{0.5, 1, -1}, Colour: 0x0000ff},
		{Joint: "trunk", Min: [3]float32{-0.5, 0, -1}, Max: [3]float32{0.5, 1, 2}, Colour: 0xffffff},
	}
	if got := all[len(all)-1].Model.Parts; !slices.Equal(got, want) {
		t.Errorf("its parts are %+v", got)
	}
}

func TestMistakenCreatureIsRefusedWithAReason(t *testing.T) {
	for fields, want := range map[string]string{
		`name = "Big Dog"`:                         "cannot be a name",
		`name = "drop"`:                            "cannot be called drop",
		`name = "first"`:                           "called first already",
		`helth = 3`:                                `did you mean "health"`,
		`think_seconds = 0`:                        "from 0.25 to 3600",
		`drops = "fang"`:                           "must be added before",
		`aims = {"hunt", "shoot"}`:                 "only one attack",
		`aims = {"flee", "flee"}`:                  "there twice",
		`aims = {"breed"}`:                         "needs its food",
		`aims = {{aim = "flee", pace = 1}}`:        "takes no pace",
		`model = "shep"`:                           `did you mean "sheep"`,
		`model = {}`:                               "from 1 to 128 boxes",
		`model = {{box = {1, 2, 3}}}`:              "box must be {x1,",
		`model = {{box = {0, 0, 0, 1, 0, 1}}}`:     "thickness along y",
		`model = "none.vox"`:                       "there is no mods/a/none.vox",
		`model = "cut.vox"`:                        "mods/a/cut.vox cannot be a model: it is truncated",
		`model = "empty.vox"`:                      "holds no voxels",
		`hostile = true, habitat = {time = "day"}`: "never appears in daylight",
		`habitat = {crowd = 100}`:                  "from 1 to 12",
		`} terrace.spawn_creature("pig", 0, 0, 0) local _ = {`: "while the mod loads",
	} {
		sources := zooMods(`terrace.add_creature{name = "first"} terrace.add_creature{name = "x", ` + fields + `}`)
		sources[0].Files["cut.vox"] = voxOf([4]byte{1, 1, 1, 1})[:30]
		sources[0].Files["empty.vox"] = voxOf()
		w := New(Config{Mods: sources}, BuiltIn)
		if got := w.ModStatuses()[0].Fault; !strings.Contains(got, want) || len(w.species) != len(BuiltIn.Species) {
			t.Errorf("%s gives %q; want %q, and no kind", fields, got, want)
		}
	}
}

func TestGamesOwnCreaturesAreSummonedWhateverModsAreCalled(t *testing.T) {
	r, _ := zoo(t, `terrace.add_creature{name = "guardian"}`)
	tx := r.begin(nil, 0)
	if err := tx.Rouse("guardian", terrain.BlockPos{X: 9, Y: -1}); err != nil {
		t.Fatal(err)
	}
	if got := r.zooCensus(); got != "terrace:guardian" {
		t.Errorf("it has roused %q", got)
	}
}
