package terrain

import (
	"slices"
	"strings"
	"testing"
)

func lampDesign() Design {
	return Design{Name: "glow", Form: "cube", Facing: true, Variants: []Variant{{Name: "off"}, {Name: "on", Light: 9}}}
}

func TestDesignedStatesAreNamedAndChangedAsBuiltInOnesAre(t *testing.T) {
	d := lampDesign()
	b := must(d.Define())
	for _, step := range []struct{ words, want string }{
		{"off,north", "glow"}, {"on", "glow:on"}, {"east", "glow:east,on"}, {"off", "glow:east"},
		{"on,west", "glow:west,on"}, {"open", ""}, {"on,off", ""}, {"east,west", ""}, {"", ""},
	} {
		next, ok := b.With(step.words)
		if ok != (step.want != "") || ok && next.String() != step.want {
			t.Fatalf("%v with %q is %v, %v; want %q", b, step.words, next, ok, step.want)
		} else if ok {
			b = next
		}
	}
	if turned, _ := b.Posed(Pose{Facing: South}); turned.String() != "glow:south,on" || turned.Info().Light != 9 {
		t.Errorf("%v turned south is %+v", b, turned.Info())
	}
}

func TestEveryFormIsDefinedOnceAndFoundByItsBytesAndByWhatAClientIsTold(t *testing.T) {
	for _, form := range Forms() {
		d := Design{Name: "thing", Form: form, Traits: Usable, Variants: []Variant{{Name: "raw"}, {Name: "done"}}}
		first := must(d.Define())
		states, used := slices.Collect(first.States()), BlockCount()
		var told []BlockInfo
		for _, b := range states {
			var back Block
			if err := back.UnmarshalBinary(must(b.MarshalBinary())); back != b {
				t.Errorf("the %s %v came back as %v: %v", form, b, back, err)
			}
			if found, ok := first.InState(b.Info().State); b != first && (!ok || found != b) {
				t.Errorf("the words of the %s %v give %v", form, b, found)
			}
			told = append(told, b.Info())
			told[len(told)-1].Behaviours = nil
		}
		if adopted := must(AdoptAdded(told)); !slices.Equal(adopted, states) || must(d.Check()) != len(states) {
			t.Errorf("a %s has the rows %d, and is adopted as %d", form, states, adopted)
		}
		if must(d.Define()) != first || BlockCount() != used {
			t.Errorf("a %s took %d more rows", form, BlockCount()-used)
		}
	}
}

func TestDesignWithNothingNewIsTheRowOfItsDefinition(t *testing.T) {
	for _, shape := range definedShapes {
		definition := Definition{Name: "plain", Shape: shape, Material: MaterialSand, Light: 3}
		if d := definition.Design(); must(d.Define()) != must(Define(definition)) {
			t.Errorf("a plain %s has two rows", d.Form)
		}
	}
}

func TestBoxesAndCollisionTurnWithTheBlock(t *testing.T) {
	d := Design{Name: "seat", Form: "cube", Facing: true, Variants: []Variant{{
		Boxes: []Extent{extent(0, 0, 12, 16, 16, 16)}, Collision: []Extent{extent(0, 0, 8, 16, 24, 16)},
	}}}
	east, _ := must(d.Define()).With("east")
	info := east.Info()
	box, collision := extent(0, 0, 0, 4, 16, 16), extent(0, 0, 0, 8, 24, 16)
	if info.Boxes[0] != box || info.Collision[0] != collision || east.StopsLight() {
		t.Errorf("facing east it is %+v", info)
	}
}

func TestBadDesignsAreRefusedWithAReason(t *testing.T) {
	for want, spoil := range map[string]func(*Design){
		"no shape called":       func(d *Design) { d.Form = "water" },
		"leave out facing":      func(d *Design) { d.Form = "stairs" },
		"two states called on":  func(d *Design) { d.Variants[0].Name = "on" },
		"cannot be a state":     func(d *Design) { d.Variants[0].Name = "a,b" },
		"east already says":     func(d *Design) { d.Variants[0].Name = "east" },
		"off already says":      func(d *Design) { d.Form, d.Facing = "lever", false },
		"at most 6 states":      func(d *Design) { d.Form, d.Facing, d.Variants = "stairs", false, make([]Variant, 7) },
		"boxes go with":         func(d *Design) { d.Form, d.Variants[0].Boxes = "slab", wholeBlock },
		"from its lowest":       func(d *Design) { d.Variants[0].Boxes = []Extent{extent(0, 0, 0, 17, 1, 1)} },
		"cannot be replaceable": func(d *Design) { d.Traits = Container | Replaceable },
		"called stone already":  func(d *Design) { d.Name = "stone" },
		"read as built-in":      func(d *Design) { d.Name = "terrace" },
	} {
		d := lampDesign()
		spoil(&d)
		if _, err := d.Define(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDesign(f *testing.F) {
	d := lampDesign()
	d.Variants[1].Boxes = wholeBlock
	f.Add(append(d.appendTo(nil)[1:], "east"...))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, _, err := readDesign(data)
		if err != nil {
			return
		}
		// It is not defined, as that would fill the table.
		if rows, err := d.Check(); err == nil && len(d.rows()) != rows {
			t.Fatalf("%+v has %d rows, and not %d", d, len(d.rows()), rows)
		}
	})
}
