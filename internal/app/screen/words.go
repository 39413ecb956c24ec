package screen

import (
	"fmt"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/words"
)

// Sentence returns an error as a person would write it. Joined errors get a line each.
func Sentence(err error) string {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = words.Sentence(names.Printable(line))
	}
	return strings.Join(lines, "\n")
}

// Grouped returns a count with a comma before each three digits.
func Grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", Grouped(n/1000), n%1000)
}

// Count returns a number of things whose plural ends in s, such as "1,200 blocks".
func Count(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return Grouped(n) + " " + thing + "s"
}

// Distance returns a length in metres or in whole kilometres, with its unit.
func Distance(metres int) string {
	if metres < 1000 {
		return fmt.Sprintf("%d m", metres)
	}
	return fmt.Sprintf("%.0f km", float64(metres)/1000)
}

// ViewDistance is [Distance] for a view. Views go by powers of two, so 1,024 m is called a kilometre.
func ViewDistance(metres int) string {
	if metres%1024 == 0 {
		return Distance(metres / 1024 * 1000)
	}
	return Distance(metres)
}
