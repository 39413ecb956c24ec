package main

import (
	"cmp"
	"context"
	"fmt"

	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/runtime"
)

type worldCheck struct {
	folder
	Repair bool `help:"Make again whatever can be, and keep the original beside it. Stop the server first."`
	cli.Output
}

func (c *worldCheck) Run(ctx context.Context) error {
	return cli.WithRuntime(runtime.Config{}, func(rt *runtime.Runtime) (err error) {
		var report *repair.Report
		if c.Repair {
			report, err = repair.Repair(ctx, rt, c.location())
		} else {
			report, err = repair.Check(ctx, c.location())
		}
		if report != nil && (err == nil || report.Faults > 0) {
			err = cmp.Or(err, c.Print(report, nil))
		}
		if err == nil && !report.OK {
			return fmt.Errorf("%v is damaged: %s; run this again with --repair, or restore a backup",
				c.location(), report.Damaged[0])
		}
		return err
	})
}
