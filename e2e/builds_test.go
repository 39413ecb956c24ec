package e2e

import (
	"errors"
	"os"
	"strings"
	"testing"

	"terrace.example/terrace/internal/exchange/schematic"
)

func TestExportedBuildComesBackOfflineAndLiveAndRollsBack(t *testing.T) {
	t.Chdir(t.TempDir())
	srv, address := serve(t, "from", "--generator", "flat")
	// It is longer than one .vox model, and has no mirror symmetry.
	srv.expect("fill 0 0 0 299 0 1 brick", "ok 600")
	srv.expect("fill 0 1 0 15 39 15 planks", "ok 9984")
	srv.expect("setblock 299 1 0 glass", "ok")
	stats := func(world string) string {
		return run(t, "world", "stats", world, "--from", "0,0,0", "--to", "299,39,15", "--json")
	}
	hash := func(world string) string { return parse[struct{ Hash string }](t, stats(world)).Hash }
	for _, format := range []string{"schem", "mts", "vox"} {
		run(t, "world", "export", "from", "my build."+format, "--from", "0,0,0", "--to", "299,39,15")
		run(t, "world", "create", format, "--generator", "flat")
		empty := hash(format)
		imported := run(t, "world", "import", format, "my build."+format, "--at", "0,0,0", "--json")
		summary := parse[schematic.Summary](t, imported)
		differs := format != "vox" && hash(format) != hash("from") // a .vox keeps only colours
		if summary.Placed != 10585 || summary.Size != [3]int32{300, 40, 16} || len(summary.Unmapped) != 0 || differs {
			t.Errorf("%s gave %+v, and %s", format, summary, stats(format))
		}
		out := run(t, "world", "rollback", format, "import", "1h")
		if out != "10585 blocks restored\n" || hash(format) != empty {
			t.Errorf("rolling %s back gave %q", format, out)
		}
	}
	start(t, "terraced", "world", "import", "from", "my build.mts", "--at", "0,0,0").fails("from its console")
	far := join(t, address, "a", "--view", "4096", "--detail", "8")
	answer := srv.ask("import my build.mts 2000 0 -3 90")
	if !strings.Contains(answer, `"placed":10585,"size":[16,40,300]`) {
		t.Fatal(answer)
	}
	far.awaitBlock("2008,20,5", "planks")
	srv.expect("getblock 2015 1 296", "ok glass")
	srv.expect("rollback import 5m", "ok 10585")
	far.awaitBlock("2008,20,5", "air")

	file, err := os.ReadFile("my build.schem")
	check(t, errors.Join(err, os.WriteFile("cut.vox", file[:len(file)/2], 0o600)))
	before := srv.ask("hash")
	if answer := srv.ask("import cut.vox 0 0 0"); !strings.Contains(answer, "truncated") || srv.ask("hash") != before {
		t.Error(answer)
	}
}
