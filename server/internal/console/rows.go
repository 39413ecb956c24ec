package console

import "terrace.example/terrace/protocol"

// The privileges that rows need.
const (
	anyone    = protocol.Privileges(0)
	builder   = protocol.MayBuild
	filler    = protocol.MayFill
	mover     = protocol.MayTeleport
	moderator = protocol.MayModerate
	admin     = protocol.MayAdmin
)

const (
	// networkTopic is left out of a player's help in a world that is alone.
	networkTopic = "Other worlds"
	modsTopic    = "From mods"
)

// builtIn returns the server's own commands, in the order that help lists them.
func builtIn() (t Table) {
	t.add("Talking", talkRows())
	t.add("Getting around", travelRows())
	t.add("Land", landRows())
	t.add("Blocks", blockRows())
	t.add("Moderation", moderationRows())
	t.add("Accounts", accountRows())
	t.add("The world", worldRows())
	t.add("The server", serverRows())
	t.add(networkTopic, networkRows())
	return t
}

func talkRows() []row {
	return []row{
		{"help [COMMAND]", anyone, "list the commands, or explain one", with1(word, help)},
		{"list", anyone, "name those who are online", list},
		{"msg NAME TEXT...", anyone, "tell one player something in private", with2(word, text, whisper)},
		{"reply TEXT...", anyone, "answer the last private message", with1(text, reply)},
		{"r TEXT...", anyone, "the same as reply", with1(text, reply)},
		{"say TEXT...", moderator, "tell everyone something, as the server", with1(text, say)},
	}
}

func travelRows() []row {
	return []row{
		{"spawn", anyone, "go to the spawn", goToSpawn},
		{"sethome", anyone, "make this place your home", setHome},
		{"home", anyone, "go home", goHome},
		{"tpa NAME", anyone, "ask a player to let you teleport to them", with1(word, askToVisit)},
		{"tpaccept [NAME]", anyone, "let a player who has asked teleport to you", with1(word, acceptVisit)},
		{"tpdeny [NAME]", anyone, "turn that request down", with1(word, denyVisit)},
		{"friend NAME", anyone, "see one another at any distance, once they name you too", with1(validName, befriend)},
		{"unfriend NAME", anyone, "end that", with1(validName, unfriend)},
		{"friends", anyone, "list those whom you have named", listFriends},
		{"hide", anyone, "keep your place from your friends", hide},
		{"unhide", anyone, "show it again", unhide},
		{"tp NAME X Y Z", mover, "move a player", with2(moved, position, teleport)},
		{"tp NAME NAME2", mover, "move a player to another", with2(word, word, teleportToPlayer)},
		{"tp X Y Z", mover, "go to a place", with2(sender, position, teleport)},
		{"tp NAME", mover, "go to a player", with2(sender, word, teleportToPlayer)},
		{"where NAME", mover, "give a player's position", with1(word, where)},
		{"locate KIND X Z", mover, "give the place of the nearest landmark or biome of a kind; any is any landmark",
			with2(word, column, locatePlace)},
		{"locate KIND", mover, "the same, from where you stand", with2(word, ownBlock, locatePlace)},
	}
}

