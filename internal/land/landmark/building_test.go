package landmark_test

import (
	"flag"
	"slices"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

var specimens = flag.Int("specimens", 3, "how many landmarks of each kind to inspect")

// examples returns some landmarks of a kind, from as many countries as it can.
func examples(t testing.TB, w *world, kind string, count int) (found []landmark.Landmark) {
	var spare []landmark.Landmark
	var seen [landmark.Countries]bool
	for _, l := range w.index.Within(0, 0, 6000+int32(count)*200) {
		if l.Kind != kind {
			continue
		}
		spot := []landmark.Spot{{X: l.Entrance.X, Z: l.Entrance.Z}}
		w.land.Survey(spot)
		if seen[spot[0].Country] {
			spare = append(spare, l)
		} else {
			found = append(found, l)
		}
		seen[spot[0].Country] = true
	}
	found = append(found, spare...)
	if len(found) < count {
		t.Fatalf("found only %d of %s", len(found), kind)
	}
	return found[:count]
}

func TestEveryKindIsSoundlyBuilt(t *testing.T) {
	w := newWorld(1)
	for _, kind := range landmark.Kinds() {
		seen := map[[128]uint64]canvas.BlockPos{}
		for _, l := range examples(t, w, kind, *specimens) {
			s := w.specimen(l, 0)
			for _, rule := range []struct {
				name  string
				check func(*testing.T)
			}{
				{"keeps within its bounds", s.keepsWithinBounds},
				{"lists the chests that it has", s.listsItsChests},
				{"can be walked through", s.canBeWalkedThrough},
				{"stands on the ground", s.standsOnTheGround},
				{"is at rest", s.isAtRest},
			} {
				t.Run(kind+" "+rule.name, rule.check)
			}
			summary := s.summary()
			if other, ok := seen[summary]; ok {
				t.Errorf("the %s at %v is just like that at %v", kind, s.Middle, other)
			}
			seen[summary] = s.Middle
		}
	}
}

// summary sums the kinds of block at each height clear of the ground, which is the same whichever way it faces.
func (s *specimen) summary() (sums [128]uint64) {
	for _, at := range s.built {
		b := s.at(at.X, at.Y, at.Z)
		if y := at.Y - s.Middle.Y - 2; y >= 0 && b != terrain.Air && b.Info().Category != terrain.CategoryGround {
			sums[y] += uint64(canvas.Luck(0).For(b.Info().Name))
		}
	}
	return sums
}

func (s *specimen) keepsWithinBounds(t *testing.T) {
	if s.Spilt {
		s.fault(t, s.Middle, "is the middle of something that is drawn out of reach")
	}
	highest := s.built[0]
	for _, at := range s.built {
		if s.at(at.X, at.Y, at.Z) == terrain.Air {
			continue
		}
		if at.Y > highest.Y {
			highest = at
		}
	}
	_, high := s.index.In(canvas.ColumnPos{X: highest.X >> canvas.Shift, Z: highest.Z >> canvas.Shift}).Heights()
	if highest.Y >= high {
		s.fault(t, highest, "is above its group's heights")
	}
	if s.Top.Y > highest.Y+3 || s.Top.Y < highest.Y-4 && highest.Y > s.Middle.Y+24 {
		s.fault(t, highest, "is the highest block, and far from the top that is given")
	}
}

func (s *specimen) listsItsChests(t *testing.T) {
	chest, _ := terrain.BlockNamed("chest")
	listed, painted := s.chests(), 0
	for _, at := range s.built {
		if !poses.Alike(s.at(at.X, at.Y, at.Z), chest) {
			continue
		}
		painted++
		if !slices.ContainsFunc(listed, func(c landmark.Chest) bool { return c.At == at }) {
			s.fault(t, at, "is not listed")
		}
	}
	if painted != len(listed) || painted == 0 {
		t.Errorf("the %s at %v lists %d chests, and has %d", s.Kind, s.Middle, len(listed), painted)
	}
}

var sides = [...]canvas.BlockPos{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {Y: -1}, {Y: 1}}

func moved(at, by canvas.BlockPos) canvas.BlockPos {
	return canvas.BlockPos{X: at.X + by.X, Y: at.Y + by.Y, Z: at.Z + by.Z}
}

// tallness returns how far up a block stops a walker, in sixteenths. Doors open, and nobody walks into fire.
func tallness(b terrain.Block) (top uint8) {
	if b.Shape() == terrain.ShapeDoor {
		return 0
	}
	if b.Has(terrain.Burning) || b.Shape() == terrain.ShapeLiquid {
		return terrain.MaxCollision
	}
	for _, box := range b.Info().Collision {
		top = max(top, box.Max[1])
	}
	return top
}

func (s *specimen) isOpen(x, y, z int32) bool { return tallness(s.at(x, y, z)) <= 1 }

func (s *specimen) canStand(at canvas.BlockPos) bool {
	under := tallness(s.at(at.X, at.Y-1, at.Z))
	return under >= 8 && under <= 16 && s.isOpen(at.X, at.Y, at.Z) && s.isOpen(at.X, at.Y+1, at.Z)
}

// canClimb reports whether a walker gets up to a place a metre higher. Only on the land itself is a jump allowed.
func (s *specimen) canClimb(from, to canvas.BlockPos) bool {
	step, floor := s.at(to.X, to.Y-1, to.Z), s.at(from.X, from.Y-1, from.Z)
	eased := step.Shape() == terrain.ShapeStairs && !step.Info().Upper || tallness(step) == 8
	isLand := step.Info().Category == terrain.CategoryGround || floor.Info().Category == terrain.CategoryGround
	return (eased || isLand) && s.isOpen(from.X, from.Y+2, from.Z)
}

// walk returns the places that can be walked to from the entrance, and back from.
func (s *specimen) walk() map[canvas.BlockPos]bool {
	reached := map[canvas.BlockPos]bool{s.Entrance: true}
	for queue := []canvas.BlockPos{s.Entrance}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, side := range sides[:4] {
			for side.Y = -1; side.Y <= 1; side.Y++ {
				to := moved(from, side)
				if s.distance(to.X, to.Z) > s.Reach || !s.canStand(to) || reached[to] {
					continue
				}
				if side.Y == 0 || side.Y > 0 && s.canClimb(from, to) || side.Y < 0 && s.canClimb(to, from) {
					reached[to] = true
					queue = append(queue, to)
				}
			}
		}
	}
	return reached
}

