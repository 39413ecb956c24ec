// Command terrace is the game's window.
package main

import (
	"cmp"
	"context"
	"time"

	"github.com/alecthomas/kong"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/text/files"
)

var started = time.Now()

type grammar struct {
	cli.Root
	Menu  menu         `cmd:"" default:"withargs" help:"Open the main menu. That is what happens with no command."`
	Play  play         `cmd:"" help:"Play alone, in a world on this machine."`
	Join  join         `cmd:"" help:"Join a server."`
	Party partyCommand `cmd:"" help:"Meet friends with no server: one of you hosts."`
}

func main() {
	cli.MainWindowed("terrace", "Walk, dig and build in an endless world.", new(grammar), windowHelp)
}

type menu struct{ windowFlags }

func (m *menu) Run(ctx context.Context, typed *kong.Context) error { return m.show(ctx, typed, nil) }

type difficultyFlag struct {
	Difficulty *game.Difficulty `placeholder:"LEVEL" help:"peaceful, easy, normal or hard. The world keeps it."`
}

// level returns the difficulty's name, or nothing if the flag was not given.
func (f difficultyFlag) level() string {
	if f.Difficulty == nil {
		return ""
	}
	return f.Difficulty.String()
}

type play struct {
	World string `placeholder:"DIR" help:"The world's folder. The default is among your own files."`
	cli.NewWorld
	difficultyFlag
	windowFlags
}

func (p *play) Run(ctx context.Context, typed *kong.Context) error {
	world := cmp.Or(files.Expand(p.World), cli.DataPath("worlds", "default"))
	plan := launch.Solo{World: world, NewWorld: p.Makes()}
	plan.Difficulty = p.level()
	return p.show(ctx, typed, plan)
}

type join struct {
	Address string `arg:"" name:"addr" help:"The server, as HOST or HOST:PORT, or an invite."`
	windowFlags
}

func (j *join) Run(ctx context.Context, typed *kong.Context) error {
	return j.show(ctx, typed, launch.Remote{Address: j.Address})
}

type partyCommand struct {
	cli.Party
	difficultyFlag
	windowFlags
}

func (p *partyCommand) Run(ctx context.Context, typed *kong.Context) error {
	plan := p.Plan()
	plan.Makes.Difficulty = p.level()
	return p.show(ctx, typed, plan)
}
