// Package dashboard serves a server's status page, its Prometheus metrics and its health check.
package dashboard

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/pprof"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

//go:embed page
var page embed.FS

const (
	// historySeconds is how far back status.json goes.
	historySeconds = 120
	// unhealthyAfter is how long the world may go without a tick.
	unhealthyAfter = 5 * time.Second
)

// Config is what a dashboard shows.
type Config struct {
	Runtime *runtime.Runtime
	World   *server.Server
	// Warnings must be watching the server's log.
	Warnings *Warnings
	// Title is the world's name, and Dir its folder.
	Title, Dir string
	// Profiling serves Go's profiler too.
	Profiling bool
}

// Dashboard is a running HTTP server.
type Dashboard struct {
	http    http.Server
	done    chan struct{}
	config  Config
	started time.Time
	sampler runtime.Handle

	mu      sync.Mutex
	history []server.Status
	// The plots show ten minutes by the second, or a day by the minute.
	recent, day series
	ticked      runtime.Time // when a sample last found a new tick
}

// Listen opens an address for a dashboard. A bare port is on loopback.
func Listen(address string) (net.Listener, error) {
	if _, err := strconv.Atoi(address); err == nil {
		address = net.JoinHostPort("127.0.0.1", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the status page; give --http a free PORT or HOST:PORT: %w", err)
	}
	return listener, nil
}

// Serve starts a dashboard.
func Serve(listener net.Listener, config Config) *Dashboard {
	rt := config.Runtime
	d := &Dashboard{
		config: config, started: time.Now(), done: make(chan struct{}), ticked: rt.Now(),
		recent: series{step: 1, most: 10 * 60}, day: series{step: 60, most: 24 * 60},
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collector{rt, config.World},
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	files, _ := fs.Sub(page, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", d.health)
	mux.HandleFunc("GET /status.json", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, d.overview()) })
	mux.HandleFunc("GET /recent.json", d.plotted(&d.recent))
	mux.HandleFunc("GET /day.json", d.plotted(&d.day))
	if config.Profiling {
		mux.HandleFunc("GET /debug/pprof/", pprof.Index)
		mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	}
	d.http = http.Server{
		ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: time.Minute,
		MaxHeaderBytes: 16 << 10,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			mux.ServeHTTP(w, r)
		}),
	}
	d.sampler = rt.Every(time.Second, runtime.Task{Name: "sample the status", Tier: 1, Run: d.sample})
	go func() {
		defer close(d.done)
		_ = d.http.Serve(listener) // it ends only when it is closed
	}()
	return d
}

// Stop stops serving.
func (d *Dashboard) Stop() {
	d.sampler.Cancel()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if err := d.http.Shutdown(ctx); err != nil {
		_ = d.http.Close()
	}
	<-d.done
}

func (d *Dashboard) sample(*runtime.Turn) {
	status := d.config.World.Status()
	p := pointOf(time.Now(), status, memoryInUse())
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.history) == 0 || status.Paused || d.history[len(d.history)-1].Tick != status.Tick {
		d.ticked = d.config.Runtime.Now()
	}
	d.history = append(d.history[max(len(d.history)-historySeconds+1, 0):], status)
	d.recent.add(p)
	d.day.add(p)
}

// checkTicking returns an error if the world has stalled.
func (d *Dashboard) checkTicking() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if stalled := d.config.Runtime.Now().Sub(d.ticked); stalled > unhealthyAfter {
		return fmt.Errorf("the world has not ticked for %v", stalled.Round(time.Second))
	}
	return nil
}

func (d *Dashboard) health(w http.ResponseWriter, _ *http.Request) {
	if err := d.checkTicking(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func (d *Dashboard) plotted(s *series) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		d.mu.Lock()
		points := append([]point{}, s.points...)
		d.mu.Unlock()
		writeJSON(w, points)
	}
}

func writeJSON[T overview | []point](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(value) // it fails only if the browser has gone
}