func (s *specimen) canBeWalkedThrough(t *testing.T) {
	if !s.canStand(s.Entrance) {
		s.fault(t, s.Entrance, "is the entrance, where nobody can stand")
	}
	for y := s.Entrance.Y; y <= s.Top.Y; y++ {
		if !s.isOpen(s.Entrance.X, y, s.Entrance.Z) {
			s.fault(t, canvas.BlockPos{X: s.Entrance.X, Y: y, Z: s.Entrance.Z}, "is over the entrance")
		}
	}
	reached := s.walk()
	for _, c := range s.chests() {
		if !slices.ContainsFunc(sides[:4], func(side canvas.BlockPos) bool { return reached[moved(c.At, side)] }) {
			s.fault(t, c.At, "cannot be reached")
		}
	}
	if s.HasHall != slices.Contains([]string{"castle", "temple", "dungeon"}, s.Kind) {
		t.Errorf("HasHall is %v for a %s", s.HasHall, s.Kind)
	}
	if s.HasHall && !reached[s.Hall] {
		s.fault(t, s.Hall, "is the hall, which cannot be reached")
	}
	s.checkAltar(t)
	isStar := func(stack landmark.Stack) bool { return stack.Item == "star_ingot" }
	hasStar := func(c landmark.Chest) bool { return slices.ContainsFunc(c.Stacks, isStar) }
	if s.HasHall && !slices.ContainsFunc(s.chests(), hasStar) {
		t.Errorf("no chest of a %s holds a star ingot", s.Kind)
	}
}

