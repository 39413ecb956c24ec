package sim

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/terrain"
)

// AreaPrefix starts the key of each area's [Datum], and trustPrefix that of those whom a player trusts.
const AreaPrefix, trustPrefix = "area/", "trust/"

func areaKey(a *areas.Area) string { return fmt.Sprintf("%s%020d", AreaPrefix, a.ID) }

// Areas returns the world's areas, to read.
func (w *World) Areas() *areas.Set { return &w.areas }

func (w *World) resumeArea(a areas.Area) {
	a.Name = cmp.Or(a.Name, fmt.Sprint(a.Owner, "-", a.ID)) // format 1 has no names
	w.areas.Add(&a)
}

func (w *World) resumeTrust(saved Datum) {
	var trusted areas.Players
	if err := json.Unmarshal(saved.Value, &trusted); err == nil {
		w.areas.Trust(strings.TrimPrefix(saved.Key, trustPrefix), trusted)
	}
}

func (tx *Tx) addArea(a *areas.Area) {
	tx.w.areas.Add(a)
	tx.onUndo(func() { tx.w.areas.Remove(a) })
	tx.save(areaKey(a), mustJSON(*a))
}

func (tx *Tx) removeArea(a *areas.Area) {
	tx.w.areas.Remove(a)
	tx.onUndo(func() { tx.w.areas.Add(a) })
	tx.save(areaKey(a), nil)
}

// AddArea adds an area. The world gives it its ID and, if it has none, its name.
type AddArea struct{ areas.Area }

func (c AddArea) apply(w *World) {
	a := c.Area
	a.ID = w.revision + 1
	a.Name = cmp.Or(a.Name, w.areas.FreeName(a.Owner))
	if reason := w.refusesArea(&a); reason != "" {
		w.refuse(nil, 0, reason)
		return
	}
	tx := w.begin(nil, 0)
	tx.addArea(&a)
	tx.finish()
}

func (w *World) refusesArea(a *areas.Area) string {
	switch _, others, _ := w.areas.Counts(); {
	case w.areas.Named(a.Name) != nil:
		return fmt.Sprintf("there is an area called %s already; choose another name, or remove that one", a.Name)
	case a.Kind == areas.Claim:
		return w.refusesClaim(a)
	case others >= maxAreas:
		return fmt.Sprintf("a world holds at most %d protected areas; unprotect some", maxAreas)
	}
	return ""
}

func (w *World) refusesClaim(a *areas.Area) string {
	all, _, _ := w.areas.Counts()
	own, used := w.areas.ClaimsOf(a.Owner)
	border, budget := w.Border(), int64(w.config.ClaimBudget)
	switch {
	case budget == 0:
		return "land cannot be claimed on this server"
	case a.Ground() > budget-used:
		return fmt.Sprintf("that is %d m², and you have %d left of your budget of %d; claim less, or unclaim some",
			a.Ground(), max(budget-used, 0), budget)
	case len(own) >= maxClaimsEach:
		return fmt.Sprintf("a player may have %d claims; unclaim one", maxClaimsEach)
	case all >= maxClaims:
		return fmt.Sprintf("a world holds at most %d claims; ask a moderator to remove some", maxClaims)
	case border.Excludes(a.Box.Min) || border.Excludes(a.Box.Max):
		return beyondBorder
	}
	if touched := w.areas.Touching(a.Box); len(touched) > 0 {
		return fmt.Sprintf("that overlaps %s, which belongs to %s; claim other land", touched[0].Name, touched[0].Owner)
	}
	if mod := w.mods.SealerOf(a.Box); mod != "" {
		return fmt.Sprintf("that overlaps land which the mod %s protects; claim other land", mod)
	}
	return ""
}

// RemoveAreas removes some areas by name, and leaves those around them and inside them.
type RemoveAreas struct{ Names []string }

func (c RemoveAreas) apply(w *World) {
	tx := w.begin(nil, 0)
	for _, name := range c.Names {
		if a := w.areas.Named(name); a != nil {
			tx.removeArea(a)
		}
	}
	if tx.isEmpty() {
		w.refuse(nil, 0, "nothing is protected there")
	}
	tx.finish()
}

// ShareArea replaces an area's members, and sets whether everyone may use its doors.
type ShareArea struct {
	Name      string
	Members   areas.Players
	OpenDoors bool
}

func (c ShareArea) apply(w *World) {
	before := w.areas.Named(c.Name)
	if before == nil || len(c.Members) > maxMembers {
		w.refuse(nil, 0, fmt.Sprintf("an area has at most %d members; untrust one", maxMembers))
		return
	}
	after := *before
	after.Members, after.OpenDoors = c.Members, c.OpenDoors
	tx := w.begin(nil, 0)
	tx.removeArea(before)
	tx.addArea(&after)
	tx.finish()
}

// Trust replaces those who share all of a player's claims, the later ones too.
type Trust struct {
	Owner   string
	Trusted areas.Players
}

func (c Trust) apply(w *World) {
	before := w.areas.Trusted(c.Owner)
	claims, _ := w.areas.ClaimsOf(c.Owner)
	switch _, _, trusting := w.areas.Counts(); {
	case len(c.Trusted) > maxMembers:
		w.refuse(nil, 0, fmt.Sprintf("you may trust at most %d players; untrust one", maxMembers))
		return
	case trusting >= maxClaims && len(before)+len(claims) == 0:
		w.refuse(nil, 0, "you have no land to share; claim some first")
		return
	}
	var value []byte
	if len(c.Trusted) > 0 {
		value = mustJSON(c.Trusted)
	}
	tx := w.begin(nil, 0)
	w.areas.Trust(c.Owner, c.Trusted)
	tx.onUndo(func() { w.areas.Trust(c.Owner, before) })
	tx.save(trustPrefix+names.Account(c.Owner), value)
	tx.finish()
}

// Passes reports whether nature may cross from one place to another. It never enters someone's area, or a
// mod's sealed box, from outside.
func (tx *Tx) Passes(from, to terrain.BlockPos) bool {
	if tx.Seals(from, to) {
		return false
	}
	entered := tx.w.areas.At(to)
	if entered == nil {
		return true
	}
	left := tx.w.areas.At(from)
	return left == entered || left != nil && entered.OwnedBy(left.Owner)
}

// InAreaOf reports whether a place is in no area, or in the same one as another place. A mod's sealed box
// counts as one.
func (tx *Tx) InAreaOf(at, other terrain.BlockPos) bool {
	area := tx.w.areas.At(at)
	return (area == nil || area == tx.w.areas.At(other)) && !tx.Seals(other, at)
}

// Seals reports whether a mod's sealed box keeps what starts at one place from reaching another. [Tx.Check] asks that
// for nature. What a player sets off at once, such as a tree from bone meal, must ask it too.
func (tx *Tx) Seals(from, to terrain.BlockPos) bool { return tx.w.mods.Seals(from, to) }
