// Package runtime runs tasks by tier and deadline on a fixed pool of workers, so that
// urgent work stays quick while bulk work fills every core.
//
//	config := runtime.Config{Logger: slog.Default()}
//	goruntime.GOMAXPROCS(config.Procs())
//	rt := runtime.New(config)
//	defer rt.Close()
//
//	world := rt.NewLane()
//	rt.Every(50*time.Millisecond, runtime.Task{Name: "tick", Tier: 1, Lane: world, Run: tick})
//	rt.Submit(runtime.Task{Name: "generate", Tier: 2, Deadline: rt.After(time.Second), Run: generate})
//
// No task starts while a higher tier (a lower number) has one runnable and waiting. Within
// a tier the earliest deadline goes first, and ties go by submission. A running task is
// never interrupted, so foreground workers are kept free for tiers 0 and 1, and long tasks
// in tier 2 call [Turn.Checkpoint] to let the kernel run those workers.
//
// A [Lane] runs its tasks one at a time, so state that it owns needs no mutex. Tasks do not
// wait on sockets or disks: a goroutine does, and submits the result, or with
// [Runtime.SubmitHere] runs it too.
//
// The runtime logs a warning when a queue grows, tasks are late or one stalls, and another
// line when that clears. [Runtime.Stats] gives the numbers behind them.
//
// With a [ManualClock] no worker starts, and a test steps through with [Runtime.RunOne].
package runtime
