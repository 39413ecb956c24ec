package anvil

import (
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/foreign"
	"terrace.example/terrace/internal/exchange/tags"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

// generationFiles are where the seed and the generator are from version 26.1 on. Paper's servers use the second.
var generationFiles = []string{
	"data/minecraft/world_gen_settings.dat",
	"dimensions/minecraft/overworld/data/minecraft/world_gen_settings.dat",
}

// describe reads a world's settings. It goes on without those that are missing or damaged.
func describe(dir string, dimension foreign.Dimension) foreign.Description {
	level, skipped := firstSettings(dir, "level.dat", "level.dat_old")
	generation := level.Get("WorldGenSettings")
	if !generation.Exists() {
		var more []foreign.Skip
		generation, more = firstSettings(dir, generationFiles...)
		skipped = append(skipped, more...)
	}
	d := describeLevel(level, generation, dimension)
	d.Skipped = skipped
	return d
}

// firstSettings returns the settings in the first of some files that is whole, and names the damaged ones before it.
func firstSettings(dir string, paths ...string) (_ tags.Value, skipped []foreign.Skip) {
	for _, name := range paths {
		settings, err := readSettings(filepath.Join(dir, filepath.FromSlash(name)))
		if err == nil {
			return settings, skipped
		}
		if !errors.Is(err, fs.ErrNotExist) {
			skipped = append(skipped, foreign.Skip{What: name + " " + err.Error()})
		}
	}
	return tags.Value{}, skipped
}

func readSettings(path string) (settings tags.Value, _ error) {
	file, err := files.OpenOrdinary(path)
	if err != nil {
		return settings, unreadable(err)
	}
	defer func() { _ = file.Close() }()
	// This unpacker is not used again, so what it unpacks may be kept.
	once := unpacker{large: new(sync.Mutex)}
	err = once.unpack(file, withGzip, func(root tags.Value) error {
		settings = root.Get("Data", "data")
		if !settings.Exists() {
			return errors.New("has no settings in it")
		}
		return nil
	})
	return settings, err
}

// The values of GameType in which blocks are not free.
const (
	survival  = 0
	adventure = 2
)

func describeLevel(level, generation tags.Value, dimension foreign.Dimension) foreign.Description {
	d := foreign.Description{Format: "minecraft"}
	d.Name = strings.TrimSpace(names.Printable(tags.Unstyled(level.Get("LevelName").Text())))
	for _, seed := range []tags.Value{level.Get("RandomSeed"), generation.Get("seed")} {
		if seed.Exists() {
			d.Seed = strconv.Itoa(seed.Int())
		}
	}
	if mode := level.Get("GameType"); mode.Exists() && (mode.Int() == survival || mode.Int() == adventure) {
		d.Mode = game.Survival
	}
	d.Sea, d.SeaLevel = seaOf(level, generation, dimension)
	d.Roofed = dimension == foreign.Nether
	d.Spawn, d.Yaw, d.HasSpawn = spawnOf(level, dimension)
	return d
}

const (
	// netherScale is how many of the overworld's metres one of the Nether's stands for.
	netherScale = 8
	// usualHeight is about that of the ground, in every dimension.
	usualHeight = 64
)

var dimensionIDs = map[string]foreign.Dimension{
	"": foreign.Overworld, "minecraft:overworld": foreign.Overworld,
	"minecraft:the_nether": foreign.Nether, "minecraft:the_end": foreign.End,
}

// spawnOf returns the world's spawn if that is in a dimension, or else a place near which to look for one.
func spawnOf(level tags.Value, dimension foreign.Dimension) (_ terrain.BlockPos, yaw int, stated bool) {
	spawn := level.Get("spawn")
	xyz, stated := spawn.Get("pos").Triple()
	angle := spawn.Get("yaw")
	if !stated { // from before 1.21.9
		xyz = [3]int{level.Get("SpawnX").Int(), level.Get("SpawnY").Int(), level.Get("SpawnZ").Int()}
		angle, stated = level.Get("SpawnAngle"), level.Get("SpawnY").Exists()
	}
	at := terrain.BlockPos{X: int32(xyz[0]), Y: int32(xyz[1]), Z: int32(xyz[2])}
	switch home := dimensionIDs[spawn.Get("dimension").Text()]; {
	case !stated || !at.InWorld():
	case home == dimension:
		return at, yawOf(angle.Float()), true
	case home == foreign.Overworld && dimension == foreign.Nether:
		return terrain.BlockPos{X: at.X / netherScale, Y: usualHeight, Z: at.Z / netherScale}, 0, false
	}
	return terrain.BlockPos{Y: usualHeight}, 0, false
}

// yawOf returns ours, from 0 to 359, for one of Minecraft's, which turns the same way but starts from the south.
func yawOf(theirs float64) int {
	turn := math.Mod(math.Round(theirs), 360)
	if math.IsNaN(turn) {
		turn = 0
	}
	return (int(turn) + 360 + 180) % 360
}
