package sim

import (
	"slices"
	"testing"

	"terrace.example/terrace/protocol"
)

func (r *rig) lessonsDone(p *Entity) (names []string) {
	for _, lesson := range r.Journal(p).Guide {
		if lesson.Done {
			names = append(names, lesson.Name)
		}
	}
	return names
}

func TestGuideFollowsDeedsAndOutlastsDeathAndRestart(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.grant(p, "iron_pickaxe", 1)
	if done := r.lessonsDone(p); len(done) > 0 {
		t.Errorf("a gift has done %v", done)
	}
	r.mine(p, "birch_log")
	r.make(p, "planks", 1)
	r.make(p, "workbench", 1)
	r.dieAndRespawn(p)
	r = open(t, survival, r.disk)
	if done := r.lessonsDone(r.join(at(99, 0, 0))); !slices.Equal(done, []string{"wood", "workbench"}) {
		t.Errorf("these are done: %v", done)
	}
}

func TestPlayerFromBeforeTheGuideStartsWhereTheirThingsShow(t *testing.T) {
	r := newRig(t, survival)
	r.disk.data[KitKey("p")] = []byte(`{"slots":[{"slot":0,"item":"iron_pickaxe","count":1}],"health":20,"food":20}`)
	guide := r.Journal(r.join(at(0, 0, 0))).Guide
	next := slices.IndexFunc(guide, func(l protocol.Lesson) bool { return !l.Done && !l.Aside })
	asideDone := slices.ContainsFunc(guide, func(l protocol.Lesson) bool { return l.Done && l.Aside })
	if guide[next].Name != "diamond" || asideDone {
		t.Errorf("the next step is %s; an aside is done: %v", guide[next].Name, asideDone)
	}
}
