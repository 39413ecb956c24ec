package history

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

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

// ParseSpan reads how far back to look: Go's units, or days.
func ParseSpan(text string) (time.Duration, error) {
	const mostDays = 100 * 365
	span, err := time.ParseDuration(strings.ToLower(text))
	if number, ok := strings.CutSuffix(strings.ToLower(text), "d"); ok {
		var days float64
		days, err = strconv.ParseFloat(number, 64)
		span = time.Duration(min(days, mostDays) * 24 * float64(time.Hour))
	}
	if err != nil || span <= 0 {
		return 0, fmt.Errorf("%.40q is not a length of time; write it like 90s, 10m, 2h or 3d", text)
	}
	return span, nil
}
