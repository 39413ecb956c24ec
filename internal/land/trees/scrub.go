package trees

// The forms of all that is not quite a tree.

// bush is a few low clumps.
func bush(s *sketch) {
	s.fill(wood, 0, 0, -roots, 1)
	s.lump(leaves, point{}, s.length(between{13, 20}), 2*metre, s.length(between{9, 16}))
	for range s.Between(0, 2) {
		s.lump(leaves, toward(s.Between(0, bearings-1), metre, 0), s.length(between{11, 16}), 2*metre, metre/2)
	}
}

// fallenLog lies along x, with moss on some of it.
func fallenLog(s *sketch) {
	for x, last := -s.Between(1, 3), s.Between(2, 3); x <= last; x++ {
		s.fill(wood, x, 0, -1, 1)
		if s.Chance(45) {
			s.fill(hangings, x, 0, 1, 2)
		}
	}
}

// boulder is half sunk in the ground.
func boulder(s *sketch) {
	for range s.Between(1, 3) {
		centre := toward(s.Between(0, bearings-1), s.length(between{3, 10}), 0)
		s.lump(wood, centre, s.length(between{11, 21}), 3*metre, s.length(between{3, 19}))
	}
}

// cactus has up to three arms.
func cactus(s *sketch) {
	height := s.Between(2, 7)
	s.fill(wood, 0, 0, -roots, height)
	bearing := 4 * s.Between(0, 3)
	for range min(s.Between(0, 3), height-3) {
		bearing += 4 * s.Between(1, 2)
		start := up(s.Between(1, height-3) * metre)
		elbow := start.plus(toward(bearing, 2*metre, 0))
		s.line(wood, start, elbow)
		s.line(wood, elbow, elbow.plus(up(s.Between(1, 2)*metre)))
	}
}

// spike is a narrow cone.
func spike(s *sketch) {
	height, radius := s.length(between{50, 170}), s.length(between{16, 32})
	for y := int32(-roots * metre); y < height; y += metre {
		s.disc(wood, up(y), metre*3/4+(radius-metre*3/4)*(height-max(y, 0))/height)
	}
}

// hoodoo is a column of soft rock, worn to a waist, under a hard cap.
func hoodoo(s *sketch) {
	height, foot := s.length(between{70, 170}), s.length(between{28, 42})
	for y := int32(-roots * metre); y < height; y += metre {
		left := (height - max(y, 0)) * 256 / height
		s.disc(wood, up(y), metre*5/4+(foot-metre)*left*left>>16+s.Between(0, 5))
	}
	s.lump(leaves, point{s.Between(-6, 6), height, s.Between(-6, 6)}, s.length(between{22, 31}), 0, metre*3/2)
}

// toadstool has a stalk, and a cap whose rim hangs down.
func toadstool(s *sketch) {
	height, radius, dome := s.length(between{35, 90}), s.length(between{24, 42}), s.length(between{8, 22})
	s.trunk(height, metre/2, metre/2)
	s.around(point{}, radius, func(x, z, bulge int32) {
		top := blockOf(height+metre-dome+dome*bulge/256) + 1
		s.fill(leaves, x, z, top-2, top)
	})
}

// coralHead is a mound with fingers.
func coralHead(s *sketch) {
	s.lump(wood, point{}, s.length(between{12, 22}), 3*metre, s.length(between{2, 12}))
	for range s.Between(2, 5) {
		elbow := toward(s.Between(0, bearings-1), s.length(between{12, 28}), s.length(between{5, 15}))
		s.line(wood, point{}, elbow)
		s.line(wood, elbow, elbow.plus(up(s.length(between{5, 20}))))
	}
}

// crystals is a sheaf of them that lean apart, on a mound of another stone.
func crystals(s *sketch) {
	s.lump(leaves, point{}, s.length(between{18, 28}), 3*metre, metre/2)
	first := s.Between(0, bearings-1)
	for i := range s.Between(3, 5) {
		tip := toward(first+i*5, s.length(between{15, 40}), s.length(between{25, 55}))
		if i == 0 {
			tip = toward(first, s.length(between{5, 20}), s.length(between{60, 110}))
			s.line(wood, point{metre, 0, 0}, point{metre + tip.x*3/4, tip.y * 3 / 4, tip.z * 3 / 4})
			s.line(wood, point{0, 0, metre}, point{tip.x * 2 / 3, tip.y * 2 / 3, metre + tip.z*2/3})
		}
		s.line(wood, point{}, tip)
	}
}

// pillars is a bundle of upright columns of different heights.
func pillars(s *sketch) {
	tallest := s.Between(3, 9)
	s.around(point{}, s.length(between{14, 26}), func(x, z, bulge int32) {
		s.fill(wood, x, z, -roots, s.Between(1, 1+tallest*bulge/256))
	})
}
