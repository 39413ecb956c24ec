package builds

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSavedClipComesBackInEachFormatAndIsListed(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "builds")
	saved, _ := clip.New(clip.Size{X: 40, Y: 2, Z: 3})
	last := terrain.BlockPos{X: 39, Y: 1, Z: 2}
	saved.Set(terrain.BlockPos{}, terrain.Paint(40))
	saved.Set(last, terrain.Paint(90))
	for _, ending := range Formats {
		path := filepath.Join(folder, "hut"+ending)
		check(t, Save(path, saved))
		opened, _, err := Open(path, game.BuiltIn(), folder)
		check(t, err)
		if string(opened.Encode()) != string(saved.Encode()) {
			t.Errorf("%s came back as %v, ending in %v", ending, opened.Size(), opened.At(last))
		}
	}
	check(t, os.Mkdir(filepath.Join(folder, "towers"), 0o700))
	check(t, os.WriteFile(filepath.Join(folder, "notes.txt"), nil, 0o600))
	entries, err := List(folder)
	check(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	if got := strings.Join(names, " "); got != "towers hut.mts hut.schem hut.vox" {
		t.Errorf("the folder has %s", got)
	}
}

func TestHugeFolderIsListedInPart(t *testing.T) {
	folder := t.TempDir()
	for i := range MaxListed + 1 {
		check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".vox")), nil, 0o600))
	}
	if entries, err := List(folder); len(entries) != MaxListed {
		t.Errorf("%d entries, %v", len(entries), err)
	}
}
