package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// querier is a pool, a connection or a transaction.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
}

// executor runs SQL, written with ? for each argument, on either engine.
type executor struct {
	ctx context.Context
	on  querier
	// postgres is set for PostgreSQL, which has other names for types, and wants $1, $2 and so on.
	postgres bool
	// explain puts the engine's errors into an operator's words.
	explain func(error) error
}

// row is a statement's arguments, or a table's values.
type row []any

// scanner reads the current row of a query.
type scanner func(into ...any) error

func (db *executor) fault(err error) error {
	if err == nil {
		return nil
	}
	return db.explain(err)
}

// transact runs work in a transaction on a pool, in place of whatever the executor was on.
func (db executor) transact(pool *sql.DB, work func(*executor) error) error {
	tx, err := pool.BeginTx(db.ctx, nil)
	if err != nil {
		return db.fault(err)
	}
	db.on = tx
	if err := work(&db); err != nil {
		_ = tx.Rollback() // the engine has often done so itself
		return err
	}
	failure := tx.Commit()
	err = db.fault(failure)
	if errors.Is(err, ErrAway) || syncFailed(failure) {
		return unanswered{err}
	}
	return err
}

// bind gives a statement the engine's placeholders, and its arguments their plainest types.
func (db *executor) bind(query string, args row) (string, row) {
	plain := make(row, len(args))
	for i, arg := range args {
		plain[i], _ = driver.DefaultParameterConverter.ConvertValue(arg)
		if flag, ok := plain[i].(bool); ok {
			plain[i] = int64(0)
			if flag {
				plain[i] = int64(1)
			}
		}
	}
	if !db.postgres {
		return query, plain
	}
	var text strings.Builder
	for i, piece := range strings.Split(query, "?") {
		if i > 0 {
			text.WriteString("$" + strconv.Itoa(i))
		}
		text.WriteString(piece)
	}
	return text.String(), plain
}

func (db *executor) exec(query string, args ...any) error {
	query, args = db.bind(query, args)
	_, err := db.on.ExecContext(db.ctx, query, args...)
	return db.fault(err)
}

// each calls visit on every row of a query. No other statement may run in the executor meanwhile.
func (db *executor) each(query string, args row, visit func(scanner) error) error {
	query, args = db.bind(query, args)
	rows, err := db.on.QueryContext(db.ctx, query, args...)
	if err != nil {
		return db.fault(err)
	}
	scan := func(into ...any) error {
		err := rows.Scan(into...)
		if err != nil && rows.Err() == nil {
			return damaged("a row holds a wrong value: %.200v", err)
		}
		return db.fault(err)
	}
	for err == nil && rows.Next() {
		err = visit(scan)
	}
	closing := rows.Close()
	if err == nil {
		err = db.fault(errors.Join(rows.Err(), closing))
	}
	return err
}

// one reads a query's row, and reports whether it had one.
func (db *executor) one(query string, args row, into ...any) (found bool, err error) {
	err = db.each(query, args, func(scan scanner) error {
		found = true
		return scan(into...)
	})
	return found, err
}

// statementRows is how many rows share a statement: enough to hide a round trip.
const statementRows = 64

// placeholders returns a list of n placeholders, in brackets.
func placeholders(n int) string { return "(?" + strings.Repeat(",?", n-1) + ")" }

// put inserts rows, or replaces those of the same keys. No two of them may have one key.
func (db *executor) put(t table, rows ...row) error {
	insert, conflict := "INSERT INTO "+t.name+" ("+t.columns+") VALUES ", t.onConflict()
	oneRow := placeholders(t.width())
	for some := range slices.Chunk(rows, statementRows) {
		values := oneRow + strings.Repeat(","+oneRow, len(some)-1)
		if err := db.exec(insert+values+conflict, slices.Concat(some...)...); err != nil {
			return err
		}
	}
	return nil
}

func (t table) width() int { return strings.Count(t.columns, ",") + 1 }

// onConflict returns the clause that makes an INSERT replace the row of the same key.
func (t table) onConflict() string {
	columns := strings.Split(t.columns, ", ")
	switch t.keys {
	case 0:
		return ""
	case len(columns):
		return " ON CONFLICT DO NOTHING"
	}
	var updates []string
	for _, column := range columns[t.keys:] {
		updates = append(updates, column+" = excluded."+column)
	}
	return " ON CONFLICT (" + strings.Join(columns[:t.keys], ", ") + ") DO UPDATE SET " + strings.Join(updates, ", ")
}

// scanRow reads a table's row as it is, after any columns that come first.
func (t table) scanRow(scan scanner, first ...any) (row, error) {
	values := make(row, t.width())
	for i := range values {
		first = append(first, &values[i])
	}
	return values, scan(first...)
}
