package prefs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadLineCostsOnlyItselfAndSavingKeepsTheRest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	const written = "\ufeffvolume = 40 # quiet\r\nveiw = 512\r\ndetail = 10\r\n[keys]\r\njump = 'left_shift'\r\n"
	if err := os.WriteFile(path, []byte(written), 0o600); err != nil {
		t.Fatal(err)
	}
	before, problems := Load(path)
	told := fmt.Sprint(problems)
	explained := strings.Contains(told, `:2: `) && strings.Contains(told, `did you mean "view"`)
	if before.Volume != 40 || before.Detail != Auto || before.Keys[Jump] != "Left Shift" || !explained {
		t.Fatalf("got %+v, %v", before, problems)
	}
	after := before
	after.Volume, after.InvertMouse = 5, true
	after.Keys.Bind(Forward, "S")
	err := Save(path, before, after)
	text, _ := os.ReadFile(path)
	const want = "\ufeffvolume = 5 # quiet\r\nveiw = 512\r\ndetail = 10\r\ninvert_mouse = true\r\n" +
		"[keys]\r\njump = 'left_shift'\r\nforward = \"S\"\r\nback = \"W\"\r\n"
	if again, _ := Load(path); err != nil || again != after || string(text) != want {
		t.Errorf("got %+v, %v, from:\n%s", again, err, text)
	}
}

func loadText(t *testing.T, text string) (path string, p Prefs, problems []error) {
	path = filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p, problems = Load(path)
	return path, p, problems
}

func TestReleasedFileKeepsItsMeaningAndTakesNewSettings(t *testing.T) {
	released, err := os.ReadFile("testdata/released.toml")
	if err != nil {
		t.Fatal(err)
	}
	path, before, problems := loadText(t, string(released))
	want := Default()
	want.Detail = 12
	if before != want || problems != nil {
		t.Fatalf("got %+v, %v", before, problems)
	}
	want.Detail, want.Quality, want.RenderScale, want.Brightness, want.FrameLimit = Auto, "low", 75, 0, 144
	want.Keys[Fly], want.Keys[Map] = "", ""
	err = Save(path, before, want)
	if again, problems := Load(path); err != nil || again != want || problems != nil {
		t.Errorf("got %+v, %v, %v", again, problems, err)
	}
}

func TestNewFileLeavesThePictureToTheGame(t *testing.T) {
	_, p, problems := loadText(t, fresh())
	if p != Default() || problems != nil || !strings.Contains(fresh(), `detail = "auto"`) {
		t.Errorf("got %+v, %v, from:\n%s", p, problems, fresh())
	}
}

func TestWrongPictureSettingSaysWhatItMayBe(t *testing.T) {
	for line, want := range map[string]string{
		`quality = "ultra"`:  `"low", "medium", "high" or "auto"`,
		`render_scale = 0.5`: `from 30 to 100, or "auto"`,
		`frame_limit = 0`:    `from 10 to 500, or "auto"`,
		`brightness = 101`:   `from 0 to 100`,
	} {
		if _, p, problems := loadText(t, line); p != Default() || !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%s gives %v", line, problems)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(fresh())
	f.Add("[keys\nvolume = '''\n[[x]]\nkeys.jump = 3")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "settings.toml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		before, _ := Load(path)
		after := before
		after.Volume = (before.Volume + 1) % 100
		if err := Save(path, before, after); err == nil {
			if again, _ := Load(path); again.Volume != after.Volume {
				t.Fatalf("a change to %q was lost", text)
			}
		}
	})
}

func TestKeyThatAnOlderFileHasGivenAwayIsNotTakenForANewAction(t *testing.T) {
	path := t.TempDir() + "/settings.toml"
	if err := os.WriteFile(path, []byte("[keys]\nsprint = \"R\"\nslot_9 = \"B\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p, problems := Load(path)
	if len(problems) > 0 || p.Keys[Turn] != "" || p.Keys[Tools] != "" || p.Keys[Mirror] != "G" {
		t.Errorf("the keys are %q, with %v", p.Keys, problems)
	}
}
