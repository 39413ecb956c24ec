package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/starter"
)

type modCommands struct {
	New      modNew      `cmd:"" help:"Start a mod: a script, a manifest, and annotations for your editor."`
	Check    modCheck    `cmd:"" help:"Load a mod with no world, and say what is wrong with it."`
	Annotate modAnnotate `cmd:"" help:"Write a mod's annotations for the Lua language server again."`
}

type modFolder struct {
	Folder string `arg:"" help:"The mod's folder, such as myworld/mods/bell."`
}

func (f modFolder) path() string { return files.Expand(f.Folder) }

type modNew struct{ modFolder }

func (c *modNew) Run() error {
	if err := starter.Create(c.path()); err != nil {
		return err
	}
	fmt.Printf("Made %s. A server loads it from the folder %s of its world.\n",
		filepath.Join(c.Folder, "init.lua"), mods.Folder)
	return nil
}

type modAnnotate struct{ modFolder }

func (c *modAnnotate) Run() error {
	if err := starter.Annotate(c.path()); err != nil {
		return err
	}
	fmt.Println("Wrote", filepath.Join(c.Folder, starter.AnnotationsFile))
	return nil
}

type modCheck struct {
	modFolder
	cli.Output
}

func (c *modCheck) Run() error { return c.Print(checkMod(c.path())) }

// soundMod is one that has loaded.
type soundMod struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// With is its dependencies, which were found beside it.
	With []string `json:"with"`
}

func (m soundMod) Describe(w io.Writer) {
	text := strings.TrimSpace(m.Name+" "+m.Version) + " is sound"
	if len(m.With) > 0 {
		text += ", with " + strings.Join(m.With, ", ")
	}
	_, _ = fmt.Fprintln(w, text)
}

func checkMod(folder string) (soundMod, error) {
	if inside, _ := mods.Read(folder); len(inside) > 0 && !starter.IsMod(folder) {
		example := filepath.Join(folder, mods.Folder, inside[0].Name)
		return soundMod{}, fmt.Errorf("%s is a world's folder; give one of its mods, such as %s", folder, example)
	}
	sources, err := mods.ReadOne(folder)
	if err != nil {
		return soundMod{}, err
	}
	simulation := world.New(sim.Config{Mods: sources})
	if flaws := simulation.ModFlaws(); len(flaws) > 0 {
		return soundMod{}, errors.New(strings.Join(flaws, "\n"))
	}
	if _, err := tables.NewOffer(simulation.Catalogue(), simulation.Creatures()); err != nil {
		return soundMod{}, err
	}
	statuses := simulation.ModStatuses()
	last := len(statuses) - 1
	sound := soundMod{Name: statuses[last].Name, Version: statuses[last].Version, With: []string{}}
	for _, dependency := range statuses[:last] {
		sound.With = append(sound.With, dependency.Name)
	}
	return sound, nil
}
