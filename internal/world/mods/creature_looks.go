package mods

import (
	"cmp"
	"hash/crc32"
	"image/color"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/world/anatomy"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

// Looks is how a mod's creature looks and sounds.
type Looks struct {
	// Like names the built-in creature whose model it has. With none, it has its own.
	Like string
	own  game.Creature
	size float64
	// The rest change the model, or its body, where they are not zero.
	width, height float64
	colour        color.RGBA
	face, cry     string
	glows         bool
}

// Dress returns the body and the model. Like is the built-in creature that [Looks.Like] names, if any.
func (l *Looks) Dress(like game.Creature) game.Creature {
	c := l.own
	if l.Like != "" {
		c = game.Creature{HalfWidth: like.HalfWidth, Height: like.Height, Model: like.Model}
		// The rest are for a player's armour and rides.
		isSeldomShown := func(p game.Part) bool { return p.When != "" && p.When != "unshorn" }
		c.Model.Parts = slices.DeleteFunc(slices.Clone(like.Model.Parts), isSeldomShown)
	}
	if l.colour.A != 0 {
		c.Model.Parts = anatomy.Recoloured(c.Model.Parts, packedColour(l.colour))
	}
	c.Model.Face = cmp.Or(l.face, c.Model.Face)
	c.Model.Cry = cmp.Or(l.cry, c.Model.Cry)
	c.Model.Glows = c.Model.Glows || l.glows
	return anatomy.WithBody(anatomy.Resized(c, l.size), l.width, l.height)
}

func packedColour(c color.RGBA) uint32 { return uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B) }

// ModelNames is the built-in creatures whose models a mod may use.
var ModelNames = strings.Fields(`player mob sheep pig cow hen fish bird prowler archer scorpion puffer tusker spider bat
	guardian`)

// These are the words of a [game.Model]. A client draws no face and plays no cry that it does not know.
var (
	gaitNames = strings.Fields(`grazing bounding pecking charging scuttling stomping swelling swimming flapping flitting
		upright prowling aiming`)
	cryNames = strings.Fields(`none voice bleat grunt growl chirp moo cluck plop song rasp clatter hiss wheeze snort
		squeak rumble`)
	faceNames  = strings.Fields("none person beast glare grin hollow slits many sulk")
	coatNames  = strings.Fields("hide cloth fleece rock grain glow")
	jointNames = []string{anatomy.Trunk, anatomy.Head, anatomy.Arm, anatomy.Leg, anatomy.Tail}
)

var (
	lookFields = []manual.Field{
		{
			Name: "model", Type: manual.OneOf(ModelNames...) + "|string|Part[]",
			Means: "A built-in creature's, a `.vox` file in the mod's folder, or up to 128 boxes. The default is a " +
				"built-in one that suits it, in a colour of its own. A `.vox` model faces the front of MagicaVoxel's " +
				"view, with 16 voxels to a metre, and one over 48 long is shrunk to 3 m. It may have 262,144 voxels " +
				"and be 512 long. It is merged into 128 boxes, with fewer colours or less detail if need be.",
		},
		{
			Name: "joints", Type: "Joints",
			Means: "Which voxels of a `.vox` model move. With no `arm` or `leg`, legs are found by the gap between " +
				"them.",
		},
		{Name: "size", Type: "number", Means: "How many times as large as its model it is: 1, or from 0.25 to 4."},
		{Name: "width", Type: "number", Means: "That of its body, from 0.1 to 2 m. The default fits the model."},
		{Name: "height", Type: "number", Means: "That of its body, from 0.1 to 4 m. The default fits the model."},
		{
			Name: "colour", Type: "string",
			Means: "Such as `\"#c04030\"`. It replaces a model's main colour, and is that of boxes that have none.",
		},
		{
			Name: "gait", Type: manual.OneOf(gaitNames...),
			Means: "How a model of boxes or voxels moves. The last three are on two legs. The default suits its " +
				"medium.",
		},
		{
			Name: "face", Type: manual.OneOf(faceNames...),
			Means: "What is drawn on the front of the first box of its head. A `.vox` model has none.",
		},
		{Name: "cry", Type: manual.OneOf(cryNames...), Means: "Its sound."},
		{Name: "glows", Type: "boolean", Means: "Lets it be made out in the dark, as a hostile one always is."},
	}

	partRecord = &manual.Record{Name: "Part", Fields: []manual.Field{
		{
			Name: "box", Type: "number[]", Required: true,
			Means: "`{x1, y1, z1, x2, y2, z2}`, in sixteenths of a metre from the middle of its feet, within ±64. " +
				"The creature faces −z, with its right along +x.",
		},
		{
			Name: "joint", Type: manual.OneOf(jointNames...),
			Means: "What it moves with. The default is `trunk`. Front legs, wings and fins are arms.",
		},
		{Name: "paired", Type: "boolean", Means: "Adds its mirror image on the other side, which counts as a box."},
		{Name: "colour", Type: "string", Means: "The default is the creature's."},
		{
			Name: "coat", Type: manual.OneOf(coatNames...),
			Means: "Its texture. The default is `hide`, and `glow` shines.",
		},
		{Name: "turn", Type: "number[]", Means: "`{pitch, yaw, roll}` about its middle, in degrees."},
	}}

	jointsRecord = &manual.Record{Name: "Joints", Fields: []manual.Field{
		{
			Name: anatomy.Head, Type: "number[]",
			Means: "`{x1, y1, z1, x2, y2, z2}`, in voxels from the middle of the model's base, with axes as for a " +
				"part.",
		},
		{Name: anatomy.Arm, Type: "number[]", Means: "The box around the right one. The left one mirrors it."},
		{Name: anatomy.Leg, Type: "number[]", Means: "Likewise."},
		{Name: anatomy.Tail, Type: "number[]", Means: "The box around it."},
	}}
)

