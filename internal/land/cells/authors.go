package cells

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
)

// The authors that are not players. No player's name has a colon, and the console's is empty.
const (
	// RollbackOf begins the author of a rollback, and the author whose edits it undid follows.
	RollbackOf = "rollback:"
	// Nature is the author of what the world does by itself, as when water flows.
	Nature = ":nature"
	// Import is the author of every import.
	Import = ":import"
)

// NameOf returns what to call an author.
func NameOf(author string) string {
	if victim, ok := strings.CutPrefix(author, RollbackOf); ok {
		return "a rollback of " + NameOf(victim)
	}
	return cmp.Or(author, ":console")
}

// AuthorNamed returns the author that a person means. "console" and "import" need their colon only if
// a player has that name.
func AuthorNamed(world store.Store, typed string) (string, error) {
	name := names.Account(typed)
	if strings.HasPrefix(name, "mod:") {
		return name, nil
	}
	account, err := world.Account(name)
	switch plain := strings.TrimPrefix(name, ":"); {
	case err != nil || account.Key != nil:
		return name, err
	case plain == "console":
		return "", nil
	case plain == "import":
		return Import, nil
	}
	return "", fmt.Errorf("nobody called %.40q has played here; give a player's name, mod:NAME, import or console",
		typed)
}

// ParseSpan reads how far back to look: Go's units, or days.
func ParseSpan(text string) (time.Duration, error) {
	const longest = 100 * 365
	span, err := time.ParseDuration(strings.ToLower(text))
	if number, ok := strings.CutSuffix(strings.ToLower(text), "d"); ok {
		var days float64
		days, err = strconv.ParseFloat(number, 64)
		span = time.Duration(min(days, longest) * 24 * float64(time.Hour))
	}
	if err != nil || span <= 0 {
		return 0, fmt.Errorf("%.40q is not a length of time; write it like 90s, 10m, 2h or 3d", text)
	}
	return span, nil
}
