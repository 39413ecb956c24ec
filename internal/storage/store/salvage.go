package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

// Salvage is a new world with all that could be read of a damaged one. It has the log, but its cells
// are still to be made from that: it has none at the coarse levels, and none at all if the log is whole.
type Salvage struct {
	*database
	// Before is the damaged world's marks, with Gaps set if any of its log is lost now.
	Before Marks
	// Kept is the level-0 cells that it has.
	Kept map[terrain.CellPos]bool
	// Losses names what could not be read, and cannot be made again.
	Losses []string
}

// Replay passes the whole log to visit, a page at a time, oldest first.
func (v *Salvage) Replay(visit func([]Record) error) error {
	return v.forward(0, func(b logged, part int64) error {
		records, err := v.records(b, part)
		if err != nil {
			return err
		}
		return visit(records)
	})
}

// salvage makes a world in the folder fresh, from the damaged one in the folder source.
func salvage(ctx context.Context, source, fresh string) (*Salvage, error) {
	// writable_schema makes SQLite read what it can of a file that was cut short.
	pool := connect(filepath.Join(source, databaseFile), 1, "writable_schema(1)", "query_only(1)")
	defer func() { _ = pool.Close() }()
	s := &salvager{Salvage: &Salvage{Kept: map[terrain.CellPos]bool{}}, skipped: map[string]bool{}}
	old, err := s.inNewestFormat(ctx, &view{pool: pool, db: onSQLite(ctx, pool)})
	var from *database
	if err == nil {
		defer func() { _ = old.Close() }()
		from, err = loadEssentials(old)
	}
	if damage, ok := errors.AsType[*Damage](err); ok {
		return nil, fmt.Errorf("%s, and that cannot be made again; restore a backup", damage.What)
	}
	if err != nil {
		return nil, err
	}
	if err := from.names.resolveAll(); err != nil {
		return nil, err
	}
	s.Before, err = from.Marks()
	if err != nil {
		return nil, err
	}
	if _, err := from.Features(); err != nil {
		s.Before.Gaps = true // the log's edits were made on other land than there will be
	}
	s.from, s.names = old.db, &from.names
	err = build(ctx, fresh, func(to *executor, pause func() error) error {
		s.to, s.pause = to, pause
		return s.run(from.info.Base)
	})
	if err != nil {
		return nil, err
	}
	s.database, err = openFolder(ctx, fresh, terrain.Recipe{})
	return s.Salvage, err
}

// salvager copies what can be read from one database to another.
type salvager struct {
	*Salvage
	from, to *executor
	pause    func() error
	names    *blockNames
	// skipped is the names of the tables in which rows had to be stepped over.
	skipped map[string]bool
}

func keepAll(row) (bool, error) { return true, nil }

// inNewestFormat returns a damaged file as it is, unless it is in an older format. It then returns a
// temporary copy of the rows that can be read, upgraded.
func (s *salvager) inNewestFormat(ctx context.Context, file *view) (*view, error) {
	format, err := formatOf(file.db)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(format); err != nil {
		return nil, err
	}
	file.formats = formats{format, format}
	if format == newestFormat() {
		return file, nil
	}
	return temporary(ctx, func(to *executor) error {
		s.from, s.to, s.pause = file.db, to, noPause
		tables, err := makeEmptyTables(to, file.formats)
		if err != nil {
			return err
		}
		for _, t := range tables {
			if t.name == historyTable.name {
				continue // it is made again from the pages
			}
			if err := s.copyTable(t, keepAll); err != nil {
				return err
			}
		}
		return migrateFile(to, file.formats, newestFormat())
	})
}

func (s *salvager) run(base *Base) error {
	if err := migrateFile(s.to, formats{}, newestFormat()); err != nil {
		return err
	}
	for _, t := range []table{worldTable, blocksTable, accountsTable, placesTable, logTable} {
		if err := s.copyTable(t, keepAll); err != nil {
			return err
		}
		s.noteLoss(t, "some rows of the table "+t.name)
	}
	if s.skipped[logTable.name] {
		s.Before.Gaps = true
	}
	if base != nil {
		if err := s.salvageBase(*base); err != nil {
			return err
		}
	}
	if err := s.copyTable(dataTable, s.keepDatum); err != nil {
		return err
	}
	s.noteLoss(dataTable, "some saved data, such as inventories and chests")
	if err := s.copyTable(pagesTable, s.keepPage); err != nil {
		return err
	}
	if err := s.blankLostPages(); err != nil {
		return err
	}
	if s.Before.Gaps {
		if err := s.copyTable(cellsTable, s.keepCell); err != nil {
			return err
		}
		s.noteLoss(cellsTable, "some saved cells, which now have only the edits that are left in the log")
	}
	return s.to.exec("UPDATE world SET folded = revision, gaps = ?", s.Before.Gaps)
}

