package e2e

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/noise"
	"terrace.example/terrace/internal/land/survey"
	"terrace.example/terrace/internal/ops/bench"
)

func picture(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	defer func() { _ = file.Close() }()
	img, err := png.Decode(file)
	check(t, err)
	return img
}

func TestWorldToolsAgreeOnAnyThreadsAndKernelAndSeeBuilds(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a wörld")
	start(t, "terraced", "world", "create", dir, "--seed", "-007").finish()
	if info := run(t, "world", "info", dir, "--json"); !strings.Contains(info, `"seed":"-7","generator":"hills"`) {
		t.Errorf("info is %s", info)
	}
	stats := func(args ...string) survey.Stats {
		command := []string{"world", "stats", dir, "--from", "-100,-70,-100", "--to=99,929,99", "--json"}
		return parse[survey.Stats](t, run(t, append(command, args...)...))
	}
	before, total := stats("--threads", "1"), int64(0)
	for _, count := range before.Blocks {
		total += count
	}
	for _, kernel := range noise.Kernels() {
		got := stats("--threads", "5", "--kernel", kernel.Name())
		if !reflect.DeepEqual(got, before) || total != 200*1000*200 {
			t.Errorf("%s gave %+v, and one thread %+v", kernel.Name(), got, before)
		}
	}
	srv, _ := serve(t, dir)
	srv.expect("fill -64 900 -64 -1 900 -1 brick", "ok 4096")
	if built := stats(); built.Blocks["brick"] != 4096 || built.Hash == before.Hash {
		t.Errorf("beside a running server, stats gave %+v", built)
	}
	srv.expect("stop", "ok")
	srv.finish()
	out := filepath.Join(t.TempDir(), "map.png")
	start(t, "terraced", "world", "map", dir, "--centre", "-32,-32", "--radius", "2048", "--out", out).finish()
	if r, g, _, _ := picture(t, out).At(1024, 1024).RGBA(); r < g*3/2 {
		t.Errorf("the map has %x,%x where the bricks are", r, g)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, "terraced", "world", "create", "w").finish()
	for line, want := range map[string]string{
		"terraced world info nowhere":                                     "nowhere: there is no world there",
		"terraced world create w":                                         "already a world",
		"terraced world create x --generator moon":                        "choose hills, flat or gauntlet",
		"terraced world create x --generator-version 3":                   "whose newest is 2",
		"terraced world create x --generator-version 0":                   "there is no version 0",
		"terraced world create x --generator flat --generator-version 2":  "whose newest is 1",
		"terraced serve --world w --port 0 --generator-version 1":         "made by version 2",
		"terraced world stats w --from 1,2 --to 1,2,3":                    "X,Y,Z",
		"terraced world stats w --from 0,0,0 --to 2e9,0,0":                "outside the world",
		"terraced world stats w --from -1e9,-1e9,-1e9 --to 1e9,1e9,1e9":   "limit",
		"terraced world stats w --from 0,0,0 --to 0,0,0 --kernel quantum": "it runs scalar",
		"terraced serve --world w --port 70000":                           "from 0 to 65535",
		"terraced serve --world w --bind 127.0.0.1 --port 0 --seed other": "cannot change",
		"terraced bot 127.0.0.1:1 --name a":                               "nothing is listening",
		"terraced bot 127.0.0.1:1 --name a --detail 10":                   "multiple of 4",
		"terraced sevre":            `did you mean "serve"`,
		"terrace play --time noon":  "HH:MM",
		"terrace play --view 99999": "to 65536",
	} {
		words := strings.Fields(line)
		start(t, words[0], words[1:]...).fails(want)
	}
	commands := []string{"terrace", "terrace join", "terraced", "terraced world stats", "terraced bench mesh"}
	for _, line := range commands {
		words := strings.Fields(line)
		help := start(t, words[0], append(words[1:], "--help")...).finish()
		version := start(t, words[0], append(words[1:], "--version")...).finish()
		if !strings.Contains(help, "Usage: "+line) || !strings.Contains(version, "protocol") {
			t.Errorf("%s gave %q and %q", line, help, version)
		}
	}
}

// The figures are not judged here: only that they are there.
func TestBenchmarksReport(t *testing.T) {
	once := func(name string) string { return run(t, "bench", name, "--rounds", "1", "--json") }
	land := parse[bench.TerrainResult](t, once("terrain"))
	complete := len(land.Levels) == 11 && len(land.Tiers) == 3
	if !complete || land.Levels[10].BlocksPerCPUS == 0 || land.Tiers[2].InputP99 == 0 {
		t.Errorf("terrain gave %+v", land)
	}
	latency := parse[bench.LatencyResult](t, once("latency"))
	var names []string
	for _, d := range latency.Designs {
		if d.CellsPerS > 0 && d.InputP99 > 0 {
			names = append(names, d.Name)
		}
	}
	want := []string{"terrace", "ants", "goroutines", "pool", "tuned_pool"}
	if !slices.Equal(names, want) || latency.BestRival == "" {
		t.Errorf("latency gave %+v", latency)
	}
	edits := parse[bench.EditsResult](t, run(t, "bench", "edits", "--edits", "1000", "--rate", "1000", "--json"))
	if edits.ConfirmP99 == 0 || edits.InputP99 == 0 {
		t.Errorf("edits gave %+v", edits)
	}
	capacity := parse[bench.CapacityResult](t, run(t, "bench", "capacity", "--duration", "8s", "--json"))
	if capacity.WanderersLimit == "" || capacity.ExplorersLimit == "" || capacity.Cores == 0 {
		t.Errorf("capacity gave %+v", capacity)
	}
	mesh := parse[bench.MeshResult](t, once("mesh"))
	if mesh.Quads == 0 || mesh.Faces < mesh.Quads {
		t.Errorf("mesh gave %+v", mesh)
	}
}
