package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestLogFileHasTheCrashAndTheRunBeforeIsKept(t *testing.T) {
	if path := os.Getenv("LOG_PATH"); path != "" { // this is the process that crashes
		if err := logToFile(path); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(os.Stderr, "logged by", os.Getenv("LOG_RUN"))
		panic("crashed in " + os.Getenv("LOG_RUN"))
	}
	folder := filepath.Join(t.TempDir(), "not yet made")
	for _, run := range []string{"first", "second", "third"} {
		child := exec.Command(os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), "LOG_PATH="+filepath.Join(folder, "game.log"), "LOG_RUN="+run)
		if child.Run() == nil {
			t.Fatal("it did not crash")
		}
	}
	for name, run := range map[string]string{"game.log": "third", "game.old.log": "second"} {
		log, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil || !strings.HasPrefix(string(log), "logged by "+run+"\npanic: crashed in "+run) {
			t.Errorf("%s has %.80q, %v", name, log, err)
		}
	}
}
