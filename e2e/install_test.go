package e2e

import (
	"strings"
	"testing"
)

func TestInstallExpandsATildeThatTheShellHasLeft(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	planned := start(t, "make", "-C", "..", "--dry-run", "--old-file=build", "install", "PREFIX=~/.local").finish()
	if !strings.Contains(planned, `bin/terraced "/home/ada/.local/bin"`) {
		t.Error(planned)
	}
}
