package main

import (
	"context"
	"errors"
	"os"

	"terrace.example/terrace/internal/bench"
	"terrace.example/terrace/internal/cli"
)

type benchCommands struct {
	Terrain  benchTerrain  `cmd:"" help:"Noise, generation at each level, and what each tier does to input."`
	Runtime  benchRuntime  `cmd:"" help:"The cost of a task, beside a go statement's."`
	Latency  benchLatency  `cmd:"" help:"Input under full terrain load: our runtime, the ants pool, and goroutines."`
	Mesh     benchMesh     `cmd:"" help:"Meshing a surface cell, beside a face-by-face mesher."`
	Snapshot benchSnapshot `cmd:"" help:"Bytes and time for snapshots, in five crowds."`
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
	benchTerrain  struct{ repeated }
	benchRuntime  struct{ repeated }
	benchLatency  struct{ repeated }
	benchMesh     struct{ repeated }
	benchSnapshot struct{ cli.Output }
)

func (b *benchTerrain) Run(ctx context.Context) error  { return b.Print(bench.Terrain(ctx, b.Rounds)) }
func (b *benchRuntime) Run(ctx context.Context) error  { return b.Print(bench.Runtime(ctx, b.Rounds)) }
func (b *benchLatency) Run(ctx context.Context) error  { return b.Print(bench.Latency(ctx, b.Rounds)) }
func (b *benchMesh) Run(ctx context.Context) error     { return b.Print(bench.Mesh(ctx, b.Rounds)) }
func (b *benchSnapshot) Run(ctx context.Context) error { return b.Print(bench.Snapshot(ctx)) }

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
