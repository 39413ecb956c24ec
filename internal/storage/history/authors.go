package history

import (
	"cmp"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
)

// NameOf returns what to call an author. What nature did because of someone is told as theirs.
func NameOf(author string) string {
	author, _ = names.Cause(author)
	if victim, ok := strings.CutPrefix(author, names.RollbackPrefix); ok {
		return "a rollback of " + NameOf(victim)
	}
	return cmp.Or(author, ":console")
}

// AuthorNamed returns the author that a person means. "console" and "import" need a colon in front only
// where a player took that name before it was reserved.
func AuthorNamed(world store.Store, typed string) (string, error) {
	name := names.Account(typed)
	if strings.HasPrefix(name, names.ModPrefix) {
		return name, nil
	}
	account, err := world.Account(name)
	switch plain := strings.TrimPrefix(name, ":"); {
	case err != nil || account.Key != nil:
		return name, err
	case plain == "console":
		return names.Console, nil
	case plain == "import":
		return names.Import, nil
	}
	return "", fmt.Errorf("nobody called %.40q has played here; "+
		"give a player's name, mod:NAME, import or console", typed)
}
