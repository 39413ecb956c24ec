// Package guide is the lessons that lead a player in survival from bare hands to the glider.
//
// A lesson is done by any of its feats. The simulation reports "dig", "place", "make" (by a recipe or in a
// furnace), "find" (in a chest or a pile), "wear" and "eat" with an item's name, and behaviours report their own.
package guide

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// step returns a lesson on the way to the end.
func step(name, title, text string, feats ...string) sim.Lesson {
	return sim.Lesson{Lesson: protocol.Lesson{Name: name, Title: title, Text: text}, Feats: feats}
}

// aside returns one that a player can do without.
func aside(name, title, text string, feats ...string) sim.Lesson {
	lesson := step(name, title, text, feats...)
	lesson.Aside = true
	return lesson
}

// Lessons is in the order that they are offered. Worlds store their names.
var Lessons = []sim.Lesson{
	step("wood", "Cut wood", "Hold DIG on a tree's trunk, and walk over what falls.",
		"dig log", "dig *_log", "make planks", "make log"),
	step("workbench", "Make a workbench", "Press INVENTORY, and click the green recipes: planks, and then a workbench.",
		"make workbench"),
	step("wood_pickaxe", "Make a wood pickaxe",
		"Put the workbench down with USE. Near it, make sticks, and then a pickaxe.",
		"make wood_pickaxe"),
	step("stone_pickaxe", "Make a stone pickaxe", "Dig down to stone. Its cobblestone makes better tools.",
		"make stone_pickaxe"),
	aside("torch", "Light a torch", "Coal and a stick make torches. No enemy appears in their light.",
		"place torch", "place *_torch", "place lantern", "place lamp"),
	aside("bed", "Sleep in a bed",
		"Make one from wool and planks, and use it with USE. It skips the night, and you come back there if you die.",
		"rest"),
	step("iron", "Smelt iron",
		"Find coal and iron ore underground. Make a furnace, open it with USE, and put both in.",
		"make iron_ingot"),
	step("iron_pickaxe", "Make an iron pickaxe", "It takes three ingots, and digs gold and diamonds.",
		"make iron_pickaxe"),
	aside("sow", "Sow a field",
		"Till soil near water with a hoe, and sow grain from tall grass with USE. A bucket brings water.",
		"sow *"),
	aside("breed", "Breed animals",
		"Sheep, cows and hens follow grain, and pigs follow roots. Lead two into a pen, and feed both with USE.",
		"breed *"),
	aside("armour", "Put on armour", "Make it from copper or iron. Hold a piece, and put it on with USE.",
		"wear *_helmet", "wear *_breastplate", "wear *_leggings", "wear *_boots"),
	aside("shield", "Carry a shield", "Wear it like armour. It stops blows from the front while you hold SNEAK.",
		"wear shield"),
	aside("bow", "Shoot a bow", "Wool makes its string, and feathers its arrows. Hold USE to draw, and let go.",
		"shoot"),
	aside("pin", "Pin your home", "Press MAP, and click a place. A pin shows the way from any distance.",
		"pin"),
	aside("boat", "Sail a boat", "Make one from planks. Put it on water with USE, and use it again to board.",
		"board"),
	step("diamond", "Find a diamond",
		"Dig deep; the map shows your height. Gold ore hides some below -128, and their own ore lies below -192.",
		"find diamond", "make diamond*"),
	aside("diamond_gear", "Make diamond gear", "A guardian hits hard. Take a diamond sword, armour and golden apples.",
		"make diamond_sword", "make diamond_pickaxe", "wear diamond_*"),
	step("guardian", "Defeat a guardian",
		"One waits in each castle, temple and dungeon. Or make a guardian altar, and give it a diamond.",
		"kill guardian", "find glider", "make glider"),
	step("glide", "Glide",
		"Wear the glider, run off a height, and press JUMP twice. Look down to gain speed, and up to spend it.",
		"glide"),
	aside("star", "Forge star metal", "Guardians and the chests of landmarks hold its ingots. Nothing is better.",
		"make star_*"),
	step("horizon", "Glide to the horizon", "Climb the highest peak that you can see, and fly 5 km without landing.",
		"glide far"),
}