// checkAltar checks that a hall, and nothing else, has one that is on, with room for its guardian to stand and to jump.
func (s *specimen) checkAltar(t *testing.T) {
	lit, _ := terrain.BlockNamed("guardian_altar:on")
	altars := slices.DeleteFunc(slices.Clone(s.built), func(at canvas.BlockPos) bool {
		return s.at(at.X, at.Y, at.Z) != lit
	})
	if len(altars) > 1 || len(altars) == 1 != s.HasHall {
		t.Errorf("a %s has altars at %v", s.Kind, altars)
	}
	for _, at := range altars {
		for i := range int32(5 * 5 * 4) {
			if around := moved(at, canvas.BlockPos{X: i%5 - 2, Y: i / 25, Z: i/5%5 - 2}); around != at &&
				!s.isOpen(around.X, around.Y, around.Z) {
				s.fault(t, around, "is in the guardian's way")
			}
		}
	}
}

// standsOnTheGround checks that every block that is built is joined to the land by others, by faces or edges.
func (s *specimen) standsOnTheGround(t *testing.T) {
	loose := make(map[canvas.BlockPos]bool, len(s.built))
	var held []canvas.BlockPos
	for _, at := range s.built {
		if s.at(at.X, at.Y, at.Z) == terrain.Air {
			continue
		}
		if at.Y <= s.groundAt(at.X, at.Z) {
			held = append(held, at)
		} else {
			loose[at] = true
		}
	}
	for ; len(held) > 0; held = held[1:] {
		for i := range int32(27) {
			by := canvas.BlockPos{X: i%3 - 1, Y: i/9 - 1, Z: i/3%3 - 1}
			if next := moved(held[0], by); by.X*by.Y*by.Z == 0 && loose[next] {
				delete(loose, next)
				held = append(held, next)
			}
		}
	}
	for _, at := range s.built {
		if loose[at] && !s.at(at.X, at.Y-1, at.Z).Solid() {
			s.fault(t, at, "floats")
		}
		if s.at(at.X, at.Y, at.Z) == terrain.Air && s.at(at.X, at.Y+1, at.Z) == known()[cane] {
			s.fault(t, at, "is under bamboo")
		}
	}
}

// isAtRest checks that the game would change nothing: no block would break, fall, flow or take another pose.
func (s *specimen) isAtRest(t *testing.T) {
	for _, at := range s.built {
		b := s.at(at.X, at.Y, at.Z)
		s.checkAtRest(t, at)
		if b == terrain.Air {
			for _, side := range sides {
				s.checkAtRest(t, moved(at, side))
			}
		}
		around := func(x, y, z int32) terrain.Block { return s.at(at.X+x, at.Y+y, at.Z+z) }
		if poses.Joins(b) && at.Y > s.groundAt(at.X, at.Z)+1 && poses.Joined(b, around) != b {
			s.fault(t, at, "should be "+poses.Joined(b, around).String())
		}
	}
}

func (s *specimen) checkAtRest(t *testing.T, at canvas.BlockPos) {
	b := s.at(at.X, at.Y, at.Z)
	for _, behaviour := range b.Info().Behaviours {
		switch behaviour {
		case "flowing":
			for _, side := range sides[:5] {
				if next := moved(at, side); s.at(next.X, next.Y, next.Z) == terrain.Air {
					s.fault(t, at, "is beside air")
				}
			}
		case "attached", "falling":
			if holder := moved(at, holderOf(b.Info())); s.at(holder.X, holder.Y, holder.Z).Has(terrain.Replaceable) {
				s.fault(t, at, "has nothing to hold it")
			}
		case "tall", "long":
			for _, part := range poses.Parts(terrain.BlockPos(at), b) {
				if s.at(part.At.X, part.At.Y, part.At.Z) != part.Block {
					s.fault(t, at, "has lost its other half")
				}
			}
		}
	}
}

// holderOf returns the way from a block to what it is fixed to.
func holderOf(info terrain.BlockInfo) canvas.BlockPos {
	against := info.Placing == terrain.PlacedAgainst && info.Mount == terrain.NoMount
	way := terrain.NoFacing
	switch {
	case info.Mount == terrain.OnCeiling:
		return canvas.BlockPos{Y: 1}
	case info.Mount == terrain.OnWall || against && info.Facing != terrain.NoFacing:
		way = info.Facing.Turned(2)
	case against && info.Links != 0:
		for !info.Links.Has(way) {
			way++
		}
	default:
		return canvas.BlockPos{Y: -1}
	}
	x, z := way.Step()
	return canvas.BlockPos{X: x, Z: z}
}
