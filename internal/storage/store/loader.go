package store

// copyBytes is how much a copy writes between syncs. It is small, as a server's commits wait behind them.
const copyBytes = 4 << 20

// loader puts rows in a table, many to a statement.
type loader struct {
	to    *executor
	table table
	pause func() error
	rows  []row
	bytes int
}

func (l *loader) add(values row) error {
	for _, value := range values {
		blob, _ := value.([]byte)
		l.bytes += len(blob) + 4
	}
	l.rows = append(l.rows, values)
	if len(l.rows) < statementRows && l.bytes < copyBytes {
		return nil
	}
	return l.flush()
}

func (l *loader) flush() error {
	err := l.to.put(l.table, l.rows...)
	l.rows = l.rows[:0]
	if err == nil && l.bytes >= copyBytes {
		l.bytes = 0
		return l.pause()
	}
	return err
}

// noPause is the pause of a copy that needs no syncs along the way.
func noPause() error { return nil }
