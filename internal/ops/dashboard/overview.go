package dashboard

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/metrics"
	"slices"
	"time"

	"terrace.example/terrace/server"
)

// lowDisk is the free space under which the page warns.
const lowDisk = 1 << 30

// overview is all that the page shows, but for its plots.
type overview struct {
	Name string `json:"name"`
	// Verdict is good, warning or trouble, and Summary says why in a sentence.
	Verdict  string    `json:"verdict"`
	Summary  string    `json:"summary"`
	Warnings []Warning `json:"warnings"`

	Now        time.Time `json:"now"`
	Uptime     float64   `json:"uptime_s"`
	Memory     uint64    `json:"memory_bytes"`
	WorldBytes int64     `json:"world_bytes"`
	// DiskFree is left out if the system does not say.
	DiskFree   *uint64         `json:"disk_free_bytes,omitempty"`
	LastBackup time.Time       `json:"last_backup,omitzero"`
	Mods       []server.Mod    `json:"mods"`
	Players    []server.Player `json:"players"`
	// History is the status of each of the last 120 seconds, and then of now.
	History []server.Status `json:"history"`
}

func (d *Dashboard) overview() overview {
	world, now := d.config.World, time.Now()
	o := overview{
		Name: d.config.Title,
		Now:  now, Uptime: now.Sub(d.started).Seconds(), Memory: memoryInUse(), WorldBytes: databaseBytes(d.config.Dir),
		LastBackup: world.LastBackup(), Mods: world.Mods(), Players: world.Players(),
	}
	o.Warnings = withoutMendedMods(d.config.Warnings.openAt(now), o.Mods)
	status := world.Status()
	d.mu.Lock()
	o.History = append(slices.Clone(d.history), status)
	d.mu.Unlock()
	if free, err := diskFree(d.config.Dir); err == nil {
		o.DiskFree = &free
	}
	if o.DiskFree != nil && *o.DiskFree < lowDisk {
		o.Warnings = append(o.Warnings, Warning{
			Event: "disk_low", Text: "the world's disk has less than 1 GiB free", Since: now,
			Detail: "edits are refused once it is full; free some space, or set keep_history",
		})
	}
	o.Verdict, o.Summary = judge(d.checkTicking(), status.Paused, o.Warnings)
	return o
}

// withoutMendedMods drops the warnings that a mod has stopped, if a reload has since started or removed it.
func withoutMendedMods(open []Warning, mods []server.Mod) []Warning {
	return slices.DeleteFunc(open, func(w Warning) bool {
		isStopped := func(m server.Mod) bool { return m.Name == w.about && m.Fault != "" }
		return w.Event == "mod_stopped" && !slices.ContainsFunc(mods, isStopped)
	})
}

func judge(stalled error, paused bool, open []Warning) (verdict, summary string) {
	serious := slices.ContainsFunc(open, func(w Warning) bool { return w.Serious })
	switch {
	case stalled != nil:
		return "trouble", fmt.Sprintf("Stalled: %v.", stalled)
	case serious:
		return "trouble", "Something has failed, and needs you."
	case len(open) > 0:
		return "warning", "The world is running, with warnings."
	case paused:
		return "warning", "The world is paused."
	}
	return "good", "All is well."
}

// memoryInUse returns what Go has taken from the system, and not given back.
func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// databaseBytes is zero for a world in PostgreSQL.
func databaseBytes(dir string) (bytes int64) {
	for _, name := range []string{"world.db", "world.db-wal"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
