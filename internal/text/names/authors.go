package names

import "strings"

// History gives each change an author. That is a player's account, or one of these. No player's name has a colon.
const (
	// Console is the author of what is typed at the server's own console.
	Console = ""
	// Import is the author of every import.
	Import = ":import"
	// Nature is the author of what the world does when nobody has set it going.
	Nature = ":nature"
	// ModPrefix begins the author of what a mod does, and the mod's name follows.
	ModPrefix = "mod:"
	// RollbackPrefix begins the author of a rollback, and the author whose changes it undid follows.
	RollbackPrefix = "rollback:"

	naturePrefix = Nature + ":"
)

// ByNature returns the author of what the world does because of another author, as when their water flows.
func ByNature(cause string) string {
	if cause == Nature {
		return Nature
	}
	return naturePrefix + cause
}

// Cause returns the author who is answerable for a change, and whether nature made it.
func Cause(author string) (cause string, natural bool) {
	cause, natural = strings.CutPrefix(author, naturePrefix)
	return cause, natural || author == Nature
}

// IsPlayer reports whether an author is a player's account.
func IsPlayer(author string) bool { return author != Console && !strings.Contains(author, ":") }

// Reserved reports whether a new player may not take a name, because people use it for another author.
func Reserved(name string) bool {
	account := Account(name)
	return account == "console" || account == "import" || account == "nature"
}
