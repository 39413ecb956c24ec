package builds

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/text/files"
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
	for _, format := range Formats {
		file := format.For(filepath.Join(folder, "hut"))
		_, err := file.Save(saved)
		check(t, err)
		opened, _, err := Open(file.Path, game.BuiltIn(), folder)
		check(t, err)
		if string(opened.Encode()) != string(saved.Encode()) {
			t.Errorf("%s came back as %v, ending in %v", format.Label, opened.Size(), opened.At(last))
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
	for i := range maxListed + 1 {
		check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".vox")), nil, 0o600))
	}
	if entries, err := List(folder); len(entries) != maxListed {
		t.Errorf("%d entries, %v", len(entries), err)
	}
}

func TestTypedEndingWinsOverTheChosenFormat(t *testing.T) {
	older := Formats[1]
	for typed, want := range map[string]Target{
		"hut":       {"hut.schem", older},
		"hut.v2":    {"hut.v2.schem", older},
		"hut.schem": {"hut.schem", older},
		"hut.VOX":   {"hut.VOX", Formats[3]},
	} {
		if got := older.For(typed); got != want {
			t.Errorf("%s is saved as %v, want %v", typed, got, want)
		}
	}
}

func TestSavingCountsTheBlocksThatTheOtherGameLacks(t *testing.T) {
	saved, _ := clip.New(clip.Size{X: 3, Y: 1, Z: 1})
	stone, _ := terrain.BlockNamed("stone")
	for x, block := range []terrain.Block{stone, terrain.Paint(40), terrain.Paint(90)} {
		saved.Set(terrain.BlockPos{X: int32(x)}, block)
	}
	approximated, err := Formats[0].For(filepath.Join(t.TempDir(), "hut.vox")).Save(saved) // which has only paints
	if approximated != 1 {
		t.Errorf("%d were approximated, %v", approximated, err)
	}
}

func TestFileThatIsTooLargeToPasteIsRefusedByItsSize(t *testing.T) {
	box := clip.Size{X: 300, Y: 300, Z: 300}.Box()
	region, err := schematic.NewRegion(box, "vox")
	check(t, err)
	for _, corner := range []terrain.BlockPos{box.Min, box.Max} {
		region.Add(corner.Cell(0), terrain.NewCell(terrain.Paint(40)))
	}
	path := filepath.Join(t.TempDir(), "town.vox")
	check(t, files.Replace(path, 0o600, region.Write))
	_, _, err = Open(path, game.BuiltIn(), t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "town.vox, which is 300 × 300 × 300") {
		t.Errorf("got %v", err)
	}
}

func TestNoteCountsEveryUnmappedNameAndWhatWasEmptied(t *testing.T) {
	misses := mapping.Misses{Unmapped: []string{"a", "b", "c", "d"}, MoreUnmapped: 9}
	note := noteOn(&schematic.Summary{Misses: misses, LeftEmpty: 2})
	if !strings.Contains(note, "a, b, c and 10 more.") || !strings.Contains(note, "2 of its chests") {
		t.Errorf("the note is %q", note)
	}
}

func TestTableInThePlayersFolderChoosesAFilesBlocks(t *testing.T) {
	folder := t.TempDir()
	saved, _ := clip.New(clip.Size{X: 1, Y: 1, Z: 1})
	stone, _ := terrain.BlockNamed("stone")
	saved.Set(terrain.BlockPos{}, stone)
	file := Formats[0].For(filepath.Join(folder, "rock"))
	_, err := file.Save(saved)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(folder, mapping.File), []byte("minecraft:stone = brick\n"), 0o600))
	opened, _, err := Open(file.Path, game.BuiltIn(), folder)
	check(t, err)
	if got := opened.At(terrain.BlockPos{}); got.ID() != "brick" {
		t.Errorf("the stone came as %v", got)
	}
}

func TestAWholeWorldIsSentToTheMainMenu(t *testing.T) {
	world := t.TempDir()
	check(t, files.WriteText(filepath.Join(world, "world.mt"), "world_name = Keep"))
	_, _, err := Open(world, game.BuiltIn(), t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "“Keep” is a whole Luanti world") {
		t.Errorf("got the error %v", err)
	}
}