// noteLoss adds a loss if any of a table's rows were stepped over.
func (s *salvager) noteLoss(t table, what string) {
	if s.skipped[t.name] {
		s.Losses = append(s.Losses, what)
	}
}

func (s *salvager) keepDatum(values row) (bool, error) {
	value, _ := values[1].([]byte)
	_, sound := unseal(value)
	if sound {
		return true, nil
	}
	key, _ := values[0].([]byte)
	loss := fmt.Sprintf("the saved data of %.80q", key)
	if string(key) == featuresKey {
		loss = "the mods' ores, plants and structures, wherever the land has been edited"
	}
	s.Losses = append(s.Losses, loss)
	if !contents.IsChestKey(string(key)) {
		return false, nil
	}
	// With no row, a landmark's chest would be full again.
	values[1] = seal(slices.Clone(contents.EmptiedChest))
	return true, nil
}

func (s *salvager) keepPage(values row) (bool, error) {
	batch, _ := values[0].(int64)
	part, _ := values[1].(int64)
	blob, _ := values[2].([]byte)
	records, sound := s.names.decodePage(blob, stamp{})
	return sound, indexPage(s.to, batch, part, cellsOf(records))
}

func (s *salvager) keepCell(values row) (bool, error) {
	var key [6]int64
	for i := range key {
		key[i], _ = values[i].(int64)
	}
	pos := terrain.CellPos{X: int32(key[3]), Y: int32(key[5]), Z: int32(key[4])}
	if key[0] != 0 || !pos.InWorld() || RegionOf(pos.Column()) != (Region{X: int32(key[1]), Z: int32(key[2])}) {
		return false, nil
	}
	if patch, _ := values[6].([]byte); !s.names.soundPatch(patch) {
		const loss = "the saved cell at %v, which now has only the edits that are left in the log"
		s.Losses = append(s.Losses, fmt.Sprintf(loss, pos.Origin()))
		return false, nil
	}
	s.Kept[pos] = true
	return true, nil
}

// maxParts is far more pages than any batch has. A larger count is itself damage.
const maxParts = 1 << 20

// blankLostPages gives the log an empty page for each one that is gone.
func (s *salvager) blankLostPages() error {
	var short []logged
	const query = `SELECT revision, unix_ms, batch, parts FROM log
		WHERE parts != (SELECT count(*) FROM pages WHERE pages.batch = log.batch)`
	err := s.to.each(query, nil, func(scan scanner) error {
		var b logged
		err := scan(&b.revision, &b.millis, &b.batch, &b.parts)
		short = append(short, b)
		return err
	})
	for _, b := range short {
		what := "the history of edits at " + b.String() + ", for blame and rollback"
		if b.revision > s.Before.Folded {
			what = "edits at " + b.String()
		}
		s.Losses = append(s.Losses, what)
		s.Before.Gaps = true
		b.parts = min(b.parts, maxParts)
		err = errors.Join(err, s.to.exec("UPDATE log SET parts = ? WHERE batch = ?", b.parts, b.batch))
		for part := int64(0); part < b.parts && err == nil; part++ {
			err = s.to.exec("INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", b.batch, part, seal(nil))
		}
	}
	return err
}

// copyTable copies the rows that can be read and are to be kept. At damage it skips ahead, by strides
// that grow, so that it gets past any length of it.
func (s *salvager) copyTable(t table, keep func(row) (bool, error)) error {
	query := "SELECT rowid, " + t.columns + " FROM " + t.name + " WHERE rowid >= ? ORDER BY rowid"
	next, stride := int64(0), int64(1)
	for {
		var writing error // a fault in the new database, which no skipping would get past
		err := s.from.each(query, row{next}, func(scan scanner) error {
			var id int64
			values, err := t.scanRow(scan, &id)
			if err != nil || id < next || id == math.MaxInt64 {
				return damaged("a row is out of order")
			}
			next, stride = id+1, 1
			writing = s.copyRow(t, values, keep)
			if writing == nil && id%rowsPerPause == 0 {
				writing = s.pause()
			}
			return writing
		})
		unreadable := errors.As(err, new(*Damage)) || errors.Is(err, errDisk)
		if writing != nil || !unreadable {
			return err
		}
		s.skipped[t.name] = true
		if next > math.MaxInt64/2 {
			return nil
		}
		next += stride
		stride += stride/16 + 1
	}
}

// rowsPerPause keeps each sync of a salvage short.
const rowsPerPause = 4096

func (s *salvager) copyRow(t table, values row, keep func(row) (bool, error)) error {
	wanted, err := keep(values)
	if err == nil && wanted {
		err = s.to.put(t, values)
	}
	if errors.Is(err, errMisfit) {
		s.skipped[t.name] = true
		return nil
	}
	return err
}
