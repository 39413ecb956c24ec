package console

import (
	"fmt"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func argsOf(t testing.TB, line string) *args {
	known, err := game.NewCatalogue(game.Additions{})
	if err != nil {
		t.Fatal(err)
	}
	return &args{words: strings.Fields(line), known: known}
}

// reads fails unless a reader makes a value of all the words of a line.
func reads[T comparable](t *testing.T, read reader[T], line string, want T) {
	t.Helper()
	a := argsOf(t, line)
	if got, err := read(a); got != want || err != nil || a.more() {
		t.Errorf("%q gave %v, %v, and left %q; want %v", line, got, err, a.words, want)
	}
}

func refuses[T any](t *testing.T, read reader[T], line, want string) {
	t.Helper()
	if got, err := read(argsOf(t, line)); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q gave %v, %v; want %q", line, got, err, want)
	}
}

func TestPlacesAreReadToTheWorldsEdgeAndNoFurther(t *testing.T) {
	reads(t, blockPos, "-1000000000 +2 1000000000", terrain.BlockPos{X: -terrain.Edge, Y: 2, Z: terrain.Edge})
	refuses(t, blockPos, "0 -1000000001 0", "-1000000001 is outside the world")
	refuses(t, blockPos, "0 4294967297 0", "outside the world")
	refuses(t, blockPos, "99999999999999999999 0 0", "outside the world")
	refuses(t, blockPos, "1.5 x 0", `"1.5" is not a whole number`)
	reads(t, box, "3 2 1 0 5 0", terrain.Box{Min: terrain.BlockPos{Y: 2}, Max: terrain.BlockPos{X: 3, Y: 5, Z: 1}})
	refuses(t, box, "0 0 0 0 0 z", `"z" is not a whole number`)
	reads(t, position, "0.5 -2 1e1", protocol.Vec{protocol.Metre / 2, -2 * protocol.Metre, 10 * protocol.Metre})
	refuses(t, position, "0 up Inf", `"up" is not a number`)
	refuses(t, position, "0 0 Inf", "outside the world")
}

func TestCountOfItemsIsOneUnlessGivenAndAtMostAnInventory(t *testing.T) {
	brick, err := argsOf(t, "").known.ItemNamed("brick")
	if err != nil {
		t.Fatal(err)
	}
	most := game.InventorySlots * brick.StackLimit()
	reads(t, items, "brick", amount{"brick", 1})
	reads(t, items, fmt.Sprint("brick ", most), amount{"brick", most})
	for _, count := range []string{"0", "-1", "many", fmt.Sprint(most + 1)} {
		refuses(t, items, "brick "+count, fmt.Sprint("the count of brick is from 1 to ", most))
	}
	refuses(t, items, "brik 0", `did you mean "brick"?`)
}

func TestImportsNumbersAreFoundFromTheEnd(t *testing.T) {
	at := terrain.BlockPos{X: 1, Y: 2, Z: 3}
	reads(t, placement, "a.vox 1 2 3", placed{"a.vox", schematic.Options{At: at}})
	reads(t, placement, `"my house.vox" 1 2 3 AIR`, placed{"my house.vox", schematic.Options{At: at, Air: true}})
	reads(t, placement, "flat 9 1 2 3 90", placed{"flat 9", schematic.Options{At: at, Degrees: 90}})
	reads(t, placement, "7 1 2 3", placed{"7", schematic.Options{At: at}})
	refuses(t, placement, "a.vox 1 2 air", "usage: import FILE")
	refuses(t, placement, "a.vox 1 2 3000000000", "outside the world")
}

func TestOptionalArgumentIsCheckedOnlyIfItIsThere(t *testing.T) {
	reads(t, optional(validName), "", "")
	reads(t, optional(validName), "Ada", "Ada")
	refuses(t, optional(validName), "a:b", "cannot be a name")
}

func TestCommandRunsOnlyWithSoundArgumentsAndNamesTheFirstBadOne(t *testing.T) {
	run := with3(coordinate, tickRate, text, func(_ *call, x int32, hz int, rest string) (string, error) {
		return fmt.Sprintf("%d/%d/%s", x, hz, rest), nil
	})
	asReader := func(a *args) (string, error) { return run(&call{args: *a}) }
	if got, err := asReader(argsOf(t, "1 2 and  more")); got != "1/2/and more" || err != nil {
		t.Errorf("it gave %q, %v", got, err)
	}
	refuses(t, asReader, "x y", `"x" is not a whole number`)
	refuses(t, asReader, "1 y", `"y" is not a tick rate`)
}

func FuzzPlacement(f *testing.F) {
	for _, line := range []string{"", "air", "a b.vox 1 -2 3 270 air", "1 2 3 4 5 6"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		p, err := placement(&args{words: strings.Fields(line)})
		at := p.options.At
		if err == nil && max(at.X, -at.X, at.Y, -at.Y, at.Z, -at.Z) > terrain.Edge {
			t.Errorf("%q is placed at %v", line, at)
		}
	})
}
