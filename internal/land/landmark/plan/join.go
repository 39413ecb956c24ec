package plan

// joined returns the block at a place in the pose that its neighbours call for. These are the rules of package poses,
// as they were when version 2 of hills was fixed.
func (d *Draft) joined(b Block, x, y, z int32) Block {
	switch r := &rows[b]; r.form {
	case stairs:
		return b + d.corner(b, x, y, z)
	case fence, pane:
		return r.first + d.links(r.form, x, y, z)
	case wall:
		return r.first + wallState(d.links(wall, x, y, z), d.at(x, y+1, z))
	default:
		return b
	}
}

func (d *Draft) beside(way Way, x, y, z int32) Block {
	dx, dz := way.Step()
	return d.at(x+dx, y, z+dz)
}

// rises returns the way that stairs face.
func rises(b Block) Way { return Way(b-rows[b].first) % Ways }

func isUpper(b Block) bool { return rows[b].upper == b }

func (d *Draft) corner(b Block, x, y, z int32) Block {
	// flight returns the way that the stairs on one side rise, or Ways if there are none the same way up.
	flight := func(side Way) Way {
		if other := d.beside(side, x, y, z); rows[other].form == stairs && isUpper(other) == isUpper(b) {
			return rises(other)
		}
		return Ways
	}
	way := rises(b)
	ahead, behind := flight(way), flight(way.Opposite())
	left, right := (way+West)%Ways, (way+East)%Ways
	switch {
	case ahead == left && flight(right) != way:
		return outerLeft
	case ahead == right && flight(left) != way:
		return outerRight
	case behind == left && flight(left) != way:
		return innerLeft
	case behind == right && flight(right) != way:
		return innerRight
	}
	return 0
}

func (d *Draft) links(own form, x, y, z int32) (links Block) {
	for way := range Ways {
		linked := false
		switch other := d.beside(way, x, y, z); rows[other].form {
		case whole:
			linked = true
		case fence:
			linked = own == fence
		case pane, wall:
			linked = own != fence
		case stairs:
			dx, dz := way.Step()
			linked = rises(other) == way.Opposite() && d.corner(other, x+dx, y, z+dz) < outerLeft
		default:
		}
		if linked {
			links |= 1 << way
		}
	}
	return links
}

func wallState(links, above Block) Block {
	form := rows[above].form
	meets := form == whole || form == wall || form == pane || (form == slab || form == stairs) && !isUpper(above)
	carries := !meets && above != Air && above != Keep
	if carries || links != northSouth && links != eastWest {
		if meets {
			return tallWalls + links
		}
		return links
	}
	postless := Block(postlessWalls)
	if links == eastWest {
		postless++
	}
	if meets {
		postless += 2
	}
	return postless
}
