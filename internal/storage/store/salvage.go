package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"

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

// Repair replaces a folder's world with its salvage, once rebuild has finished that. It returns the
// folder in which it kept the original. If it fails or is killed, the world is as it was.
func Repair(ctx context.Context, dir string, rebuild func(*Salvage) error) (original string, err error) {
	if !Exists(dir) {
		return "", errNoWorld
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	work := filepath.Join(dir, "repair"+unfinishedSuffix)
	defer func() { err = errors.Join(err, os.RemoveAll(work), lock.Close()) }()
	// SQLite writes even to read, so it is given a copy, and another is kept.
	kept, source, fresh := filepath.Join(work, "kept"), filepath.Join(work, "source"), filepath.Join(work, "fresh")
	if err := errors.Join(os.RemoveAll(work), copyDatabase(dir, kept), copyDatabase(dir, source), makeFolder(fresh)); err != nil {
		return "", err
	}
	v, err := salvage(ctx, source, fresh)
	if err != nil {
		return "", err
	}
	if err := errors.Join(rebuild(v), v.Close()); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		original = filepath.Join(dir, "damaged-"+strconv.Itoa(n))
		if _, err := os.Lstat(original); err != nil {
			break
		}
	}
	if err := moveIntoPlace(kept, original); err != nil {
		return "", err
	}
	// The old write-ahead log must never meet the new file, so the old file takes it in first.
	path := filepath.Join(dir, databaseFile)
	old := connect(path, 1, "writable_schema(1)", "synchronous(FULL)")
	_ = onSQLite(ctx, old).exec("PRAGMA wal_checkpoint(TRUNCATE)") // it may be too damaged for that
	_ = old.Close()
	for _, suffix := range []string{walSuffix, "-shm"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return original, err
		}
	}
	if err := syncFolder(dir); err != nil {
		return original, err
	}
	return original, moveIntoPlace(filepath.Join(fresh, databaseFile), path)
}

func copyDatabase(from, to string) error {
	err := makeFolder(to)
	for _, name := range []string{databaseFile, databaseFile + walSuffix} {
		if copying := copyFile(filepath.Join(from, name), filepath.Join(to, name), 0o600); !errors.Is(copying, fs.ErrNotExist) {
			err = errors.Join(err, copying)
		}
	}
	return errors.Join(err, syncFolder(to))
}

func salvage(ctx context.Context, source, fresh string) (_ *Salvage, err error) {
	// This setting makes SQLite read what it can of a file that was cut short.
	pool := connect(filepath.Join(source, databaseFile), 1, "writable_schema(1)", "query_only(1)")
	old := &view{pool: pool, session: onSQLite(ctx, pool)}
	defer func() { _ = old.Close() }()
	v := &Salvage{Kept: map[terrain.CellPos]bool{}}
	var from *database
	old.version, err = formatOf(old.session)
	if err == nil {
		from, err = loadEssentials(old)
	}
	if damage := new(Damage); errors.As(err, &damage) {
		return nil, fmt.Errorf("%s, and that cannot be made again; restore a backup", damage.What)
	} else if err != nil {
		return nil, err
	}
	if err := from.names.resolveAll(); err != nil {
		return nil, err
	}
	v.Before, err = from.Marks()
	if err != nil {
		return nil, err
	}
	err = build(ctx, fresh, func(to *session, pause func() error) error {
		return (&salvager{v, old.session, to, pause, &from.names}).run()
	})
	if err == nil {
		v.database, err = openFolder(fresh, terrain.Recipe{})
	}
	return v, err
}

type salvager struct {
	*Salvage
	from, to *session
	pause    func() error
	names    *blockNames
}

func (s *salvager) run() error {
	all := func(row) (bool, error) { return true, nil }
	for _, t := range []table{worldTable, blocksTable, accountsTable, placesTable, logTable} {
		if skipped, err := s.copyTable(t, all); err != nil {
			return err
		} else if skipped {
			s.Losses, s.Before.Gaps = append(s.Losses, "some rows of the table "+t.name), s.Before.Gaps || t == logTable
		}
	}
	if skipped, err := s.copyTable(dataTable, s.keepDatum); err != nil {
		return err
	} else if skipped {
		s.Losses = append(s.Losses, "some saved data, such as inventories and chests")
	}
	if _, err := s.copyTable(pagesTable, s.keepPage); err != nil {
		return err
	}
	if err := s.blankLostPages(); err != nil {
		return err
	}
	if s.Before.Gaps {
		if skipped, err := s.copyTable(cellsTable, s.keepCell); err != nil {
			return err
		} else if skipped {
			s.Losses = append(s.Losses, "some saved cells, which now have only the edits that are left in the log")
		}
	}
	return s.to.exec("UPDATE world SET folded = revision, gaps = ?", s.Before.Gaps)
}

func (s *salvager) keepDatum(values row) (bool, error) {
	value, _ := values[1].([]byte)
	_, sound := unseal(value)
	if !sound {
		s.Losses = append(s.Losses, fmt.Sprintf("the saved data of %.80q", values[0]))
	}
	return sound, nil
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
		s.Losses = append(s.Losses, fmt.Sprintf("the saved cell at %v, which now has only the edits that are left in the log", pos.Origin()))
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
	err := s.to.each("SELECT revision, unix_ms, batch, parts FROM log WHERE parts != (SELECT count(*) FROM pages WHERE pages.batch = log.batch)", nil, func(scan scanner) error {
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
		s.Losses, s.Before.Gaps, b.parts = append(s.Losses, what), true, min(b.parts, maxParts)
		err = errors.Join(err, s.to.exec("UPDATE log SET parts = ? WHERE batch = ?", b.parts, b.batch))
		for part := int64(0); part < b.parts && err == nil; part++ {
			err = s.to.exec("INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", b.batch, part, seal(nil))
		}
	}
	return err
}

// copyTable copies the rows that can be read and are to be kept, and reports whether it had to step
// over any. Its steps grow, so that it gets past any length of damage.
func (s *salvager) copyTable(t table, keep func(row) (bool, error)) (skipped bool, err error) {
	for next, step := int64(0), int64(1); ; {
		var failed error
		err := s.from.each("SELECT rowid, "+t.columns+" FROM "+t.name+" WHERE rowid >= ? ORDER BY rowid", row{next}, func(scan scanner) error {
			var id int64
			values, err := t.scanRow(scan, &id)
			if err != nil || id < next || id == math.MaxInt64 {
				return damaged("a row is out of order")
			}
			next, step = id+1, 1
			wanted, err := keep(values)
			if err == nil && wanted {
				err = s.to.put(t, values)
			}
			if errors.Is(err, errMisfit) {
				skipped = true
			} else if failed = err; failed == nil && id%4096 == 0 {
				failed = s.pause()
			}
			return failed
		})
		if failed != nil || !errors.As(err, new(*Damage)) && !errors.Is(err, errDisk) {
			return skipped, err
		}
		if next > math.MaxInt64/2 {
			return true, nil
		}
		skipped, next, step = true, next+step, step+step/16+1
	}
}
