package store

import (
	"context"
	"database/sql"
	"sync"
)

const (
	// maxPrepared bounds the statements that are kept, as some queries vary with their number of arguments.
	maxPrepared = 64
	// maxPreparedLength leaves out the queries that have long lists of arguments.
	maxPreparedLength = 256
)

// prepared is a pool that keeps its queries' statements. SQLite takes longer to parse a small one than to run it.
type prepared struct {
	*sql.DB
	mu         sync.Mutex
	statements map[string]*sql.Stmt
}

func keepingStatements(pool *sql.DB) *prepared {
	return &prepared{DB: pool, statements: map[string]*sql.Stmt{}}
}

func (p *prepared) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	p.mu.Lock()
	statement, full := p.statements[query], len(p.statements) >= maxPrepared
	p.mu.Unlock()
	if statement == nil && (full || len(query) > maxPreparedLength) {
		return p.DB.QueryContext(ctx, query, args...)
	}
	if statement == nil {
		fresh, err := p.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		statement = p.keep(query, fresh)
	}
	return statement.QueryContext(ctx, args...)
}

// keep returns the statement to use, which is another if two goroutines have prepared one at once.
func (p *prepared) keep(query string, fresh *sql.Stmt) *sql.Stmt {
	p.mu.Lock()
	defer p.mu.Unlock()
	if earlier := p.statements[query]; earlier != nil {
		_ = fresh.Close()
		return earlier
	}
	p.statements[query] = fresh
	return fresh
}