// guise is the looks that a creature has unless its mod says otherwise.
type guise struct{ like, gait, face, cry string }

func usualGuise(k *CreatureKind) guise {
	switch {
	case k.Medium == inWater:
		return guise{"fish", "swimming", "none", "plop"}
	case k.Medium == inAir && k.Hostile:
		return guise{"bat", "flitting", "slits", "squeak"}
	case k.Medium == inAir:
		return guise{"bird", "flapping", "beast", "song"}
	case k.Hostile:
		return guise{"prowler", "charging", "slits", "growl"}
	}
	return guise{"mob", "grazing", "beast", "grunt"}
}

// hides is the colours that a creature's name chooses from.
var hides = []color.RGBA{
	{0x9a, 0x62, 0x3c, 255}, {0x5c, 0x8c, 0x4c, 255}, {0x4c, 0x7c, 0xb0, 255}, {0xb0, 0x4c, 0x44, 255},
	{0x8c, 0x90, 0x98, 255}, {0xc4, 0xa4, 0x50, 255}, {0x3c, 0x94, 0x8c, 255},
}

func (f fields) looks(k *CreatureKind) Looks {
	const smallest, largest = 0.25, 4
	usual := usualGuise(k)
	l := Looks{
		size: f.numberOr("size", 1, smallest, largest), colour: f.colour(), glows: f.flag("glows") || k.Hostile,
		face: f.word("face", faceNames), cry: f.word("cry", cryNames),
		width:  f.numberOr("width", 0, anatomy.MinBody, anatomy.MaxWidth),
		height: f.numberOr("height", 0, anatomy.MinBody, anatomy.MaxHeight),
	}
	hide := cmp.Or(l.colour, hides[crc32.ChecksumIEEE([]byte(k.Name))%uint32(len(hides))])
	gait := cmp.Or(f.word("gait", gaitNames), usual.gait)
	name, named := f.values["model"].(lua.String)
	isVox := strings.HasSuffix(strings.ToLower(string(name)), ".vox")
	switch {
	case !f.has("model"):
		l.Like, l.colour = usual.like, hide
	case isVox:
		l.own = f.voxModel(gait)
		l.face = ""
	case named:
		bare := strings.TrimPrefix(string(name), terrain.OwnPrefix)
		l.Like = ModelNames[f.m.choice("a model that is not a .vox file", bare, ModelNames)]
	default:
		l.own = anatomy.Assemble(f.parts(hide), anatomy.Texel, gait)
		l.colour = color.RGBA{}
		if l.own.Model.Parts[0].Joint == anatomy.Head {
			l.own.Model.Face = usual.face
		}
	}
	l.own.Model.Cry = usual.cry
	switch {
	case f.has("joints") && !isVox:
		f.m.box.Fail("joints is only for a model from a .vox file")
	case f.has("gait") && l.Like != "":
		f.m.box.Fail("a built-in model has its own gait; leave out gait, or make a model of boxes")
	}
	return l
}

