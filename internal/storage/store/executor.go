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

// session runs SQL, written with ? for each argument, on either engine.
type session struct {
	ctx context.Context
	on  querier
	// numbered is set for PostgreSQL, which wants $1, $2 and so on.
	numbered bool
	// explain puts the engine's errors into an operator's words.
	explain func(error) error
}

// row is a statement's arguments, or a table's values.
type row []any

// scanner reads the current row of a query.
type scanner func(into ...any) error

func (s *session) fault(err error) error {
	if err == nil {
		return nil
	}
	return s.explain(err)
}

// transact runs work in a transaction on a pool, in place of whatever the session was on.
func (s session) transact(pool *sql.DB, work func(*session) error) error {
	tx, err := pool.BeginTx(s.ctx, nil)
	if err != nil {
		return s.fault(err)
	}
	s.on = tx
	if err := work(&s); err != nil {
		_ = tx.Rollback() // the engine has often done so itself
		return err
	}
	err = s.fault(tx.Commit())
	if errors.Is(err, ErrAway) {
		return unanswered{err}
	}
	return err
}

// bind gives a statement the engine's placeholders, and its arguments their plainest types.
func (s *session) bind(query string, args row) (string, row) {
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
	if !s.numbered {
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

func (s *session) exec(query string, args ...any) error {
	query, args = s.bind(query, args)
	_, err := s.on.ExecContext(s.ctx, query, args...)
	return s.fault(err)
}

// each calls visit on every row of a query. No other statement may run in the session meanwhile.
func (s *session) each(query string, args row, visit func(scanner) error) error {
	query, args = s.bind(query, args)
	rows, err := s.on.QueryContext(s.ctx, query, args...)
	if err != nil {
		return s.fault(err)
	}
	scan := func(into ...any) error {
		err := rows.Scan(into...)
		if err != nil && rows.Err() == nil {
			return damaged("a row holds a wrong value: %.200v", err)
		}
		return s.fault(err)
	}
	for err == nil && rows.Next() {
		err = visit(scan)
	}
	if closing := rows.Close(); err == nil {
		err = s.fault(errors.Join(rows.Err(), closing))
	}
	return err
}

// one reads a query's row, and reports whether it had one.
func (s *session) one(query string, args row, into ...any) (found bool, err error) {
	err = s.each(query, args, func(scan scanner) error {
		found = true
		return scan(into...)
	})
	return found, err
}

// statementRows is how many rows share a statement: enough to hide a round trip.
const statementRows = 64

// marks returns a list of n placeholders, in brackets.
func marks(n int) string { return "(?" + strings.Repeat(",?", n-1) + ")" }

// put inserts rows, or replaces those of the same keys. No two of them may have one key.
func (s *session) put(t table, rows ...row) error {
	columns, conflict := strings.Split(t.columns, ", "), ""
	if t.keys == len(columns) {
		conflict = " ON CONFLICT DO NOTHING"
	} else if t.keys > 0 {
		var updates []string
		for _, column := range columns[t.keys:] {
			updates = append(updates, column+" = excluded."+column)
		}
		conflict = " ON CONFLICT (" + strings.Join(columns[:t.keys], ", ") + ") DO UPDATE SET " + strings.Join(updates, ", ")
	}
	for some := range slices.Chunk(rows, statementRows) {
		values := marks(len(columns)) + strings.Repeat(","+marks(len(columns)), len(some)-1)
		if err := s.exec("INSERT INTO "+t.name+" ("+t.columns+") VALUES "+values+conflict, slices.Concat(some...)...); err != nil {
			return err
		}
	}
	return nil
}
