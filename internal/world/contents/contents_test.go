package contents

import (
	"strings"
	"testing"

	"terrace.example/terrace/game"
)

func TestSignIsSavedWithinItsLimits(t *testing.T) {
	long := strings.Repeat("字", SignLineRunes)
	for _, c := range []struct{ text, want string }{
		{"Bakery\n\nopen", "Bakery\n\nopen"},
		{"one\r\ntwo\r\n", "one\ntwo"},
		{"1\n2\n3\n4\n5", "1\n2\n3\n4"},
		{long + "more", long},
		{"a\x1b\u202eb\xff", "a  b\ufffd"},
	} {
		got, err := DecodeSign(EncodeSign(Sign{Back: c.text}))
		if err != nil || got != (Sign{Back: c.want}) {
			t.Errorf("%q came back as %q: %v", c.text, got, err)
		}
	}
}

func TestBlockThatHoldsNothingSavesNothing(t *testing.T) {
	if sign, chest := EncodeSign(Sign{Front: " \n\n"}), EncodeChest(game.Chest{}); sign != nil || chest != nil {
		t.Errorf("a blank sign is %q, and an empty chest %q", sign, chest)
	}
}

func FuzzVetted(f *testing.F) {
	f.Add([]byte(`{"front":"a\n\u202e","back":"\n\n\n\n\nb"}`))
	f.Add([]byte(`[{"slot":26,"item":"coal","count":255,"wear":9},{"slot":0,"item":"nothing","count":1}]`))
	known := game.BuiltIn()
	signBlock, _ := known.BlockNamed("sign")
	chestBlock, _ := known.BlockNamed("chest")
	f.Fuzz(func(t *testing.T, value []byte) {
		saved, _ := Vetted(known, signBlock, value)
		sign, err := DecodeSign(saved)
		if err != nil || CheckSignText(sign.Front) != nil || CheckSignText(sign.Back) != nil {
			t.Fatalf("the sign is %q: %v", sign, err)
		}
		saved, _ = Vetted(known, chestBlock, value)
		chest, err := DecodeChest(saved)
		for _, stack := range chest {
			item, ok := known.Item(stack.Item)
			if err != nil || stack.Count > 0 && (!ok || int(stack.Count) > item.StackLimit()) {
				t.Fatalf("the chest has %v: %v", stack, err)
			}
		}
	})
}
