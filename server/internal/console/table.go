package console

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// command is a row of the table.
type command struct {
	// usage is the name, and a word for each word of the arguments. One in brackets may be left out, and
	// one that ends in dots stands for any number.
	usage string
	// needs is the privilege that a player must have to use it in chat.
	needs protocol.Privileges
	about string
	run   action
}

// builtIn returns the server's own commands, in the order that help lists them.
func builtIn() Table {
	const (
		anyone    = protocol.Privileges(0)
		filler    = protocol.MayFill
		mover     = protocol.MayTeleport
		moderator = protocol.MayModerate
		admin     = protocol.MayAdmin
	)
	return Table{
		{"help [COMMAND]", anyone, "list the commands, or explain one", with1(word, help)},

		{"getblock X Y Z", filler, "name a block", with1(blockPos, getBlock)},
		{"setblock X Y Z BLOCK", filler, "change a block", with2(blockPos, block, setBlock)},
		{"fill X1 Y1 Z1 X2 Y2 Z2 BLOCK", filler, "change a box of up to 256³ blocks", with2(box, block, fill)},
		{importUsage, admin,
			"put a .vox, .schem or .mts file's lowest corner at a place; with air, its air clears blocks",
			with1(placement, importSchematic)},
		{"surface X Z", filler, "give the height of the top block", with2(coordinate, coordinate, surface)},

		{"list", anyone, "name those who are online", list},
		{"tp NAME X Y Z", mover, "move a player", with2(word, position, teleport)},
		{"where NAME", mover, "give a player's position", with1(word, where)},
		{"give NAME ITEM [COUNT]", admin, "put items in a player's inventory", with2(word, items, give)},
		{"summon KIND X Y Z", admin, "add a creature that is saved with the world, and give its id",
			with2(word, position, summon)},
		{"say TEXT...", moderator, "tell everyone something, as the server", with1(text, say)},

		{"time HH:MM", admin, "set the time of day", with1(timeOfDay, setTime)},
		{"pause", admin, "stop the world; connections, chat and terrain go on", pause},
		{"resume", admin, "start the world again", resume},
		{"tickrate HZ", admin, "run the world slower or faster; 20 is normal", with1(tickRate, setRate)},
		{"hash", admin, "give a digest of the edits, entities and inventories", hash},
		{"status", admin, "give the server's health as JSON", status},
		{"backup DIR...", admin, "copy the world to a new folder, while play goes on", with1(path, backUp)},
		{"stop", admin, "tell the players, save and exit", stop},

		{"kick NAME [REASON...]", moderator, "disconnect a player, who may come back", with2(word, text, kick)},
		{"ban NAME [REASON...]", moderator, "keep a name out, whether or not it is online",
			with2(validName, text, ban)},
		{"unban NAME", moderator, "let a name back in", with1(validName, unban)},
		{"bans", moderator, "name those who are banned", listBanned},
		{"allow NAME", moderator, "put a name on the allow list, which counts if allow_list is set",
			with1(validName, allow)},
		{"disallow NAME", moderator, "take a name off the allow list", with1(validName, disallow)},
		{"allowed", moderator, "name those on the allow list", listAllowed},
		{"protect NAME X1 Y1 Z1 X2 Y2 Z2", moderator, "let only one player edit a box", with2(validName, box, protect)},
		{"unprotect X1 Y1 Z1 X2 Y2 Z2", moderator, "remove the protected areas that touch a box",
			with1(box, unprotect)},
		{"areas [NAME]", moderator, "list the protected areas, or one player's", with1(word, listAreas)},
		{"grant NAME PRIVILEGE", admin, "give one of: " + protocol.AllPrivileges.String(),
			with2(validName, privilege, grant)},
		{"revoke NAME PRIVILEGE", admin, "take a privilege away", with2(validName, privilege, revoke)},
		{"privileges [NAME]", anyone, "list your privileges, or another's", with1(optional(validName), listPrivileges)},
		{"resetkey NAME", admin, "let the next key that joins have a name, with its things and privileges",
			with1(validName, resetKey)},

		{"who X Y Z", moderator, "say who has changed a block, newest first", with1(blockPos, blame)},
		{"rollback NAME DURATION", moderator,
			"undo the edits of a player, mod:NAME, :import or :console in the last 10m, 2h or 3d",
			with2(word, span, rollBack)},
		{"unrollback NAME DURATION", moderator, "undo the rollbacks of a name that were made in that time",
			with2(word, span, undoRollback)},

		{"worlds", anyone, "list the worlds of the network, with how many are in each", networked(listWorlds)},
		{"find NAME", anyone, "name the world that a player is in", networked(with1(word, findPlayer))},
		{"world WORLD...", anyone, "go to another world, with all that you carry", networked(with1(text, goToWorld))},
		{"send NAME WORLD...", moderator, "move a player to another world", networked(with2(word, text, sendToWorld))},

		{"mods", anyone, "list the mods, and say why any has stopped", listMods},
	}
}

