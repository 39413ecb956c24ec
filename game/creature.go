package game

// Creature is what a client needs to know of one kind of entity, be that a player, an animal or a
// dropped stack. A server sends its creatures to each player who joins.
type Creature struct {
	Name string
	// HalfWidth and Height are its body's extent around the middle of its feet, in 65,536ths of a metre.
	HalfWidth, Height int32
	Model             Model
	// A Boss shows its health. A Missile is shot, and cannot be aimed at. A Vehicle is boarded.
	Boss, Missile, Vehicle bool
	// Usable is set if a right click on it may do something, whatever is in the hand.
	Usable bool
}

// Model is how a creature looks, moves and sounds. It faces −Z, with its right along +X. Its places
// are in texels from the middle of its feet.
//
// Faces, gaits, cries, joints, coats and dyes go by name, so that a later server can add to them. Each
// field lists the names that are known here, and says what a client does with any other.
type Model struct {
	// Texel is the size of a texel, Stride the distance from one footfall to the next, and Shadow the
	// radius of its shadow, all in metres.
	Texel, Stride, Shadow float32
	// Hips, Neck, Shoulder, Thigh and Rump are where the trunk, the head, the right arm, the right leg
	// and the tail turn. The left limbs mirror the right. A beast's front legs are its arms.
	Hips, Neck, Shoulder, Thigh, Rump [3]float32
	// Parts starts with the head, which has the face on its front. A model with no parts is drawn as
	// the item that its entity shows.
	Parts []Part
	// Face is "person", "beast", "glare", "grin", "hollow", "slits", "many" or "sulk". Any other is not drawn.
	Face string
	// Gait is how it moves, winds up and strikes. A biped's is "upright", "prowling" or "aiming", which carries a bow.
	// The rest are "grazing", "bounding", "pecking", "swimming", "flapping", "flitting", "scuttling", "swelling",
	// "charging", "stomping", "darting" for a missile and "floating" for a boat. Any other is a plain walk.
	Gait string
	// Cry is "voice", "bleat", "grunt", "growl", "chirp", "moo", "cluck", "plop", "song", "rasp", "clatter", "hiss",
	// "wheeze", "snort", "squeak" or "rumble". Any other is silent. A voice is heard only in pain, and the rest now
	// and then too.
	Cry string
	// Biped is set if it swings its arms to strike and to swim, and turns its head before its body.
	Biped bool
	// Glows is set if its face shines in the dark, and the rest of it can be made out there.
	Glows bool
}

// Part is one box of a [Model].
type Part struct {
	// Joint is what it moves with: "trunk", "head", "arm", "leg", "tail", or "mount" for what carries the rest. Any
	// other is the trunk. A limb is the one on the side where the part's middle is. Wings and fins are arms.
	Joint    string
	Min, Max [3]float32
	// Paired is set if the part is on the right, and has a mirror image on the left.
	Paired bool
	// Coat is "hide", "cloth", "fleece", "rock", "grain" for wood, or "glow", which gives its own light.
	// Any other is hide.
	Coat string
	// Colour is 0xRRGGBB.
	Colour uint32
	// Dye is "skin", "hair", "shirt" or "trousers" where a player's name chooses the colour, and "armour"
	// where the tier that is worn does. With any other, Colour stands.
	Dye string
	// Turn is its pitch, yaw and roll about its own middle, in degrees.
	Turn [3]float32
	// When is "armoured", "shielded", "gliding", "boating" or "unshorn" if it shows only then. With no name it always
	// shows, and with any other never.
	When string
}
