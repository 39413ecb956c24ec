package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"terrace.example/terrace/internal/testkit/services"
)

// The tests share one PostgreSQL server, as each takes a second to start.
var shared struct {
	url       string
	databases int
	cleanups  []func()
}

// outliving is a test whose cleanups wait until all the tests have run.
type outliving struct{ testing.TB }

func (outliving) Cleanup(clean func()) { shared.cleanups = append(shared.cleanups, clean) }

type allTests struct{ *testing.M }

func (m allTests) Run() int {
	code := m.M.Run()
	for _, clean := range slices.Backward(shared.cleanups) {
		clean()
	}
	return code
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(allTests{m}) }

// newDatabase returns the URL of an empty PostgreSQL database.
func newDatabase(t *testing.T) string {
	t.Helper()
	if shared.url == "" {
		shared.url = services.Postgres(outliving{t}).URL
	}
	shared.databases++
	query(t, shared.url, fmt.Sprint("CREATE DATABASE postgres", shared.databases))
	return fmt.Sprint(shared.url, shared.databases)
}

// OnBothEngines runs a test twice. For SQLite url returns nothing, and for PostgreSQL a new database.
func OnBothEngines(t *testing.T, test func(t *testing.T, url func() string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, func() string { return "" }) })
	t.Run("postgres", func(t *testing.T) { test(t, func() string { return newDatabase(t) }) })
}

// query returns the one column of a statement's rows.
func query(t *testing.T, url, statement string) (values []string) {
	t.Helper()
	pool, err := sql.Open("pgx", url)
	check(t, err)
	db := &executor{ctx: t.Context(), on: pool, explain: func(err error) error { return err }}
	err = db.each(statement, nil, func(scan scanner) error {
		values = append(values, "")
		return scan(&values[len(values)-1])
	})
	check(t, errors.Join(err, pool.Close()))
	return values
}