func (c *command) name() string {
	name, _, _ := strings.Cut(c.usage, " ")
	return name
}

// takes reports whether the usage allows so many words after the name.
func (c *command) takes(words int) bool {
	most := strings.Count(c.usage, " ")
	least := most - strings.Count(c.usage, "[")
	return words >= least && (words <= most || strings.Contains(c.usage, "..."))
}

// Table is the commands of one server. It never changes.
type Table []command

// ownPrefix before a name always means the server's own command.
const ownPrefix = "terrace:"

// olderThanMods is the commands that no mod has ever been able to replace. None may be added: a mod keeps its
// command's name when the server gains one of the same.
const olderThanMods = `help getblock setblock fill import surface list tp where give say time pause resume tickrate hash
	status backup stop kick ban unban bans allow disallow allowed protect unprotect areas grant revoke privileges
	resetkey who rollback unrollback worlds find world send mods`

// NewTable returns the server's own commands, and then those of its mods.
func NewTable(added []host.ModCommand, log *slog.Logger) Table {
	table := builtIn()
	for _, m := range added {
		if slices.Contains(strings.Fields(olderThanMods), m.Name) {
			log.Warn("a mod's command has the name of one of the server's, and is left out",
				"mod", m.ModName, "command", m.Name)
			continue
		}
		if own, unknown := table.find(m.Name); unknown == nil {
			own.usage = ownPrefix + own.usage
			log.Info("a mod's command has the name of one of the server's, which is renamed",
				"mod", m.ModName, "command", m.Name, "renamed", own.name())
		}
		table = append(table, command{m.Usage, m.Needs, m.Help, modCommand(m.Name)})
	}
	return table
}

func (t Table) find(typed string) (*command, error) {
	for i := range t {
		if strings.EqualFold(t[i].name(), typed) {
			return &t[i], nil
		}
	}
	if name, ok := strings.CutPrefix(strings.ToLower(typed), ownPrefix); ok && !strings.Contains(name, ":") {
		return builtIn().find(name)
	}
	known := make([]string, len(t))
	for i := range t {
		known[i] = t[i].name()
	}
	hint := cmp.Or(suggest.Closest(typed, known), "; type help for the list")
	return nil, fmt.Errorf("unknown command %.40q%s", typed, hint)
}

// Usages lists the commands that some privileges allow, as many as a client can be sent.
func (t Table) Usages(privileges protocol.Privileges) (usages []string) {
	for _, row := range t {
		if privileges.Has(row.needs) && len(usages) < protocol.MaxCommands {
			usages = append(usages, names.Printable(row.usage))
		}
	}
	return usages
}

func help(c *call, topic string) (string, error) {
	if topic == "" {
		return strings.Join(c.Table.Usages(c.privileges()), "; "), nil
	}
	row, err := c.Table.find(strings.TrimPrefix(topic, "/"))
	if err != nil {
		return "", err
	}
	if row.needs == 0 {
		return row.usage + ": " + row.about, nil
	}
	return fmt.Sprintf("%s: %s (a player needs the %v privilege)", row.usage, row.about, row.needs), nil
}
