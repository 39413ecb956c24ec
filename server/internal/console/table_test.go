package console

import (
	"fmt"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
)

func TestDocsListEveryCommand(t *testing.T) {
	table := "| command | a player needs | does |\n|---|---|---|\n"
	for _, c := range builtIn() {
		table += fmt.Sprintf("| `%s` | %v | %s |\n", c.usage, c.needs, c.about)
	}
	golden.CheckSection(t, "../../../docs/hosting.md", table)
}
