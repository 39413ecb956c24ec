package manifest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// NameRule says what [IsName] accepts.
const NameRule = "a mod's name is up to 32 of the letters a to z, digits, dots, hyphens or underscores"

var namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$`)

// IsName reports whether a mod may be called so.
func IsName(name string) bool { return namePattern.MatchString(name) }

// Mod is one of a world's.
type Mod struct {
	Name string
	Manifest
}

// Order returns the places of some mods in the order of loading: as they are given, but each after those that it
// depends on. It also returns, by place, why any cannot load.
func Order(mods []Mod) (order []int, faults []error) {
	o := ordering{mods: mods, faults: make([]error, len(mods))}
	for i := range mods {
		o.visit(i)
	}
	return o.order, o.faults
}

type ordering struct {
	mods   []Mod
	order  []int
	faults []error
	// path is the mods whose dependencies are being placed, each of which depends on the next.
	path []int
}

func (o *ordering) visit(i int) {
	if slices.Contains(o.order, i) {
		return
	}
	if start := slices.Index(o.path, i); start >= 0 {
		o.refuseCircle(o.path[start:])
		return
	}
	o.path = append(o.path, i)
	for _, d := range o.mods[i].Dependencies {
		found := slices.IndexFunc(o.mods, func(m Mod) bool { return strings.EqualFold(m.Name, d.Name) })
		switch {
		case found < 0 && d.Optional:
		case found < 0:
			o.refuse(i, fmt.Errorf("it needs the mod %s; put that beside it", d.Name))
		case o.mods[found].Version.before(d.Least):
			o.refuse(i, d.tooOld(o.mods[found].Version))
		default:
			o.visit(found)
		}
	}
	o.path = o.path[:len(o.path)-1]
	o.order = append(o.order, i)
}

func (d Dependency) tooOld(found Version) error {
	if found == "" {
		return fmt.Errorf("it needs %s %s or later, and that has no version in its %s", d.Name, d.Least, File)
	}
	return fmt.Errorf("it needs %s %s or later, and that is version %s", d.Name, d.Least, found)
}

func (o *ordering) refuse(i int, why error) { o.faults[i] = cmp.Or(o.faults[i], why) }

func (o *ordering) refuseCircle(circle []int) {
	var names []string
	for _, i := range circle {
		names = append(names, o.mods[i].Name)
	}
	chain := strings.Join(append(names, names[0]), " needs ")
	for _, i := range circle {
		o.refuse(i, fmt.Errorf("mods cannot depend on one another in a circle: %s", chain))
	}
}
