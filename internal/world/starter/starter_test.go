package starter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/internal/world/mods"
)

func TestNewModsLoadTogetherWhateverTheirNames(t *testing.T) {
	world, names := t.TempDir(), []string{"bell", "My-Mod.2", "9lives", strings.Repeat("x", 32), "stone"}
	for _, name := range names {
		if err := Create(filepath.Join(world, mods.Folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	sources, err := mods.Read(world)
	if err != nil || len(sources) != len(names) {
		t.Fatal(sources, err)
	}
	for _, status := range mods.Start(sources, nil).Statuses() {
		if status.Fault != "" || status.Version != "0.1" {
			t.Errorf("%+v", status)
		}
	}
}

func TestNothingOfAModdersIsOverwritten(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "bell")
	if err := Create(folder); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"init.lua", editorFile, AnnotationsFile} {
		if err := os.WriteFile(filepath.Join(folder, file), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := Create(folder); err == nil || !strings.Contains(err.Error(), "holds files already") {
		t.Errorf("making it again gives %v", err)
	}
	if err := Annotate(folder); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"init.lua": "mine", editorFile: "mine", AnnotationsFile: "---@meta"} {
		if text, _ := os.ReadFile(filepath.Join(folder, file)); !strings.HasPrefix(string(text), want) {
			t.Errorf("%s is %.20q", file, text)
		}
	}
}
