package dashboard

import (
	"io"
	"log/slog"
	"testing"
	"time"

	"terrace.example/terrace/server"
)

func TestWarningStaysOpenUntilItsOwnEndOrForAWhile(t *testing.T) {
	var warnings Warnings
	log := slog.New(warnings.Watch(slog.NewTextHandler(io.Discard, nil)))
	expect := func(after time.Duration, verdict string, count int) {
		t.Helper()
		open := warnings.openAt(time.Now().Add(after))
		if got, _ := judge(nil, false, open); got != verdict || len(open) != count {
			t.Errorf("the verdict is %s, with %+v; want %s and %d", got, open, verdict, count)
		}
	}
	expect(0, "good", 0)
	log.Warn("tasks are late", "event", "tasks_late", "tier_name", "input")
	log.Warn("tasks are late", "event", "tasks_late", "tier_name", "terrain")
	log.Warn("a mod is slow", "event", "mod_slow", "mod", "shop")
	log.Info("tasks are on time again", "event", "tasks_late_cleared", "tier_name", "input")
	expect(0, "warning", 2)
	log.Error("the backup failed", "event", "backup_failed")
	expect(time.Hour, "trouble", 2)
	log.Info("made a backup", "event", "backed_up")
	expect(time.Hour, "warning", 1)
	for mod := range 2 * maxOpen {
		log.Warn("a mod is slow", "event", "mod_slow", "mod", mod)
	}
	expect(0, "warning", maxOpen)
}

func TestAModsWarningEndsWhenAReloadMendsOrRemovesIt(t *testing.T) {
	var warnings Warnings
	log := slog.New(warnings.Watch(slog.NewTextHandler(io.Discard, nil)))
	for _, mod := range []string{"mended", "removed", "broken"} {
		log.Error("a mod has stopped", "event", "mod_stopped", "mod", mod)
	}
	mods := []server.Mod{{Name: "mended"}, {Name: "broken", Fault: "init.lua:1: oops"}}
	open := withoutMendedMods(warnings.openAt(time.Now().Add(time.Hour)), mods)
	if len(open) != 1 || open[0].about != "broken" {
		t.Errorf("the warnings are %+v", open)
	}
}

func TestDayKeepsTheWorstOfEachMinuteAndNoMore(t *testing.T) {
	day := series{step: 60, most: 24 * 60}
	const last = 25*60*60 - 1
	for second := int64(9); second <= last; second += 10 {
		day.add(point{Time: second, TickP99: float64(100 - second%60)})
	}
	if first := day.points[0]; len(day.points) != 24*60 || first.Time != 60*60 || first.TickP99 != 91 {
		t.Errorf("there are %d points, from %+v", len(day.points), first)
	}
	day.add(point{Time: 2 * 60 * 60}) // the clock has been put back
	if len(day.points) != 61 {
		t.Errorf("%d points are left", len(day.points))
	}
}
