package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	goruntime "runtime"
	"time"

	"github.com/lmittmann/tint"
	"go.uber.org/automaxprocs/maxprocs"
	"golang.org/x/term"

	"terrace.example/terrace/runtime"
)

// Logging is the flags of every command that runs for a while.
type Logging struct {
	LogFormat string `enum:"text,json" default:"text" help:"Format of the log on standard error: text or json."`

	HealthInterval time.Duration `default:"1m" help:"Time between the health lines of the task queues; 0 prints none."`

	// Watch, if set, is put in front of the handler that writes the log.
	Watch func(slog.Handler) slog.Handler `kong:"-"`
}

// Run calls work with a logger and a runtime that has the threads it needs, and closes both.
func (l Logging) Run(work func(*runtime.Runtime, *slog.Logger) error) error {
	return l.RunTo(os.Stderr, 0, work)
}

// RunTo is Run, with a writer that stands for standard error, and on so many cores unless that is zero.
func (l Logging) RunTo(stderr io.Writer, cores float64, work func(*runtime.Runtime, *slog.Logger) error) error {
	out := newSpool(stderr)
	defer out.close()
	var handler slog.Handler = slog.NewJSONHandler(out, nil)
	if l.LogFormat != "json" {
		plain := !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("NO_COLOR") != ""
		options := tint.Options{TimeFormat: time.DateTime, NoColor: plain, ReplaceAttr: plainLevels}
		handler = tint.NewTextHandler(out, &options)
	}
	if l.Watch != nil {
		handler = l.Watch(handler)
	}
	log := slog.New(handler)
	out.onLoss = func(lines int64) {
		log.Warn("the log is not being read, and lines were dropped", "event", "log_dropped", "lines", lines)
	}
	if cores == 0 {
		cores = quota()
	}
	config := runtime.Config{
		Cores: cores, Logger: log, HealthEvery: l.HealthInterval, Hints: hints, TierNames: tierNames,
	}
	return WithRuntime(config, func(rt *runtime.Runtime) error { return work(rt, log) })
}

// WithRuntime calls work with a runtime that has the threads it needs, and closes it.
func WithRuntime(config runtime.Config, work func(*runtime.Runtime) error) error {
	goruntime.GOMAXPROCS(config.Procs())
	restoreClock := sharpenClock()
	defer restoreClock()
	rt := runtime.New(config)
	err := work(rt)
	failure := rt.Close()
	switch {
	case failure == nil:
		return err
	case err == nil || errors.Is(err, context.Canceled):
		return failure
	}
	return errors.Join(failure, err)
}

// quota returns the cores that the process's container allows, or zero if it sets no limit. Go itself rounds
// that up, to two at least. It may change GOMAXPROCS.
func quota() (cores float64) {
	note := func(allowed float64) int {
		cores = allowed
		return 1
	}
	_, _ = maxprocs.Set(maxprocs.RoundQuotaFunc(note)) // limits that cannot be read are no limits
	return cores
}

// plainLevels spells levels out, as people search for them.
func plainLevels(_ []string, attr slog.Attr) slog.Attr {
	if level, ok := attr.Value.Any().(slog.Level); ok && attr.Key == slog.LevelKey {
		colour := map[slog.Level]uint8{slog.LevelInfo: 10, slog.LevelWarn: 11, slog.LevelError: 9}[level]
		return tint.Attr(colour, slog.String(attr.Key, level.String()))
	}
	return attr
}