func landRows() []row {
	return []row{
		{"claim X1 Z1 X2 Z2", builder, "make some land yours, at every height", with1(land, claim)},
		{"claim", builder, "claim the 21 × 21 blocks around you", claimAround},
		{"unclaim [AREA]", anyone, "give up a claim, or the one that you are in", with1(word, unclaim)},
		{"claims", anyone, "list your claims, your budget and those whom you trust", listClaims},
		{"trust NAME", anyone, "let a player build in all your claims", with1(validName, trust)},
		{"untrust NAME", anyone, "end that", with1(validName, untrust)},
		{"borders", anyone, "show the borders of the areas around you, or stop", toggleBorders},
		{"area info [AREA]", anyone, "describe an area, or the one that you are in", with1(word, describeArea)},
		{"area trust AREA NAME", anyone, "make a player a member of an area of yours",
			with2(word, validName, addMember)},
		{"area untrust AREA NAME", anyone, "end that", with2(word, validName, removeMember)},
		{"area doors AREA open|closed", anyone, "let everyone use the doors in an area of yours, or only its members",
			with2(word, openOrClosed, setDoors)},
		{"area add AREA NAME X1 Y1 Z1 X2 Y2 Z2", moderator, "give a player a named box; the areas inside it stay",
			with3(areaName, validName, box, addArea)},
		{"area remove AREA", moderator, "remove one area; those around it and inside it stay", with1(word, removeArea)},
		{"area list [NAME]", moderator, "list the areas by name, or one player's", with1(word, listAreaNames)},
		{"protect NAME X1 Y1 Z1 X2 Y2 Z2", moderator, "let only one player edit a box, whoever had it",
			with2(validName, box, protect)},
		{"unprotect X1 Y1 Z1 X2 Y2 Z2", moderator, "remove every area that touches a box", with1(box, unprotect)},
		{"areas [NAME]", moderator, "list the areas' owners and boxes, or one player's", with1(word, listAreas)},
		{"override", admin, "build in every area until you leave, or stop", toggleOverride},
	}
}

func blockRows() []row {
	return []row{
		{"getblock X Y Z", filler, "name a block", with1(blockPos, getBlock)},
		{"getstate X Y Z", filler, "name a block with its state, as setblock takes it", with1(blockPos, getState)},
		{"setblock X Y Z BLOCK", filler, "change a block", with2(blockPos, block, setBlock)},
		{"fill X1 Y1 Z1 X2 Y2 Z2 BLOCK", filler, "change a box of up to 256³ blocks", with2(box, block, fill)},
		{"replace X1 Y1 Z1 X2 Y2 Z2 OLD NEW", filler, "change one kind of block in a box to another",
			with3(box, blockPattern, blockPattern, replace)},
		{"hollow X1 Y1 Z1 X2 Y2 Z2", filler, "empty what is solid in a box, and leave its skin", with1(box, hollow)},
		{cloneUsage, filler, "put a copy of a box with its lowest corner at a place", with2(box, destination, clone)},
		{"undo", anyone, "take back your latest edit", undo},
		{"redo", anyone, "make it again", redo},
		{"wand", filler, "get the wand, which selects a box", giveWand},
		{importUsage, admin,
			"put a build's file with its lowest corner at a place; with air, its air clears blocks",
			with1(placement, importSchematic)},
		{"surface X Z", filler, "give the height of the top block", with1(column, surface)},
	}
}

func moderationRows() []row {
	return []row{
		{"kick NAME [REASON...]", moderator, "disconnect a player, who may come back", with2(word, text, kick)},
		{"mute NAME [DURATION]", moderator, "keep a player from speaking", with2(validName, optional(span), mute)},
		{"unmute NAME", moderator, "let them speak again", with1(validName, unmute)},
		{"ban NAME [REASON...]", moderator, "keep a name and its key out", with2(validName, text, ban)},
		{"tempban NAME DURATION [REASON...]", moderator, "the same, for a time", with3(validName, span, text, banFor)},
		{"banip NAME [REASON...]", moderator, "keep their last address out too, as long as their ban lasts",
			with2(validName, text, banAddress)},
		{"unban NAME", moderator, "let a name, its key and its address back in", with1(validName, unban)},
		{"bans", moderator, "name those who are banned", listBanned},
		{"banlist [NAME]", moderator, "list the bans with their authors, dates and reasons", with1(word, listBans)},
		{"seen NAME", moderator, "give a name's last visit, and the names that share its key or address",
			with1(validName, seen)},
		{"inventory NAME", moderator, "list what a player carries, online or not", with1(validName, listInventory)},
		{"audit NAME [DURATION]", moderator, "list a player's deeds, by default those of 7 days",
			with2(word, optional(span), audit)},
		{"who X Y Z", moderator, "say who has changed a block, newest first", with1(blockPos, blame)},
		{"who X1 Y1 Z1 X2 Y2 Z2 [DURATION]", moderator, "say who has changed a box, or used the chests in it",
			with2(box, optional(span), blameBox)},
		{"rollback NAME DURATION", moderator,
			"undo the edits of a player, mod:NAME, :import or :console in the last 10m, 2h or 3d",
			with2(word, span, rollBack)},
		{"unrollback NAME DURATION", moderator, "undo the rollbacks of a name that were made in that time",
			with2(word, span, undoRollback)},
	}
}

