package terrain

import (
	"image/color"
	"slices"
	"testing"
)

func adopt(t *testing.T, rows ...BlockInfo) []Block {
	t.Helper()
	adopted, err := Adopt(rows)
	if err != nil {
		t.Fatal(err)
	}
	return adopted
}

func TestOwnRowsAreAdoptedAsThemselvesInAnyOrder(t *testing.T) {
	rows := slices.Clone(builtIn)
	slices.Reverse(rows)
	for i := range rows {
		rows[i].Traits |= knownTraits + 1 // a later version's
		rows[i].Behaviours = nil
	}
	rows[len(rows)-1].Light = 3 // air stays air, whatever it is said to be
	for i, b := range adopt(t, rows...) {
		if want := Block(len(rows) - 1 - i); b != want {
			t.Errorf("%v was adopted as row %d", want, b)
		}
	}
}

func TestModsAndUnknownBlocksAreAdoptedAsTheRowsThatTheyHave(t *testing.T) {
	want := []Block{must(Define(Definition{Name: "ruby", Shape: ShapeSlab})), must(Unknown("ruby:cut"))}
	if got, err := AdoptAdded([]BlockInfo{want[0].Info(), want[1].Info()}); !slices.Equal(got, want) {
		t.Errorf("got rows %d, want %d: %v", got, want, err)
	}
}

func TestNameThatGainsAStateIsPosedAmongItsNewRows(t *testing.T) {
	log := blocksByName["log"]
	lying := log.Info()
	lying.State, lying.Facing = "east", East
	rows := adopt(t, log.Info(), lying)
	if got, ok := rows[0].Posed(Pose{Facing: East}); !ok || got != rows[1] || got.String() != "log:east" {
		t.Errorf("the new log faces east as %v", got)
	}
	if got, ok := rows[1].Posed(Pose{}); !ok || got != rows[0] {
		t.Errorf("it stands again as row %d", got)
	}
	if got, ok := rows[1].Posed(Pose{Open: true}); ok || got != rows[1] {
		t.Errorf("a pose that it lacks gave %v", got)
	}
	if _, ok := log.Posed(Pose{Facing: East}); ok {
		t.Error("the built-in log gained the state")
	}
	if again := adopt(t, log.Info(), lying); !slices.Equal(again, rows) {
		t.Errorf("adopting again took rows %d, after %d", again, rows)
	}
}

func TestChangedRowIsNotTakenForTheBuiltInOne(t *testing.T) {
	stone := blocksByName["stone"]
	for name, change := range map[string]func(*BlockInfo){
		"pose":      func(i *BlockInfo) { i.Open = true },
		"shape":     func(i *BlockInfo) { i.Shape = ShapePane },
		"material":  func(i *BlockInfo) { i.Material = MaterialWood },
		"collision": func(i *BlockInfo) { i.Collision = nil },
		"boxes":     func(i *BlockInfo) { i.Boxes = []Extent{lowerHalf} },
		"light":     func(i *BlockInfo) { i.Light = 1 },
		"colour":    func(i *BlockInfo) { i.Colour = color.RGBA{A: 255} },
		"traits":    func(i *BlockInfo) { i.Traits = Climbable },
	} {
		want := stone.Info()
		change(&want)
		b := adopt(t, want)[0]
		if got := b.Info(); b == stone || !got.says(&want) {
			t.Errorf("with another %s it became %+v", name, got)
		}
	}
}

func TestWhatALaterVersionAddsFallsBackToWhatIsKnown(t *testing.T) {
	post := []Extent{extent(6, 0, 6, 10, 24, 10), extent(3, 3, 3, 3, 9, 9)}
	rows := adopt(t,
		BlockInfo{Name: "fence", Shape: 200, Material: 200, Light: 200, Pose: Pose{Facing: 200}, Boxes: post},
		BlockInfo{Name: "sponge", Shape: 200, Boxes: wholeBlock},
		BlockInfo{Name: "mist", Shape: 200},
		BlockInfo{Name: "lava", Shape: ShapeLiquid, Pose: Pose{Level: 200}},
	)
	fence, want := rows[0].Info(), BlockInfo{
		Name: "fence", Shape: ShapeBulky, Light: MaxLight, Colour: color.RGBA{A: 255},
		Boxes: []Extent{extent(6, 0, 6, 10, 16, 10)},
	}
	if !fence.says(&want) {
		t.Errorf("got %+v", fence)
	}
	if rows[1].Shape() != ShapeCube || rows[2].Shape() != ShapeNone || rows[3].Info().Level != FullLevel {
		t.Errorf("got %+v, %+v and %+v", rows[1].Info(), rows[2].Info(), rows[3].Info())
	}
}

func TestStatesThatDoNotFitTakeNoRows(t *testing.T) {
	before := BlockCount()
	_, err := Adopt(slices.Repeat([]BlockInfo{{Name: "many"}}, MaxBlocks-before+1))
	if err == nil || BlockCount() != before {
		t.Errorf("%d rows were taken: %v", BlockCount()-before, err)
	}
}

func TestPaletteOfAnyLengthMayNotHoldABlockTwice(t *testing.T) {
	var palette []Block
	for n := range uint8(40) {
		palette = append(palette, Paint(n))
		if !validPalette(palette) || validPalette(append(slices.Clip(palette), Paint(n/2))) {
			t.Errorf("a palette of %d is misjudged", len(palette))
		}
	}
}
