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
	"slices"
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
	// historySeconds is how far back the plots go.
	historySeconds = 120
	// unhealthyAfter is how long the world may go without a tick.
	unhealthyAfter = 5 * time.Second
)

// Dashboard is a running HTTP server.
type Dashboard struct {
	http    http.Server
	done    chan struct{}
	rt      *runtime.Runtime
	world   *server.Server
	sampler runtime.Handle

	mu      sync.Mutex
	history []server.Status
	ticked  runtime.Time // when a sample last found a new tick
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

// Serve starts a dashboard, with Go's profiler if that is asked for.
func Serve(listener net.Listener, rt *runtime.Runtime, world *server.Server, profiling bool) *Dashboard {
	d := &Dashboard{rt: rt, world: world, done: make(chan struct{}), ticked: rt.Now()}
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collector{rt, world},
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	files, _ := fs.Sub(page, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", d.health)
	mux.HandleFunc("GET /status.json", d.status)
	if profiling {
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
	status := d.world.Status()
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.history) == 0 || status.Paused || d.history[len(d.history)-1].Tick != status.Tick {
		d.ticked = d.rt.Now()
	}
	d.history = append(d.history[max(len(d.history)-historySeconds+1, 0):], status)
}

func (d *Dashboard) health(w http.ResponseWriter, _ *http.Request) {
	d.mu.Lock()
	stalled := d.rt.Now().Sub(d.ticked)
	d.mu.Unlock()
	if stalled > unhealthyAfter {
		reason := fmt.Sprintf("the world has not ticked for %v", stalled.Round(time.Second))
		http.Error(w, reason, http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func (d *Dashboard) status(w http.ResponseWriter, _ *http.Request) {
	d.mu.Lock()
	history := slices.Clone(d.history)
	d.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(struct {
		History []server.Status `json:"history"`
		Players []server.Player `json:"players"`
	}{append(history, d.world.Status()), d.world.Players()})
}