func accountRows() []row {
	return []row{
		{"privileges [NAME]", anyone, "list your privileges, or another's", with1(optional(validName), listPrivileges)},
		{"grant NAME PRIVILEGE", admin, "give one of: " + protocol.AllPrivileges.String() + ", or a mod's",
			with2(validName, word, grant)},
		{"revoke NAME PRIVILEGE", admin, "take a privilege away", with2(validName, word, revoke)},
		{"ranks", anyone, "list the ranks", listRanks},
		{"rank NAME RANK", admin, "give a player a rank, or none", with2(validName, word, setRank)},
		{"mode NAME creative|survival|default", admin, "set one player's mode, or go back to the world's",
			with2(validName, modeOrDefault, setMode)},
		{"allow NAME", moderator, "put a name on the allow list, which counts if allow_list is set",
			with1(validName, allow)},
		{"disallow NAME", moderator, "take a name off the allow list", with1(validName, disallow)},
		{"allowed", moderator, "name those on the allow list", listAllowed},
		{"resetkey NAME", admin, "let the next key that joins have a name, with its things and privileges",
			with1(validName, resetKey)},
	}
}

func worldRows() []row {
	return []row{
		{"setspawn X Y Z", admin, "move the spawn, and the border with it", with1(position, setSpawn)},
		{"setspawn", admin, "move it to where you stand", setSpawnHere},
		{"border RADIUS", admin, "keep players in a square around the spawn; 0 removes it", with1(radius, setBorder)},
		{"border", anyone, "give the border's radius", describeBorder},
		{"give NAME ITEM [COUNT]", admin, "put items in a player's inventory", with2(word, items, give)},
		{"summon KIND X Y Z", admin, "add a creature that is saved with the world, and give its id",
			with2(word, position, summon)},
		{"time HH:MM", admin, "set the time of day", with1(timeOfDay, setTime)},
		{"pause", admin, "stop the world; connections, chat and terrain go on", pause},
		{"resume", admin, "start the world again", resume},
		{"tickrate HZ", admin, "run the world slower or faster; 20 is normal", with1(tickRate, setRate)},
	}
}

func serverRows() []row {
	return []row{
		{"mods", anyone, "list the mods, and say why any has stopped", listMods},
		{"hash", admin, "give a digest of the edits, entities and inventories", hash},
		{"status", admin, "give the server's figures as JSON", status},
		{"health", admin, "fail if the world has stalled", health},
		{"reload [settings]", admin, "read the settings and the mods again, or only the settings", with1(word, reload)},
		{"backup DIR...", admin, "copy the world to a new folder, while play goes on", with1(path, backUp)},
		{"stop", admin, "tell the players, save and exit", stop},
	}
}

func networkRows() []row {
	return []row{
		{"worlds", anyone, "list the worlds of the network, with how many are in each", networked(listWorlds)},
		{"find NAME", anyone, "name the world that a player is in", networked(with1(word, findPlayer))},
		{"world WORLD...", anyone, "go to another world, with all that you carry", networked(with1(text, goToWorld))},
		{"send NAME WORLD...", moderator, "move a player to another world", networked(with2(word, text, sendToWorld))},
	}
}
