package survey

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"sync"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/terrain"
)

const (
	// maxPixels is the longest edge of a map. The level is the finest that fits it.
	maxPixels = 2048
	maxRadius = maxPixels << terrain.MaxLOD / 2
)

// pixel is what is seen from above at one point of a map.
type pixel struct {
	top    terrain.Block // air until something is found
	height int32         // of the first block that is not water, in the level's blocks
	depth  int32         // of the water over it
}

// Map draws the square around a centre from above, with −Z at the top, and returns the metres in
// a pixel.
func Map(ctx context.Context, cache *cells.Cache, centre terrain.BlockPos, radius int) (*image.NRGBA, int, error) {
	if radius < 1 || radius > maxRadius {
		return nil, 0, fmt.Errorf("a radius of %d m is out of range; choose from 1 to %d", radius, maxRadius)
	}
	lod := terrain.LOD(bits.Len(uint(2*radius-1) / maxPixels))
	edge := (2*radius-1)>>lod + 1
	area := image.Rect(0, 0, edge, edge).Add(image.Pt((int(centre.X)-radius)>>lod, (int(centre.Z)-radius)>>lod))
	bar := measure.Progress("drawing", int64(len(columnsOf(area, lod))))
	defer func() { _ = bar.Finish() }()
	picture, err := draw(ctx, cache, area, lod, func() { _ = bar.Add(1) })
	return picture, 1 << lod, err
}

// Sketch is [Map] for a picture of a size, with one block of a level to a pixel. It shows no progress.
func Sketch(
	ctx context.Context, cache *cells.Cache, centre terrain.BlockPos, size image.Point, lod terrain.LOD,
) (*image.NRGBA, error) {
	corner := image.Pt(int(centre.X)>>lod, int(centre.Z)>>lod).Sub(size.Div(2))
	return draw(ctx, cache, image.Rectangle{Max: size}.Add(corner), lod, func() {})
}

// columnsOf returns the columns of cells under an area, which is in a level's blocks.
func columnsOf(area image.Rectangle, lod terrain.LOD) (columns []terrain.ColumnPos) {
	for z := area.Min.Y >> 5; z <= (area.Max.Y-1)>>5; z++ {
		for x := area.Min.X >> 5; x <= (area.Max.X-1)>>5; x++ {
			columns = append(columns, terrain.ColumnPos{X: int32(x), Z: int32(z), LOD: lod})
		}
	}
	return columns
}

// draw returns the map of an area, which is in a level's blocks. It calls columnDone for each column of cells.
func draw(
	ctx context.Context, cache *cells.Cache, area image.Rectangle, lod terrain.LOD, columnDone func(),
) (*image.NRGBA, error) {
	width, height, columns := area.Dx(), area.Dy(), columnsOf(area, lod)
	climates, err := storedClimates(ctx, cache, columns)
	if err != nil {
		return nil, err
	}
	var climatesLock sync.Mutex
	pixels := make([]pixel, width*height)
	err = cache.Descend(ctx, columns, func(pos terrain.CellPos, cell *terrain.Cell) bool {
		more := lookDown(pixels, area, pos, cell)
		if more {
			return true
		}
		if generated := cache.GeneratedTints(pos.Column()); generated != (tint.Map{}) {
			climatesLock.Lock()
			climates[pos.Column()] = &generated
			climatesLock.Unlock()
		}
		columnDone()
		return false
	})
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	ink := ink{lod: lod, sea: cache.SeaLevel(), climates: climates}
	for i, p := range pixels {
		if p.top == terrain.Air && p.depth == 0 { // there is nothing at any height, and the map is clear
			continue
		}
		x, z := i%width, i/width
		at := func(dx, dz int) float64 {
			beside := pixels[min(max(z+dz, 0), height-1)*width+min(max(x+dx, 0), width-1)]
			if beside.top == terrain.Air {
				return float64(p.height)
			}
			return float64(beside.height)
		}
		rise := (at(1, 1)-at(-1, -1))/4 + (at(1, 0)-at(-1, 0)+at(0, 1)-at(0, -1))/4
		picture.SetNRGBA(x, z, ink.colour(p, area.Min.Add(image.Pt(x, z)), rise))
	}
	return picture, err
}

// storedClimates reads those over some columns of a converted world.
func storedClimates(ctx context.Context, cache *cells.Cache, columns []terrain.ColumnPos) (tint.Region, error) {
	region := tint.Region{}
	for _, column := range columns {
		climates, err := cache.StoredTints(column)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		if climates != (tint.Map{}) {
			region[column] = new(climates)
		}
	}
	return region, nil
}

// lookDown fills in the pixels that a cell covers, and reports whether any can still see lower.
func lookDown(pixels []pixel, area image.Rectangle, pos terrain.CellPos, cell *terrain.Cell) (more bool) {
	var floor, water terrain.Mask
	cell.Select(&floor, func(b terrain.Block) bool { return b.ShowsFromAfar() && !isWater(b) })
	cell.Select(&water, isWater)
	for i := range floor {
		x, z := i%terrain.CellSize, i/terrain.CellSize
		p := image.Pt(int(pos.X)*terrain.CellSize+x, int(pos.Z)*terrain.CellSize+z)
		if !p.In(area) {
			continue
		}
		s := &pixels[(p.Y-area.Min.Y)*area.Dx()+p.X-area.Min.X]
		top := bits.Len32(floor[i])
		if s.top != terrain.Air {
			continue
		}
		s.depth += int32(bits.OnesCount32(water[i] >> top))
		if top == 0 {
			more = true
			continue
		}
		s.top, s.height = cell.At(x, top-1, z), pos.Y*terrain.CellSize+int32(top)
	}
	return more
}

func isWater(b terrain.Block) bool {
	return b.Liquid() != terrain.Air && !b.Has(terrain.Burning)
}
