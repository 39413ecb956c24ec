package hills2

import "slices"

// A cover is what a column is made of, as a row of coverRows.
type cover uint8

type coverRow struct {
	top, soil coat
	// film is the top block of any water over it, and water is the rest.
	film, water coat
	// plants has what grows for each of 256 rolls. It is nil if nothing ever does.
	plants *[256]*plant
}

const maxCovers = 256

var coverRows = make([]coverRow, 0, maxCovers)

// add returns the row's cover. Like canvas.Named, it is only for initialising variables.
func (r coverRow) add() cover {
	if known := slices.Index(coverRows, r); known >= 0 {
		return cover(known)
	}
	if len(coverRows) == maxCovers {
		panic("hills2: there are too many covers")
	}
	coverRows = append(coverRows, r)
	return cover(len(coverRows) - 1)
}

func (c cover) row() *coverRow { return &coverRows[c] }

// ground returns a cover of one block on another, with some plants.
func ground(top, soil string, plants ...share[plant]) cover {
	return coverRow{top: solid(top), soil: solid(soil), film: water, water: water, plants: odds(plants...)}.add()
}

// bare returns a cover that is all one coat.
func bare(rock coat) cover { return coverRow{top: rock, soil: rock, film: water, water: water}.add() }

// under returns the cover with another film on its water, unless it has one already.
func (c cover) under(film string) cover {
	row := *c.row()
	if row.film == water {
		row.film = solid(film)
	}
	return row.add()
}

var falls = coverRow{top: solid("gravel"), soil: solid("stone"), film: water, water: solid("water:falling")}.add()

// covers returns a biome's cover for each face.
func covers(plain, patch, scree cover, cliffs coat, bed cover) [faces]cover {
	return [faces]cover{plain, patch, scree, bare(cliffs), bed, falls, bed.under("water:shallow")}
}
