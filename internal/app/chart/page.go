package chart

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/view/page"
)

const (
	// pageBytes takes 2 million characters. The least that a browser gives a site is 2.6 million.
	pageBytes = 1_500_000
	// indexEntry lists the charts, with the one that was written last first.
	indexEntry = "maps"
)

// InPage returns a shelf in a browser's storage. It saves often, as a tab closes without warning.
func InPage(tab page.Page) *Shelf {
	return &Shelf{store: pageStore{tab}, chartBytes: pageBytes, allBytes: pageBytes, saveEvery: 10 * time.Second}
}

// pageStore has an entry for each part, in base64.
type pageStore struct{ tab page.Page }

func entryOf(name string, part int) string { return indexEntry + "/" + name + "/" + strconv.Itoa(part) }

func (s pageStore) read(name string, part int) ([]byte, error) {
	text := s.tab.Load(entryOf(name, part))
	if text == "" {
		return nil, nil
	}
	data, _ := base64.StdEncoding.AppendDecode([]byte{}, []byte(text)) // the part's own check finds any damage
	return data, nil
}

func (s pageStore) write(name string, part int, data []byte) error {
	if index := strings.TrimSpace(name + " " + s.indexWithout(name)); index != s.tab.Load(indexEntry) {
		if err := s.tab.Save(indexEntry, index); err != nil {
			return err
		}
	}
	return s.tab.Save(entryOf(name, part), base64.StdEncoding.EncodeToString(data))
}

func (s pageStore) indexWithout(name string) string {
	index := strings.Fields(s.tab.Load(indexEntry))
	return strings.Join(slices.DeleteFunc(index, func(other string) bool { return other == name }), " ")
}

func (s pageStore) list() (charts []stored) {
	for name := range strings.FieldsSeq(s.tab.Load(indexEntry)) {
		c := stored{name: name}
		for part := range parts {
			c.size += base64.StdEncoding.DecodedLen(len(s.tab.Load(entryOf(name, part))))
		}
		charts = append(charts, c)
	}
	return charts
}

// remove leaves a failure for the write that follows to report.
func (s pageStore) remove(name string) {
	for part := range parts {
		_ = s.tab.Save(entryOf(name, part), "")
	}
	_ = s.tab.Save(indexEntry, s.indexWithout(name))
}
