package console

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/server/internal/host"
)

func TestDocsListEveryCommand(t *testing.T) {
	text, topic := "", ""
	for _, c := range builtIn() {
		if c.topic != topic {
			topic = c.topic
			text += "\n### " + topic + "\n\n| command | a player needs | does |\n|---|---|---|\n"
		}
		text += fmt.Sprintf("| `%s` | %v | %s |\n", strings.ReplaceAll(c.usage, "|", `\|`), c.needs, c.about)
	}
	golden.CheckSection(t, "../../../docs/console.md", text)
}

func TestUsageSaysHowManyWordsACommandTakes(t *testing.T) {
	for usage, want := range map[string][]int{
		"list":                   {0},
		"give NAME ITEM [COUNT]": {2, 3},
		"say TEXT...":            {1, 2, 3, 4},
		"kick NAME [REASON...]":  {1, 2, 3, 4},
	} {
		c := row{usage: usage}
		for words := range 5 {
			if c.takes(words) != slices.Contains(want, words) {
				t.Errorf("%q takes %d words: %v", usage, words, c.takes(words))
			}
		}
	}
}

func TestModKeepsItsCommandsNameWhenTheServerGainsOne(t *testing.T) {
	added := host.ModCommand{Command: mods.Command{Name: "summon", Usage: "summon PET"}, ModName: "pets"}
	table := NewTable([]host.ModCommand{added}, slog.New(slog.DiscardHandler))
	for _, c := range []struct {
		table       Table
		typed, want string
	}{
		{table, "summon", "summon PET"},
		{table, "Terrace:Summon", "terrace:summon KIND X Y Z"},
		{builtIn(), "summon", "summon KIND X Y Z"},
		{builtIn(), "terrace:summon", "summon KIND X Y Z"},
	} {
		if row, err := c.table.find(c.typed); err != nil || row[0].usage != c.want {
			t.Errorf("%s finds %+v, %v; want %s", c.typed, row, err, c.want)
		}
	}
}

func TestModsCommandCannotReplaceOneOfTheServers(t *testing.T) {
	added := func(name string) host.ModCommand {
		return host.ModCommand{Command: mods.Command{Name: name, Usage: name}, ModName: "homes"}
	}
	var log strings.Builder
	table := NewTable([]host.ModCommand{added("stop"), added("home")}, slog.New(slog.NewTextHandler(&log, nil)))
	forAnyone := table.Usages(0)
	if slices.Contains(forAnyone, "stop") || !slices.Contains(forAnyone, "home") {
		t.Errorf("anyone may use %q", forAnyone)
	}
	if theirs, ours := table.Cost("home"), table.Cost("Terrace:home"); theirs != 1 || ours != 5 {
		t.Errorf("the mod's home costs %d, and the server's %d", theirs, ours)
	}
	if !strings.Contains(log.String(), "mod=homes command=stop") {
		t.Errorf("the log has %q", &log)
	}
}
