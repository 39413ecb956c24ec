package clip

import (
	"bytes"
	"compress/flate"
	"io"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

func named(t testing.TB, name string) terrain.Block {
	block, err := game.BuiltIn().BlockNamed(name)
	if err != nil {
		t.Fatal(err)
	}
	return block
}

// porch is 3 by 2 by 2, with stairs in its north-west corner and a chest above its south-east one.
func porch(t testing.TB) *Clip {
	c, chest := blank(Size{3, 2, 2}), terrain.BlockPos{X: 2, Y: 1, Z: 1}
	c.Set(terrain.BlockPos{}, named(t, "stairs:east"))
	c.Set(chest, named(t, "chest"))
	c.Data[chest] = []byte("[]")
	return c
}

func TestTurningAndMirroringMovePlacesPosesAndData(t *testing.T) {
	for _, c := range []struct {
		got           *Clip
		size          Size
		stairs, chest terrain.BlockPos
		pose          string
	}{
		{porch(t).Turned(1), Size{2, 2, 3}, terrain.BlockPos{X: 1}, terrain.BlockPos{Y: 1, Z: 2}, "south"},
		{porch(t).Turned(2), Size{3, 2, 2}, terrain.BlockPos{X: 2, Z: 1}, terrain.BlockPos{Y: 1}, "west"},
		{porch(t).Turned(-1), Size{2, 2, 3}, terrain.BlockPos{Z: 2}, terrain.BlockPos{X: 1, Y: 1}, "north"},
		{porch(t).Mirrored(true), Size{3, 2, 2}, terrain.BlockPos{X: 2}, terrain.BlockPos{Y: 1, Z: 1}, "west"},
		{porch(t).Mirrored(false), Size{3, 2, 2}, terrain.BlockPos{Z: 1}, terrain.BlockPos{X: 2, Y: 1}, "east"},
	} {
		if c.got.Size() != c.size || c.got.At(c.stairs) != named(t, "stairs:"+c.pose) {
			t.Errorf("want %v with stairs to the %s at %v; got %v", c.size, c.pose, c.stairs, c.got)
		}
		if !c.got.At(c.chest).Has(terrain.Container) || c.got.Data[c.chest] == nil {
			t.Errorf("want the chest and its data at %v; got %v", c.chest, c.got)
		}
	}
}

func TestClipThatIsPastALimitOrNamesAnUnknownBlockIsRefused(t *testing.T) {
	crowded, heavy := blank(Size{MaxValues + 1, 1, 1}), blank(Size{MaxValueBytes/maxValue + 1, 1, 1})
	for at := range crowded.Size().Places() {
		crowded.Data[at] = []byte{1}
	}
	for at := range heavy.Size().Places() {
		heavy.Data[at] = make([]byte, maxValue)
	}
	foreign := blank(Size{1, 1, 1})
	gone, _ := terrain.Unknown("gone_with_its_mod")
	foreign.Set(terrain.BlockPos{}, gone)
	for want, data := range map[string][]byte{
		"the limit is 16384": crowded.Encode(), "limit of 8 MiB": heavy.Encode(),
		`unknown block "gone_with_its_mod"`: foreign.Encode(),
		"256³":                              {0x81, 2, 0x81, 2, 0x81, 2}, "damaged": {0, 1, 1},
	} {
		if _, err := Decode(data, game.BuiltIn()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBuiltInBlockIsNotTakenForAModsOfTheSameName(t *testing.T) {
	theirs := terrain.Definition{Name: "fence", Shape: terrain.ShapeCube}
	modded, err := game.NewCatalogue(game.Additions{Blocks: []game.AddedBlock{{Definition: theirs}}})
	if err != nil {
		t.Fatal(err)
	}
	c := blank(Size{2, 1, 1})
	for x, name := range []string{"fence", "terrace:fence:to_east"} {
		block, err := modded.BlockNamed(name)
		if err != nil {
			t.Fatal(err)
		}
		c.Set(terrain.BlockPos{X: int32(x)}, block)
	}
	back, err := Decode(c.Encode(), modded)
	if err != nil || !slices.Equal(back.blocks, c.blocks) {
		t.Errorf("%v came back as %v, %v", c, back, err)
	}
}

// The body is deflated here, as few changes to deflated bytes would get past the inflater.
func FuzzWhatDecodesComesBackTheSame(f *testing.F) {
	const headBytes = 3
	whole := porch(f).Encode()
	body, err := io.ReadAll(flate.NewReader(bytes.NewReader(whole[headBytes:])))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(whole[:headBytes], body)
	f.Add(whole, []byte{})
	f.Fuzz(func(t *testing.T, head, body []byte) {
		data := bytes.NewBuffer(slices.Clone(head))
		deflated, _ := flate.NewWriter(data, flate.NoCompression)
		_, _ = deflated.Write(body)
		_ = deflated.Close()
		if size, err := ReadSize(data.Bytes()); err == nil && size.Box().Volume() > 1<<16 {
			t.Skip("too slow to be worth it")
		}
		c, err := Decode(data.Bytes(), game.BuiltIn())
		if err != nil {
			return
		}
		again, err := Decode(c.Encode(), game.BuiltIn())
		if err != nil || !bytes.Equal(again.Turned(4).Encode(), c.Encode()) {
			t.Errorf("%v came back as %v, %v", c, again, err)
		}
	})
}
