package features

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"terrace.example/terrace/terrain"
)

const (
	// ledgerVersion stands for the ledger's form, and for the blocks that this package makes from one.
	ledgerVersion = 1
	// maxLedgerBytes bounds what a damaged ledger unpacks to.
	maxLedgerBytes = 1 << 30
)

var errNewer = errors.New("the world's ores, plants and structures are newer than this program; upgrade Terrace")

// Ledger is the features that a world has, and those that it had when each of its edited columns was first edited.
// It never changes. The zero Ledger is that of a world that has never had any.
type Ledger struct {
	Version int `json:"version"`
	// Features is those of every era, in order of hash.
	Features []Feature `json:"features"`
	// Eras is oldest first. The last is the present one, and has every column that the others lack.
	Eras []Era `json:"eras"`
}

// Era is a time in which a world's features stayed the same.
type Era struct {
	// Features is places in the ledger's list.
	Features []int `json:"features"`
	// Columns is the x and z of the level-0 columns that were first edited in it.
	Columns [][2]int32 `json:"columns,omitempty"`
}

func (l Ledger) featuresOf(era Era) (features []Feature) {
	for _, i := range era.Features {
		features = append(features, l.Features[i])
	}
	return features
}

// present returns the features of the land that has never been edited.
func (l Ledger) present() []Feature {
	if len(l.Eras) == 0 {
		return nil
	}
	return l.featuresOf(l.Eras[len(l.Eras)-1])
}

// Has reports whether the world's present features are just those, in any order.
func (l Ledger) Has(declared []Feature) bool {
	return slices.EqualFunc(inOrder(l.present()), inOrder(declared), func(a, b hashed) bool { return a.sum == b.sum })
}

// Next returns the ledger once the world has other features, given every column that has been edited so far.
// An era in which no column was first edited is forgotten.
func (l Ledger) Next(declared []Feature, edited []terrain.ColumnPos) Ledger {
	var lists [][]Feature
	var eras []Era
	known := map[[2]int32]bool{}
	for _, era := range l.Eras {
		if len(era.Columns) > 0 {
			lists = append(lists, l.featuresOf(era))
			eras = append(eras, Era{Columns: era.Columns})
		}
		for _, column := range era.Columns {
			known[column] = true
		}
	}
	var fresh [][2]int32
	for _, pos := range edited {
		if column := [2]int32{pos.X, pos.Z}; !known[column] {
			known[column] = true
			fresh = append(fresh, column)
		}
	}
	if len(fresh) > 0 {
		slices.SortFunc(fresh, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
		lists = append(lists, l.present())
		eras = append(eras, Era{Columns: fresh})
	}
	return newLedger(append(eras, Era{}), append(lists, declared))
}

// newLedger gives each era its list of features.
func newLedger(eras []Era, lists [][]Feature) Ledger {
	all := inOrder(slices.Concat(lists...))
	l := Ledger{Version: ledgerVersion, Eras: eras}
	for _, f := range all {
		l.Features = append(l.Features, f.Feature)
	}
	for era, list := range lists {
		for _, f := range inOrder(list) {
			i, _ := slices.BinarySearchFunc(all, f, bySum)
			eras[era].Features = append(eras[era].Features, i)
		}
	}
	return l
}

// Encode returns the ledger as deflated JSON. It returns nil if no land has any feature, as nothing need then be kept.
func (l Ledger) Encode() []byte {
	if len(l.Features) == 0 {
		return nil
	}
	// Nothing here can fail: the level is valid, and the bytes go to memory.
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_ = json.NewEncoder(w).Encode(l)
	_ = w.Close()
	return packed.Bytes()
}

// Decode reads what Encode wrote.
func Decode(data []byte) (Ledger, error) {
	var l Ledger
	if data == nil {
		return l, nil
	}
	err := json.NewDecoder(io.LimitReader(flate.NewReader(bytes.NewReader(data)), maxLedgerBytes)).Decode(&l)
	if l.Version > ledgerVersion {
		return Ledger{}, errNewer
	}
	if err := cmp.Or(err, l.check()); err != nil {
		return Ledger{}, fmt.Errorf("cannot read the world's ores, plants and structures: %w", err)
	}
	return l, nil
}

func (l Ledger) check() error {
	if len(l.Eras) == 0 {
		return errors.New("there is no era")
	}
	for _, era := range l.Eras {
		if slices.ContainsFunc(era.Features, func(i int) bool { return i < 0 || i >= len(l.Features) }) {
			return errors.New("an era has a feature that is not listed")
		}
	}
	for i := range l.Features {
		if err := l.Features[i].check(); err != nil {
			return err
		}
	}
	return nil
}
