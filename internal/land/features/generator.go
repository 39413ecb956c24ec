package features

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/terrain"
)

// World is what features need to know of theirs.
type World struct {
	Seed   string
	Ledger Ledger
	// Block returns the block that has an ID. It is asked whenever one is painted, as its row may change.
	Block func(id string) (terrain.Block, error)
	// OresOnly is set where the generator makes only some of the land, so that nothing can stand on it.
	OresOnly bool
}

// Generator is a [terrain.Generator] that adds features to another's land.
type Generator struct {
	land  terrain.Generator
	hills *hills2.Generator // nil unless the land has biomes and landmarks
	world World
	spawn func() terrain.BlockPos

	// structures is those of every era.
	structures []*rule
	eras       []era
	// pinned has the era of each column whose era is over.
	pinned map[terrain.ColumnPos]int

	// tiles and sites keep recent ones: the cells of a column are wanted together, and so are a structure's columns.
	tiles [1024]atomic.Pointer[tile]
	sites [8192]atomic.Pointer[site]
}

// era is the features of an [Era].
type era struct {
	ores, plants []*rule
	structures   map[*rule]bool
}

// rule is a feature that is ready to generate.
type rule struct {
	Feature
	luck canvas.Luck
	// ground says which of the built-in blocks are its Ground.
	ground []bool
	// models has a structure's at each level that shows it.
	models []func() *Model
}

// Over returns a generator with a world's features. If there are none, that is the one that it is given.
func Over(land terrain.Generator, world World) (terrain.Generator, error) {
	if len(world.Ledger.Features) == 0 {
		return land, nil
	}
	g := &Generator{land: land, world: world, pinned: map[terrain.ColumnPos]int{}}
	if hills, ok := land.(interface{ Hills2() *hills2.Generator }); ok {
		g.hills = hills.Hills2()
	}
	g.spawn = sync.OnceValue(func() terrain.BlockPos {
		feet, _ := land.Spawn()
		return feet
	})
	var rules []*rule
	for _, f := range world.Ledger.Features {
		r, err := g.newRule(f)
		if err != nil {
			return nil, err
		}
		rules = append(rules, r)
		if r.Structure != nil && !world.OresOnly {
			g.structures = append(g.structures, r)
		}
	}
	for _, saved := range world.Ledger.Eras {
		g.addEra(saved, rules)
	}
	return g, nil
}

func (g *Generator) addEra(saved Era, rules []*rule) {
	e := era{structures: map[*rule]bool{}}
	for _, i := range saved.Features {
		switch r := rules[i]; {
		case r.Ore != nil:
			e.ores = append(e.ores, r)
		case g.world.OresOnly:
		case r.Plant != nil:
			e.plants = append(e.plants, r)
		default:
			e.structures[r] = true
		}
	}
	for _, column := range saved.Columns {
		g.pinned[terrain.ColumnPos{X: column[0], Z: column[1]}] = len(g.eras)
	}
	g.eras = append(g.eras, e)
}

func (g *Generator) newRule(f Feature) (*rule, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	for _, id := range slices.Concat(f.blocks(), f.Ground) {
		if _, err := g.world.Block(id); err != nil {
			return nil, err
		}
	}
	r := &rule{Feature: f, luck: canvas.Luck(xxh3.HashString(g.world.Seed)).For(f.purpose())}
	r.ground = make([]bool, terrain.BuiltInBlocks())
	for _, id := range f.Ground {
		if b := g.block(id); int(b) < len(r.ground) {
			r.ground[b] = true
		}
	}
	if s := f.Structure; s != nil {
		r.models = append(r.models, func() *Model { return &s.Model })
		for lod := terrain.LOD(1); lod <= s.lastLevel(); lod++ {
			r.models = append(r.models, sync.OnceValue(func() *Model { return s.Model.coarse(lod, g.shown(&s.Model)) }))
		}
	}
	return r, nil
}

// purpose is what a feature's places are drawn from. A structure keeps its places when its blocks are changed.
func (f *Feature) purpose() string {
	switch {
	case f.Ore != nil:
		return fmt.Sprintf("ore %s %d %d %d", f.Ore.Block, f.Ore.Size, f.FromY, f.ToY)
	case f.Plant != nil:
		return fmt.Sprintf("plant %s %d", f.Plant.Blocks[0], f.Plant.Rarity)
	}
	return "structure " + f.Structure.Name
}

// shown returns which of a model's kinds are drawn from afar.
func (g *Generator) shown(m *Model) (shows []bool) {
	for _, kind := range m.Kinds {
		shows = append(shows, g.block(kind.Turned[0]).ShowsFromAfar())
	}
	return shows
}

func (g *Generator) block(id string) terrain.Block {
	block, _ := g.world.Block(id) // newRule has found a row for it
	return block
}

func (r *rule) takes(ground terrain.Block) bool {
	return len(r.Ground) == 0 || int(ground) < len(r.ground) && r.ground[ground]
}

// eraOf returns the number of a level-0 column's era.
func (g *Generator) eraOf(column terrain.ColumnPos) int {
	if era, ok := g.pinned[column]; ok {
		return era
	}
	return len(g.eras) - 1
}

// Generate implements [terrain.Generator].
func (g *Generator) Generate(dst *terrain.Cell, pos terrain.CellPos) {
	g.land.Generate(dst, pos)
	t := g.tile(pos.Column())
	if pos.LOD == 0 {
		g.sowOres(dst, t, pos)
		g.paintSprouts(dst, t, pos)
	}
	for _, s := range t.sites {
		g.paintSite(dst, s, pos)
	}
}

// Bounds implements [terrain.Generator].
func (g *Generator) Bounds(column terrain.ColumnPos) (low, high int32) {
	low, high = g.land.Bounds(column)
	t := g.tile(column)
	return min(low, t.low), max(high, t.high)
}

// Spawn implements [terrain.Generator]. No structure stands there.
func (g *Generator) Spawn() (terrain.BlockPos, int) { return g.land.Spawn() }

// Hills2 returns the land's generator if it has biomes and landmarks, or else nil.
func (g *Generator) Hills2() *hills2.Generator { return g.hills }

// Ledger returns the one that it was made from.
func (g *Generator) Ledger() Ledger { return g.world.Ledger }
