package trees

// conifer is the form of a tree whose boughs are tiers that narrow to a point.
type conifer struct {
	height between
	// bare is the share of the trunk that has no boughs, in hundredths.
	bare between
	// radius is that of the lowest tier.
	radius between
}

func (c conifer) draw(s *sketch) {
	height, radius := s.length(c.height), s.length(c.radius)
	lowest := max(height*s.count(c.bare)/100, 2*metre)
	s.trunk(height-metre, metre/2, metre/2)
	s.line(leaves, up(height), up(height+metre))
	for tier, y := 0, height-metre; y >= lowest; tier, y = tier+1, y-metre {
		spread := metre + 5 + (radius-metre)*(height-metre-y)/(height-lowest)
		if tier%2 == 1 {
			spread = max(spread*3/5, metre+5)
		}
		s.disc(leaves, point{s.Between(-3, 3), y, s.Between(-3, 3)}, spread)
	}
}

// giant has a trunk as thick as a house, and whorls of boughs on its upper half.
func giant(s *sketch) {
	height := s.length(between{360, 540})
	s.trunk(height, s.length(between{19, 27}), metre*3/4)
	s.buttresses(s.Between(5, 7), 9*metre/2, 4*metre)
	centre := point{metre / 2, 0, metre / 2}
	s.lump(leaves, centre.plus(up(height-metre)), 2*metre, 2*metre, 4*metre)

	lowest, bearing := height*s.Between(36, 48)/100, s.Between(0, bearings-1)
	for y := height - 4*metre; y > lowest; y -= s.length(between{8, 14}) {
		// Each bough is about two fifths of a turn from the last, so that none shades another.
		bearing += s.Between(5, 7)
		out := 3*metre/2 + 7*metre/2*(height-y)/(height-lowest)
		start := centre.plus(up(y))
		end := start.plus(toward(bearing, out-s.Between(0, metre/2), -metre/2))
		s.line(wood, start, end)
		s.lump(leaves, end.plus(up(metre/2)), s.length(between{21, 29}), metre/2, metre*5/4)
	}
}
