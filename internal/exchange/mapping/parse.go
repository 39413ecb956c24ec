package mapping

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/terrain"
)

var (
	// A comment starts at any # that does not start a colour.
	tableLine = regexp.MustCompile(`^([^=#]*)(?:(=)[\s\pZ]*(["']?#[0-9a-f]{6}\b["']?|[^#]*)[\s\pZ]*)?(?:#.*)?$`)
	heading   = regexp.MustCompile(`^\[([a-z0-9_.-]+)\]$`)
	tableName = regexp.MustCompile(`^([a-z0-9_.*-]+:)?[a-z0-9_./*-]+$`)
	unquote   = strings.NewReplacer(`"`, " ", "'", " ", "“", " ", "”", " ", "‘", " ", "’", " ")
)

// parser reads one file into a layer.
type parser struct {
	layer
	named Lookup
	// space is the namespace of the names that have none.
	space string
}

// parse reads lines of "NAME… = BLOCK". A line "[SPACE]" sets the namespace for the lines after it.
func parse(file, text string, named Lookup) (*layer, error) {
	p := parser{layer{blocks: map[string]terrain.Block{}}, named, "minecraft"}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		if err := p.addLine(strings.ToLower(line)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}
	return &p.layer, nil
}

func (p *parser) addLine(line string) error {
	left, hasEquals, right := line, false, ""
	if parts := tableLine.FindStringSubmatch(line); parts != nil {
		left, hasEquals, right = parts[1], parts[2] != "", parts[3]
	}
	names := strings.Fields(strings.ReplaceAll(unquote.Replace(left), ",", " "))
	if match := heading.FindStringSubmatch(strings.Join(names, "")); match != nil && !hasEquals {
		p.space = match[1]
		return nil
	}
	switch {
	case len(names) == 0 && !hasEquals:
		return nil
	case len(names) == 0 || !hasEquals:
		const form = "write NAME = BLOCK, such as minecraft:anvil = iron_block"
		return fmt.Errorf("cannot read %.60q; %s", strings.TrimSpace(line), form)
	}
	block, err := p.target(strings.TrimSpace(unquote.Replace(right)))
	if err != nil {
		return err
	}
	for _, name := range names {
		if !tableName.MatchString(name) {
			return fmt.Errorf("%.60q is not a name; write it as in unmapped, without properties", name)
		}
		if !strings.Contains(name, ":") {
			name = p.space + ":" + name
		}
		switch before, known := p.blocks[name]; {
		case known && before != block:
			return fmt.Errorf("%s is %v on an earlier line; remove one of the two", name, before)
		case strings.Contains(name, "*"):
			p.patterns = append(p.patterns, name)
		}
		p.blocks[name] = block
	}
	return nil
}

// target returns the block that a name or a colour stands for.
func (p *parser) target(word string) (terrain.Block, error) {
	if rgb, err := strconv.ParseUint(strings.TrimPrefix(word, "#"), 16, 24); err == nil && word[0] == '#' {
		return terrain.NearestPaint(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}), nil
	}
	if word == "" {
		return terrain.Air, errors.New("nothing follows the =; write a block, or a colour such as #c04030")
	}
	block, ok := p.named(word)
	if !ok {
		return block, fmt.Errorf("unknown block %.40q%s", word, suggest.Closest(word, terrain.BlockNames()))
	}
	return block, nil
}
