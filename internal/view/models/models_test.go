package models

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// void is a world of lit air.
type void struct{}

func (void) Block(terrain.BlockPos) terrain.Block     { return terrain.Air }
func (void) Light(terrain.BlockPos) (sky, lamp uint8) { return terrain.MaxLight, 0 }

// A client copes with names that it does not know, so a misspelt one would show nowhere else.
func TestBuiltInCreaturesUseOnlyKnownNames(t *testing.T) {
	for _, c := range creatures.Shown() {
		m := newModel(&c, "")
		if m.hasFace != (c.Model.Face != "") || !m.isItem() && m.gait.move == nil {
			t.Errorf("%s has the face %q and the gait %q", c.Name, c.Model.Face, c.Model.Gait)
		}
		for _, p := range c.Model.Parts {
			_, joint := jointsByName[p.Joint]
			_, coat := coatsByName[p.Coat]
			_, dye := dyesByName[p.Dye]
			_, when := conditionsByName[p.When]
			if !joint || !coat || !when || !dye && p.Dye != "" && p.Dye != armourDye {
				t.Errorf("%s has the part %+v", c.Name, p)
			}
		}
	}
}

func TestPairedLimbIsMirroredOntoTheOtherJoint(t *testing.T) {
	right := game.Part{Joint: "leg", Min: [3]float32{1, 0, -1}, Max: [3]float32{3, 5, 1}, Paired: true}
	left := game.Part{Joint: "arm", Min: [3]float32{-3, 0, -1}, Max: [3]float32{-1, 5, 1}}
	parts := newModel(&game.Creature{Model: game.Model{Parts: []game.Part{right, left}}}, "").parts
	got := []joint{parts[0].joint, parts[1].joint, parts[2].joint}
	if !slices.Equal(got, []joint{rightLeg, leftLeg, leftArm}) {
		t.Errorf("the joints are %v", got)
	}
	if parts[1].box != parts[2].box {
		t.Errorf("the mirror image is %v", parts[1].box)
	}
}

func TestCreatureOfUnknownNamesIsDrawnPlainly(t *testing.T) {
	c := &game.Creature{Model: game.Model{
		Texel: 1.0 / 16, Stride: 1, Face: "beak", Gait: "hovering", Cry: "caw",
		Parts: []game.Part{{Joint: "wing", Max: [3]float32{4, 4, 4}, Coat: "feathers", Colour: 0xff0000, Dye: "crest"}},
	}}
	var a Actor
	var s Sketch
	a.Update(&client.Entity{Kind: 299, Creature: c}, 0.1, void{})
	s.Begin(mgl64.Vec3{0.1, 0.1, -3})
	a.Draw(&s, new(game.Item))
	if len(s.Solid) != 6 {
		t.Fatalf("its front has %d vertices", len(s.Solid))
	}
	if v := s.Solid[0]; v.Colour != colourOf(0xff0000) || v.Place[2] != float32(texture.Hide) {
		t.Errorf("it is drawn as %+v", v)
	}
}

func TestOnlyBeastsCallOfTheirOwnAccord(t *testing.T) {
	calls := map[protocol.EntityKind]bool{protocol.Player: false, protocol.Drop: false, protocol.Pig: true}
	for kind, want := range calls {
		var a Actor
		var heard Events
		e := client.Entity{Kind: kind, Creature: &creatures.Shown()[kind]}
		for range 30 {
			heard |= a.Update(&e, 1, void{})
		}
		if heard&Called != 0 != want {
			t.Errorf("a %v did %b", kind, heard)
		}
	}
}
