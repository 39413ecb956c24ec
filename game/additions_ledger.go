package game

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/terrain"
)

// ledger is what [Additions] keeps so that it need not look through its entries. Restoring an earlier copy of the
// additions takes back what came after. The copies share the maps, so what those say is checked before it is believed.
type ledger struct {
	// entered counts the entries that the rest covers.
	entered                     counts
	rows, textureBytes, firings int
	// places has the entry of each name, and the first of each group by its [GroupPrefix] and name.
	places  map[string]place
	reduced map[xxh3.Uint128]reducedTexture
	// preview has the entries that previewed counts, unless a later copy has added to it.
	preview   *Catalogue
	previewed counts
}

type counts struct{ blocks, items, recipes int }

// place is where a block or an item is in its list.
type place struct {
	isBlock bool
	index   int
}

type reducedTexture struct {
	png  []byte
	mean color.RGBA
}

func (a *Additions) counts() counts { return counts{len(a.Blocks), len(a.Items), len(a.Recipes)} }

// enter brings the ledger up to date with the lists, which a caller may have filled or cut.
func (a *Additions) enter() {
	l := &a.ledger
	if l.entered.blocks > len(a.Blocks) || l.entered.items > len(a.Items) || l.entered.recipes > len(a.Recipes) {
		*l = ledger{}
	}
	if l.places == nil {
		l.places = map[string]place{}
	}
	for i := l.entered.blocks; i < len(a.Blocks); i++ {
		b := &a.Blocks[i]
		rows, _ := b.check()
		l.rows += rows
		l.textureBytes += b.textureBytes()
		a.enterNames(place{true, i}, b.Name, b.Groups)
	}
	for i := l.entered.items; i < len(a.Items); i++ {
		l.textureBytes += len(a.Items[i].Texture)
		a.enterNames(place{false, i}, a.Items[i].Name, a.Items[i].Groups)
	}
	for _, r := range a.Recipes[l.entered.recipes:] {
		if a.idOf(r.Station) == furnace {
			l.firings++
		}
	}
	l.entered = a.counts()
}

func (a *Additions) enterNames(at place, name string, groups []string) {
	a.ledger.places[name] = at
	for _, group := range groups {
		if !a.hasGroup(group) {
			a.ledger.places[GroupPrefix+group] = at
		}
	}
}

// entry returns the name and the groups of what is at a place, which are empty if nothing is.
func (a *Additions) entry(at place) (name string, groups []string) {
	switch {
	case at.isBlock && at.index < len(a.Blocks):
		return a.Blocks[at.index].Name, a.Blocks[at.index].Groups
	case !at.isBlock && at.index < len(a.Items):
		return a.Items[at.index].Name, a.Items[at.index].Groups
	}
	return "", nil
}

// added returns the place of a mod's block or item.
func (a *Additions) added(id string) (place, bool) {
	at, listed := a.ledger.places[id]
	name, _ := a.entry(at)
	return at, listed && name == id
}

func (a *Additions) hasBlock(id string) bool {
	item, _ := BuiltIn().Item(id)
	at, added := a.added(id)
	return added && at.isBlock || item.Block != terrain.Air
}

func (a *Additions) has(id string) bool {
	_, added := a.added(id)
	return added || BuiltIn().has(id)
}

func (a *Additions) hasGroup(group string) bool {
	_, groups := a.entry(a.ledger.places[GroupPrefix+group])
	return slices.Contains(groups, group) || BuiltIn().Group(group) != nil
}

// idOf returns the ID of the item that a mod means by a name.
func (a *Additions) idOf(name string) string { return idOf(name, a.has) }

// reduceAll reduces the textures of one entry in place, and returns the mean colour of the first.
func (a *Additions) reduceAll(name string, textures ...*[]byte) (color.RGBA, error) {
	if a.ledger.reduced == nil {
		a.ledger.reduced = map[xxh3.Uint128]reducedTexture{}
	}
	mean := color.RGBA{160, 160, 160, 255}
	for _, png := range slices.Backward(textures) {
		if len(*png) == 0 {
			continue
		}
		hash := xxh3.Hash128(*png)
		r, seen := a.ledger.reduced[hash]
		if !seen {
			var err error
			r.png, r.mean, err = reduce(*png)
			if err != nil {
				return mean, fmt.Errorf("the texture of %s: %w", name, err)
			}
			a.ledger.reduced[hash] = r
			a.ledger.reduced[xxh3.Hash128(r.png)] = r
		}
		*png, mean = r.png, r.mean
	}
	return mean, nil
}

// checkTextureRoom is given the size of one more entry's textures.
func (a *Additions) checkTextureRoom(name string, size int) error {
	if a.ledger.textureBytes+size > MaxTextureBytes {
		const tooMany = "with that of %s, the textures pass the limit of %d MB; use fewer or simpler ones"
		return fmt.Errorf(tooMany, name, MaxTextureBytes>>20)
	}
	return nil
}

// Preview returns a catalogue of the additions so far, in a time that depends only on what is new since the last.
// Unlike that of [NewCatalogue], it changes as more is added, and its items' numbers are not final.
func (a *Additions) Preview() (*Catalogue, error) {
	a.enter()
	l := &a.ledger
	if l.preview == nil || l.preview.additions.counts() != l.previewed {
		l.preview, l.previewed = extendBuiltIn(), counts{}
	}
	if err := l.preview.include(a, l.previewed); err != nil {
		l.preview = nil
		return nil, err
	}
	l.previewed = a.counts()
	return l.preview, nil
}
