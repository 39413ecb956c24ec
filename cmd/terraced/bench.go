package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"terrace.example/terrace/internal/ops/bench"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

type benchCommands struct {
	Terrain  benchTerrain  `cmd:"" help:"Noise, generation at each level, and what each tier does to input."`
	Runtime  benchRuntime  `cmd:"" help:"The cost of a task, beside a go statement's."`
	Latency  benchLatency  `cmd:"" help:"Input under full terrain load: our runtime, and four rivals."`
	Mesh     benchMesh     `cmd:"" help:"Meshing a surface cell, beside a face-by-face mesher."`
	Snapshot benchSnapshot `cmd:"" help:"Bytes and time for snapshots, in five crowds."`
	Edits    benchEdits    `cmd:"" help:"Single edits through a real server to its disk, beside a player's input."`
	Capacity benchCapacity `cmd:"" help:"How many wanderers and explorers this machine carries."`
	Probe    benchProbe    `cmd:"" hidden:""`
}

type repeated struct {
	Rounds int `default:"7" placeholder:"N" help:"How many times to run each case: 7 by default."`
	cli.Output
}

func (r repeated) Validate() error {
	if r.Rounds < 1 || r.Rounds > 1000 {
		return errors.New("--rounds must be from 1 to 1000")
	}
	return nil
}

type (
	benchRuntime  struct{ repeated }
	benchLatency  struct{ repeated }
	benchMesh     struct{ repeated }
	benchSnapshot struct{ cli.Output }
)

func (b *benchRuntime) Run(ctx context.Context) error  { return b.Print(bench.Runtime(ctx, b.Rounds)) }
func (b *benchLatency) Run(ctx context.Context) error  { return b.Print(bench.Latency(ctx, b.Rounds)) }
func (b *benchMesh) Run(ctx context.Context) error     { return b.Print(bench.Mesh(ctx, b.Rounds)) }
func (b *benchSnapshot) Run(ctx context.Context) error { return b.Print(bench.Snapshot(ctx)) }

type benchTerrain struct {
	GeneratorVersion cli.GeneratorVersion `placeholder:"N" help:"Version of hills: the newest by default."`
	repeated
}

func (b *benchTerrain) Run(ctx context.Context) error {
	return b.Print(bench.Terrain(ctx, b.Rounds, int(b.GeneratorVersion)))
}

type benchCapacity struct {
	Duration time.Duration `default:"1m" placeholder:"D" help:"About how long to take: 1m by default."`
	cli.Output
}

func (b *benchCapacity) Run(ctx context.Context) error {
	if b.Duration < 5*time.Second || b.Duration > time.Hour {
		return errors.New("--duration must be from 5s to 1h")
	}
	return cli.WithRuntime(runtime.Config{}, func(rt *runtime.Runtime) error {
		return b.Print(bench.Capacity(ctx, rt, b.Duration))
	})
}

type benchEdits struct {
	World string   `placeholder:"DIR" help:"Make the world here, and leave it. The default is a temporary folder."`
	Edits int      `default:"400000" placeholder:"N" help:"How many: 400000 by default."`
	Rate  int      `default:"20000" placeholder:"N" help:"${edits_rate}"`
	Area  int      `default:"256" placeholder:"METRES" help:"${edits_area}"`
	Flags []string `arg:"" optional:"" help:"After --, more flags for the server."`
	cli.Output
}

func (b *benchEdits) Run(ctx context.Context) error {
	if b.Edits < 1 || b.Rate < 0 || b.Area < 1 || b.Area > terrain.Edge {
		return errors.New("--edits and --area must be at least 1, and --rate at least 0")
	}
	if store.Exists(b.World) && b.World != "" {
		return fmt.Errorf("there is already a world in %s, which this would spoil; choose another folder", b.World)
	}
	dir, err := os.MkdirTemp("", "edits-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	options := bench.EditsOptions{
		World: cmp.Or(b.World, dir), Edits: b.Edits, Rate: b.Rate, Area: b.Area, Flags: b.Flags,
	}
	return cli.WithRuntime(runtime.Config{}, func(rt *runtime.Runtime) error {
		return b.Print(bench.Edits(ctx, rt, options))
	})
}

// benchProbe is the second process of the benchmarks that time input.
type benchProbe struct {
	Port int `arg:""`
}

func (b *benchProbe) Run() error {
	trips, err := bench.Probe(b.Port)
	if err == nil {
		_, err = os.Stdout.Write(trips)
	}
	return err
}
