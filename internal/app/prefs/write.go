//go:build !terracepage

package prefs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"terrace.example/terrace/internal/text/tomledit"
)

const preface = "# Terrace's settings. Change them in the game or here; your comments are kept.\n"

// Save writes whatever differs between before and after into a file, and leaves the rest of it as
// it is now. A new file lists every setting.
func Save(path string, before, after Prefs) error {
	if err := save(path, before, after); err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return nil
}

func save(path string, before, after Prefs) error {
	file, err := readFile(path)
	if err != nil {
		return err
	}
	if file.String() == "" {
		file = tomledit.New(fresh())
	}
	if err := edit(file, before, after); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := makeFolderOf(path); err != nil {
		return err
	}
	return file.Write(path)
}

func edit(file *tomledit.File, before, after Prefs) error {
	old := before.settings()
	for i, s := range after.settings() {
		if s.toml == old[i].toml {
			continue
		}
		if err := file.Set(s.table, s.name, s.toml); err != nil {
			return err
		}
	}
	return nil
}

// fresh returns the text of a new file.
func fresh() string {
	var text strings.Builder
	text.WriteString(preface)
	table := ""
	for _, s := range new(Default()).settings() {
		if s.table != table {
			table = s.table
			text.WriteString("\n[" + table + "]\n")
		}
		text.WriteString(s.name + " = " + s.toml + "\n")
	}
	return text.String()
}

func makeFolderOf(path string) error { return os.MkdirAll(filepath.Dir(path), 0o700) }
