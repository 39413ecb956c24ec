package mapping

import (
	"testing"

	"terrace.example/terrace/game"
)

func TestLuantisItemsBecomeOursWithoutGuesses(t *testing.T) {
	for theirs, ours := range map[string]string{
		"default:pick_mese":  "diamond_pickaxe",
		"default:apple":      "apple", // as a node, it hangs from a tree
		"stairs:stair_wood":  "planks_stairs",
		"mcl_tools:axe_wood": "wood_axe",
	} {
		want, err := game.BuiltIn().ItemNamed(ours)
		if got, ok := BuiltIn().ItemFromLuanti(theirs); err != nil || !ok || got != want.Name {
			t.Errorf("%s is %q, want %s: %v", theirs, got, ours, err)
		}
	}
	for _, theirs := range []string{"mod:gadget", "mod:stone", "air", "ignore"} {
		if got, ok := BuiltIn().ItemFromLuanti(theirs); ok {
			t.Errorf("%s is %s", theirs, got)
		}
	}
}
