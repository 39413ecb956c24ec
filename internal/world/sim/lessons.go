package sim

import (
	"path"
	"slices"
	"strings"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Lesson is a row of the guide. One that is not an aside stands for all such before it, so a player who knows the way
// is not sent back. It does not if they only found something, which anyone may.
type Lesson struct {
	protocol.Lesson
	// Feats is patterns as in [path.Match]. It is done once [Tx.Achieve] is given a feat that fits any.
	Feats []string
}

// finding starts the feat of taking an item from the ground or from a chest.
const finding = "find "

func (l *Lesson) isDoneBy(feat string) bool {
	return slices.ContainsFunc(l.Feats, func(pattern string) bool {
		fits, _ := path.Match(pattern, feat)
		return fits
	})
}

// Achieve tells the guide what a player in survival has done, as a verb and perhaps a name: "dig log" or "sleep".
// An ID will do for a name.
func (tx *Tx) Achieve(e *Entity, feat string) {
	if e == nil || e.Player == nil || !e.Player.survival() {
		return
	}
	j := e.Player.journal
	j.Done = tx.w.lessonsAfter(j.Done, feat)
	if len(j.Done) > len(e.Player.journal.Done) {
		tx.write(e, j)
	}
}

// achieve is [Tx.Achieve] for a feat that changes nothing else.
func (w *World) achieve(e *Entity, feat string) {
	if w.maySave() {
		tx := w.begin(nil, 0)
		tx.Achieve(e, feat)
		tx.finish()
	}
}

// lessonsAfter returns the names of the lessons that are done, once a feat is added to those that were.
func (w *World) lessonsAfter(done []string, feat string) []string {
	done, feat = slices.Clip(done), strings.Replace(feat, terrain.OwnPrefix, "", 1)
	passed := false // a later step of the way is done by the feat
	for i := range slices.Backward(w.guide) {
		l := &w.guide[i]
		if slices.Contains(done, l.Name) {
			continue
		}
		if passed && !l.Aside || l.isDoneBy(feat) {
			done = append(done, l.Name)
			passed = passed || !l.Aside && !strings.HasPrefix(feat, finding)
		}
	}
	return done
}

func (w *World) guideOf(e *Entity) (told []protocol.Lesson) {
	if !e.Player.survival() {
		return nil
	}
	for _, l := range w.guide {
		l.Done = slices.Contains(e.Player.journal.Done, l.Name)
		told = append(told, l.Lesson)
	}
	return told
}
