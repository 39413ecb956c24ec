package terrain

import "testing"

func TestStateCanSpellOutWhatIsUsualInAnyOrder(t *testing.T) {
	for typed, want := range map[string]string{
		"stairs:north": "stairs", "Slab:Lower": "slab", "ladder:north": "ladder", "torch:north": "torch:north",
		"door:north,shut,lower": "door", "door:upper,open,east": "door:east,open,upper",
		"stone:north": "", "stone:lower": "", "slab:shut": "", "door:": "", "door:up": "", "keep:lower": "",
	} {
		if block, ok := BlockNamed(typed); ok != (want != "") || ok && block.String() != want {
			t.Errorf("%s gave %v, %v; want %q", typed, block, ok, want)
		}
	}
}
