package bench

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/terrain"
)

const (
	// The load is that of 20 explorers, each with a full window of cells.
	explorers, explorerWindow = 20, 12
	// A probe sends input about this often, for probeTime in each round.
	probeEvery = 4 * time.Millisecond
	probeTime  = time.Second
)

// loaded is what a design did under load, over all rounds.
type loaded struct {
	trips []time.Duration
	rates []float64
}

func (l *loaded) p99() float64       { return measure.Percentile(l.trips, 0.99) }
func (l *loaded) cellsPerS() float64 { return measure.Median(slices.Clone(l.rates)) }

// ratioTo returns the median over the rounds of the cells a second, as a share of another design's.
func (l *loaded) ratioTo(other *loaded) float64 {
	ratios := slices.Clone(l.rates)
	for round := range ratios {
		ratios[round] /= other.rates[round]
	}
	return measure.Median(ratios)
}

// round fills a design with real terrain jobs, while another process times round trips through it.
// That process shares the cores, as a client on loopback does, but not Go's scheduler.
func (l *loaded) round(ctx context.Context, d design, gen terrain.Generator, probed bool) error {
	defer d.close()
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	defer func() { _ = conn.Close() }()
	running.Go(func() { echo(conn, d) })
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var cells atomic.Int64
	start := time.Now()
	for explorer := range explorers {
		running.Go(func() { explore(ctx, d, gen, explorer, &cells) })
	}
	if probed {
		err = l.probe(ctx, conn.LocalAddr().(*net.UDPAddr).Port)
	} else {
		time.Sleep(probeTime)
	}
	l.rates = append(l.rates, float64(cells.Load())/time.Since(start).Seconds())
	return err
}

func echo(conn *net.UDPConn, d design) {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	for {
		packet := make([]byte, 8)
		_, from, err := conn.ReadFromUDPAddrPort(packet)
		if err != nil {
			return
		}
		jobs.Add(1)
		d.input(func() {
			_, _ = conn.WriteToUDPAddrPort(packet, from)
			jobs.Done()
		})
	}
}

var scratch = sync.Pool{New: func() any { return new(terrain.Cell) }}

// explore keeps a window of jobs under way, and refills it a half at a time, as a client asks in
// batches. Each job makes and packs the surface cells of one column.
func explore(ctx context.Context, d design, gen terrain.Generator, explorer int, cells *atomic.Int64) {
	var halves [2]sync.WaitGroup
	defer halves[0].Wait()
	defer halves[1].Wait()
	for i := 0; ctx.Err() == nil; i++ {
		half := &halves[i/(explorerWindow/2)%2]
		if i%(explorerWindow/2) == 0 {
			half.Wait()
		}
		half.Add(1)
		d.cell(func(checkpoint func()) {
			defer half.Done()
			cell, column := scratch.Get().(*terrain.Cell), scattered(i*explorers+explorer, terrain.LOD(i%4))
			defer scratch.Put(cell)
			for y, high := gen.Bounds(column); y <= high && ctx.Err() == nil; y++ {
				checkpoint()
				gen.Generate(cell, column.Cell(y))
				cell.Pack()
				cells.Add(1)
			}
		})
	}
}

func (l *loaded) probe(ctx context.Context, port int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	out, err := exec.CommandContext(ctx, self, "bench", "probe", strconv.Itoa(port)).Output()
	if err != nil {
		return fmt.Errorf("the probe process failed: %w", err)
	}
	for trip := range slices.Chunk(out, 8) {
		l.trips = append(l.trips, time.Duration(binary.LittleEndian.Uint64(trip)))
	}
	return nil
}

// Probe is the process that times input. It sends on its own schedule, so that a stall counts
// against every input that it holds up, and returns each round trip as eight bytes of nanoseconds.
func Probe(port int) ([]byte, error) {
	conn, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	const count = int(probeTime / probeEvery)
	start := time.Now()
	var sender sync.WaitGroup
	defer sender.Wait()
	sender.Go(func() {
		for range count {
			time.Sleep(rand.N(2 * probeEvery))
			_, _ = conn.Write(binary.LittleEndian.AppendUint64(nil, uint64(time.Since(start))))
		}
	})
	_ = conn.SetReadDeadline(start.Add(30 * time.Second))
	var trips bytes.Buffer
	for packet := make([]byte, 8); trips.Len() < 8*count; {
		if _, err := conn.Read(packet); err != nil {
			return nil, err
		}
		trips.Write(binary.LittleEndian.AppendUint64(nil, uint64(time.Since(start))-binary.LittleEndian.Uint64(packet)))
	}
	return trips.Bytes(), nil
}
