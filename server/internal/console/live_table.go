package console

import (
	"sync/atomic"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// LiveTable is the [Table] that is in force, which a reload replaces. Any goroutine may use it, once it has been set.
type LiveTable struct{ table atomic.Pointer[Table] }

// Set puts a table in force.
func (l *LiveTable) Set(t Table) { l.table.Store(&t) }

func (l *LiveTable) now() Table { return *l.table.Load() }

// Usages is [Table.Usages].
func (l *LiveTable) Usages(privileges protocol.Privileges, added mods.PrivilegeList) []string {
	return l.now().granted(privileges, added).Usages(privileges)
}

// Cost is [Table.Cost].
func (l *LiveTable) Cost(line string) int { return l.now().Cost(line) }

func (l *LiveTable) find(typed string) (Table, error) { return l.now().find(typed) }

func (l *LiveTable) allowed(privileges protocol.Privileges, added mods.PrivilegeList) Table {
	return l.now().granted(privileges, added).allowed(privileges)
}
