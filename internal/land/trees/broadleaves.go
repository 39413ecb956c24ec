package trees

// between is a range that a random number is taken from, in tenths of a metre unless it is a count.
type between [2]int32

func (s *sketch) length(b between) int32 { return s.Between(b[0], b[1]) * metre / 10 }

func (s *sketch) count(b between) int32 { return s.Between(b[0], b[1]) }

// broadleaf is the form of a tree whose branches each end in a clump of leaves.
type broadleaf struct {
	height between // of the trunk
	// girth is the trunk's radius at its foot, in tenths of a metre. A thick trunk has buttresses.
	girth    int32
	branches between
	// A branch leaves the trunk some way under its top, goes out, and rises.
	under, out, rise between
	// clump is the radius of the leaves at a branch's end, and depth their height, in hundredths of that.
	clump between
	depth int32
	// forked is set if the trunk ends where the branches start, and has no clump of its own.
	forked bool
	// weeping is the share of the outer columns from which leaves hang, and hung that from which strands do.
	weeping, hung int32
}

func (b broadleaf) draw(s *sketch) {
	height := s.length(b.height)
	if girth := b.girth * metre / 10; girth > metre*3/4 {
		s.trunk(height, girth, metre*3/4)
		s.buttresses(s.Between(4, 5), girth+2*metre, 2*girth)
	} else {
		s.trunk(height, metre/2, metre/2)
	}
	if !b.forked {
		b.drawClump(s, up(height))
	}
	branches, first := s.count(b.branches), s.Between(0, bearings-1)
	for i := range branches {
		bearing := first + i*bearings/branches + s.Between(0, 2)
		start := up(max(height-s.length(b.under), 2*metre))
		out, rise := s.length(b.out), s.length(b.rise)
		// It sets out nearly level, and turns up toward its end.
		elbow, end := start.plus(toward(bearing, out*2/3, rise/3)), start.plus(toward(bearing, out, rise))
		s.line(wood, start, elbow)
		s.line(wood, elbow, end)
		b.drawClump(s, end)
	}
	s.drape(leaves, b.weeping, 3, 4)
	s.drape(hangings, b.hung, 2, height/metre/2)
}

func (b broadleaf) drawClump(s *sketch, end point) {
	radius := s.length(b.clump)
	depth := radius * b.depth / 100
	s.lump(leaves, end.plus(up(metre/2)), radius, depth/2, max(depth, metre/4))
}

// palm has a leaning trunk, and fronds that arch from its top.
func palm(s *sketch) {
	height, bearing := s.length(between{60, 105}), s.Between(0, bearings-1)
	bend, top := toward(bearing, metre, height/2), toward(bearing, s.length(between{15, 32}), height)
	s.trunk(metre, metre/2, metre/2)
	s.line(wood, point{}, bend)
	s.line(wood, bend, top)
	s.disc(leaves, top.plus(up(metre)), metre*5/4)
	for frond := int32(0); frond < bearings; frond += 2 {
		length := s.length(between{34, 46})
		arch := top.plus(toward(frond, length*3/5, metre))
		s.line(leaves, top.plus(up(metre)), arch)
		s.line(leaves, arch, top.plus(toward(frond, length, -s.length(between{0, 14}))))
	}
}

// snag is a dead tree.
func snag(s *sketch) {
	height := s.length(between{35, 75})
	s.trunk(height, metre/2, metre/2)
	for range s.Between(2, 4) {
		start := up(s.Between(height/2, height-metre))
		branch := toward(s.Between(0, bearings-1), s.length(between{14, 28}), s.length(between{8, 22}))
		s.line(wood, start, start.plus(branch))
	}
}
