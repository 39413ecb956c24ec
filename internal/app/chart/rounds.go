package chart

import (
	"math"
	"time"

	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// A level is looked at again once the player has gone stride of its columns, which the least detail still covers.
	stride = 64
	// rest is the least time between two looks at one level.
	rest = 3 * time.Second
	// staleAfter is when level 0 is looked at for what has been built. Each level waits twice as long as the one below.
	staleAfter = 30 * time.Second
)

// look is one at a level of the client's cells.
type look struct {
	taken bool
	// whole is set if no cell was on its way.
	whole bool
	from  terrain.BlockPos
	at    runtime.Time
}

// rounds decides which level to look at next. It has the latest look at each.
type rounds [terrain.MaxLOD + 1]look

// next returns the level that is most overdue, if any is due, for a look that is about to be taken.
func (r *rounds) next(now look, coarsest terrain.LOD) (level terrain.LOD, ok bool) {
	most := 1.0
	for lod := range coarsest + 1 {
		if need := r[lod].need(now, lod); need >= most {
			level, most, ok = lod, need, true
		}
	}
	return level, ok
}

// need returns how much a look needs to be replaced. At 1 it is due.
func (l look) need(now look, level terrain.LOD) float64 {
	age := now.at.Sub(l.at)
	if !l.taken {
		return math.Inf(1)
	} else if age < rest {
		return 0
	}
	x, y, z := int64(now.from.X)-int64(l.from.X), int64(now.from.Y)-int64(l.from.Y), int64(now.from.Z)-int64(l.from.Z)
	gone := float64(max(x, -x, y, -y, z, -z)) / float64(int64(stride)<<level)
	patience := staleAfter << level
	if !l.whole && now.whole {
		patience = rest
	} else if !l.whole {
		patience = rest * time.Duration(level+1)
	}
	return max(gone, float64(age)/float64(patience))
}
