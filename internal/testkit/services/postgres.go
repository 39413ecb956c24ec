package services

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// newFolder returns one that any user may write, with some files in it.
func newFolder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "terrace-postgres-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	err = os.Chmod(dir, 0o777)
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// unprivileged returns a command for a program that refuses to run as root.
func unprivileged(dir string, line ...string) *exec.Cmd {
	if os.Geteuid() == 0 {
		line = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, line...)
	}
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C")
	return cmd
}

func postgresURL(address string) string {
	return "postgres://terrace:" + Password + "@" + address + "/postgres"
}

// newPostgres returns a server that has not started, whose data one of PostgreSQL's programs has made.
func newPostgres(t testing.TB, program string, args ...string) *Service {
	t.Helper()
	bin, port := filepath.Dir(find(t, "initdb", "/usr/lib/postgresql/*/bin/initdb")), FreePort()
	dir := newFolder(t, map[string]string{"password": Password})
	maker := unprivileged(dir, append([]string{filepath.Join(bin, program), "-D", "data", "--no-sync"}, args...)...)
	if out, err := maker.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	line := []string{filepath.Join(bin, "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""}
	return &Service{
		URL: postgresURL("127.0.0.1:" + port), Address: "127.0.0.1:" + port,
		t: t, ready: "ready to accept", quit: syscall.SIGQUIT,
		command: func() *exec.Cmd { return unprivileged(dir, line...) },
	}
}

// Postgres starts an empty database.
func Postgres(t testing.TB) *Service {
	t.Helper()
	return start(newPostgres(t, "initdb",
		"--username=terrace", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8"))
}

// Replica starts a read-only server that has all that a database has now. Unless it follows, it gets no more.
// The statement "SELECT pg_promote()" makes it a primary.
func Replica(t testing.TB, of *Service, follows bool) *Service {
	t.Helper()
	source := of.URL
	if !follows {
		link := NewLink(t, of)
		defer link.Close()
		source = link.URL
	}
	return start(newPostgres(t, "pg_basebackup", "--dbname", source, "--checkpoint=fast", "--write-recovery-conf"))
}

// PgBouncer starts a pooler in front of a database, in a mode such as "session".
func PgBouncer(t testing.TB, db *Service, mode string) *Service {
	t.Helper()
	path, port := find(t, "pgbouncer", "/usr/sbin/pgbouncer"), FreePort()
	_, theirs, _ := strings.Cut(db.Address, ":")
	const settings = `[databases]
* = host=127.0.0.1 port=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = %s
`
	dir := newFolder(t, map[string]string{
		"pgbouncer.ini": fmt.Sprintf(settings, theirs, port, mode),
		"users":         fmt.Sprintf("%q %q\n", "terrace", Password),
	})
	return start(&Service{
		URL: postgresURL("127.0.0.1:" + port), Address: "127.0.0.1:" + port,
		t: t, ready: "process up", quit: syscall.SIGKILL,
		command: func() *exec.Cmd { return unprivileged(dir, path, "pgbouncer.ini") },
	})
}