// word returns a field that is one of a list, or nothing if it is absent.
func (f fields) word(name string, list []string) string {
	if !f.has(name) {
		return ""
	}
	return list[f.choice(name, list)]
}

// parts returns the boxes of a model. Hide is the colour of those that have none.
func (f fields) parts(hide color.RGBA) (parts []game.Part) {
	const furthest = 64
	boxes := 0
	for _, given := range f.records("model", partRecord, anatomy.MaxParts) {
		box := given.corners("box", furthest)
		p := game.Part{
			Joint: jointNames[given.choice("joint", jointNames)], Min: box.Min, Max: box.Max,
			Paired: given.flag("paired"), Coat: given.word("coat", coatNames),
			Colour: packedColour(cmp.Or(given.colour(), hide)),
		}
		if given.has("turn") {
			p.Turn = [3]float32(given.tuple("turn", "{pitch, yaw, roll}", len(p.Turn), 360))
		}
		parts = append(parts, p)
		boxes++
		if p.Paired {
			boxes++
		}
	}
	if boxes == 0 || boxes > anatomy.MaxParts {
		f.m.box.Fail("a model must have from 1 to %d boxes, where a pair is two", anatomy.MaxParts)
	}
	return parts
}

// tuple returns a field that is a list of some count of numbers, each within a distance of zero. Form shows it.
func (f fields) tuple(name, form string, count int, within float64) (numbers []float32) {
	for _, value := range f.list(name, count) {
		numbers = append(numbers, float32(f.m.inRange("each of "+name, value, -within, within)))
	}
	if len(numbers) != count {
		f.m.box.Fail("%s must be %s", name, form)
	}
	return numbers
}

// corners returns a field that is any two opposite corners of a box.
func (f fields) corners(name string, within float64) (box anatomy.Box) {
	const thinnest = 1.0 / 64
	n := f.tuple(name, "{x1, y1, z1, x2, y2, z2}", 6, within)
	for axis := range box.Min {
		box.Min[axis] = min(n[axis], n[axis+3])
		box.Max[axis] = max(n[axis], n[axis+3])
		if box.Max[axis]-box.Min[axis] < thinnest {
			f.m.box.Fail("%s is flat; give it some thickness along %c", name, 'x'+axis)
		}
	}
	return box
}

func (f fields) voxModel(gait string) game.Creature {
	const longest = 48 // voxels, at 16 to a metre
	m := f.m
	var regions []anatomy.Region
	if f.has("joints") {
		given := m.fields(f.table("joints"), jointsRecord)
		for _, joint := range jointsRecord.Names() {
			if given.has(joint) {
				regions = append(regions, anatomy.Region{Joint: joint, Box: given.corners(joint, anatomy.MaxEdge)})
			}
		}
	}
	voxels := f.voxels()
	shrinking := min(longest/float32(anatomy.Edge(voxels)), 1)
	return anatomy.Assemble(anatomy.Merge(voxels, regions), anatomy.Texel*shrinking, gait)
}

// voxels returns those of the model's file, turned to face −Z.
func (f fields) voxels() (voxels []anatomy.Voxel) {
	m, file := f.m, f.file("model", ".vox")
	m.box.Charge(voxCost + len(file)/8)
	err := schematic.Voxels(file, maxVoxels, func(at terrain.BlockPos, colour color.RGBA) {
		turned := [3]int{int(-at.X), int(at.Y), int(-at.Z)}
		voxels = append(voxels, anatomy.Voxel{At: turned, Colour: packedColour(colour)})
	})
	m.box.Charge(len(voxels))
	switch path := m.source.folder() + "/" + f.text("model"); {
	case err != nil:
		m.box.Fail("%s cannot be a model: %v", path, err)
	case len(voxels) == 0:
		m.box.Fail("%s holds no voxels", path)
	case anatomy.Edge(voxels) > anatomy.MaxEdge:
		m.box.Fail("%s is %d voxels long, and a model may be %d", path, anatomy.Edge(voxels), anatomy.MaxEdge)
	}
	return voxels
}
