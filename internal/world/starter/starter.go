// Package starter writes the folder of a new mod, and the files that let an editor check one.
//
//	err := starter.Create("myworld/mods/bell")
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"terrace.example/terrace/internal/world/manifest"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/internal/world/mods"
)

// templates say MODNAME for the mod's name.
//
//go:embed files
var templates embed.FS

// The files for the Lua language server. A server does not read what starts with a dot.
const (
	AnnotationsFile = ".luals/terrace.lua"
	editorFile      = ".luarc.json"
)

// Create writes a small mod that works. The folder must be new or empty.
func Create(folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	name := filepath.Base(folder)
	if !manifest.IsName(name) {
		return fmt.Errorf("%.40q cannot be a mod's folder: %s", name, manifest.NameRule)
	}
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s holds files already; choose another name", folder)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, file := range []string{"init.lua", manifest.File} {
		text := strings.ReplaceAll(template(file), "MODNAME", wordFor(name))
		if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644); err != nil {
			return err
		}
	}
	return Annotate(folder)
}

func template(name string) string {
	text, _ := templates.ReadFile("files/" + name) // it is built in
	return string(text)
}

// wordFor returns a mod's name in a form that the name of a block or a command may start with.
func wordFor(name string) string {
	const longest = 24
	word := strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(name))
	if word[0] < 'a' {
		word = "mod_" + word
	}
	return word[:min(len(word), longest)]
}

// IsMod reports whether a folder has the script that a mod starts from.
func IsMod(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "init.lua"))
	return err == nil
}

// Annotate writes this version's annotations in a mod's folder, and the language server's settings if it has none.
func Annotate(folder string) error {
	if !IsMod(folder) {
		return fmt.Errorf("%s is no mod, as it has no init.lua", folder)
	}
	path := filepath.Join(folder, AnnotationsFile)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(manual.Annotations(mods.Library, mods.Manual())), 0o644); err != nil {
		return err
	}
	path = filepath.Join(folder, editorFile)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(path, []byte(template("luarc.json")), 0o644)
}
