// Package lograte keeps one kind of line from drowning the log.
//
//	refusals := lograte.New(log)
//	refusals.Info("refused a join", slog.String("name", name))
package lograte

import (
	"context"
	"log/slog"
	"sync/atomic"

	"golang.org/x/time/rate"
)

// So many lines are written at once, and then so many a second. That is more than people cause.
const burst, perSecond = 1000, 100

// Logger writes lines up to a rate. Any goroutine may use it.
type Logger struct {
	log     *slog.Logger
	limit   *rate.Limiter
	leftOut atomic.Int64
}

// New returns a logger that has written nothing.
func New(log *slog.Logger) *Logger {
	return &Logger{log: log, limit: rate.NewLimiter(perSecond, burst)}
}

// Info writes a line unless there have been too many. The next that is written counts those as left_out.
func (l *Logger) Info(message string, attrs ...slog.Attr) {
	allowed := l.limit.Allow()
	if !allowed {
		l.leftOut.Add(1)
		return
	}
	if lines := l.leftOut.Swap(0); lines > 0 {
		attrs = append(attrs, slog.Int64("left_out", lines))
	}
	l.log.LogAttrs(context.Background(), slog.LevelInfo, message, attrs...)
}
