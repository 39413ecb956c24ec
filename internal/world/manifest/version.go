package manifest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Version is up to three numbers, such as 1.2.0, or nothing.
type Version string

func parseVersion(text string) (Version, error) {
	v := Version(strings.TrimPrefix(strings.TrimSpace(text), "v"))
	if _, ok := v.numbers(); !ok {
		return "", fmt.Errorf(`%.40q is no version; write up to three numbers, as in "1.2.0"`, text)
	}
	return v, nil
}

func (v Version) numbers() (numbers [3]uint64, ok bool) {
	for i, part := range strings.SplitN(string(v), ".", len(numbers)) {
		n, err := strconv.ParseUint(part, 10, 32)
		if err != nil {
			return [3]uint64{}, false
		}
		numbers[i] = n
	}
	return numbers, true
}

// before reports whether it is older than another. No version at all counts as 0.
func (v Version) before(other Version) bool {
	ours, _ := v.numbers()
	theirs, _ := other.numbers()
	return slices.Compare(ours[:], theirs[:]) < 0
}
