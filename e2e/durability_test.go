package e2e

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var kills = flag.Int("kills", 200, "how many times the server is killed")

// Folding starts with the first edit, and a backup is among the commands, so kills land in both.
func TestConfirmedEditsSurviveHundredsOfKills(t *testing.T) {
	const volume = "ok 163840"
	dir, backups, random := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(7, 7))
	fill := func(block string) string { return "fill -20 100 -20 43 139 43 " + block }
	var confirmed, all []string
	filled, unconfirmedFill, cutBackups := "air", "", 0
	for round := 0; ; round++ {
		srv, _ := serve(t, dir, "--generator", "flat")
		all = append(all, confirmed...)
		if round == *kills {
			confirmed = all
		}
		for _, at := range confirmed {
			srv.expect("getblock "+at, "ok brick")
		}
		// Filling again counts the blocks that differ, which must be all or none.
		answer := srv.ask(fill(filled))
		unconfirmedWasSaved := answer == volume && unconfirmedFill != ""
		if answer != "ok 0" && !unconfirmedWasSaved {
			t.Fatalf("round %d: filling with %s again gave %q", round, filled, answer)
		}
		if t.Failed() || round == *kills {
			srv.expect("stop", "ok")
			srv.finish()
			break
		}
		var commands []string
		for i := range 40 {
			commands = append(commands, fmt.Sprintf("setblock %d %d %d brick", random.IntN(4000), round, 100+i))
		}
		backup := filepath.Join(backups, strconv.Itoa(round))
		unconfirmedFill = map[bool]string{true: "glass", false: "planks"}[filled != "glass"]
		fillAt := random.IntN(len(commands))
		commands[fillAt] = fill(unconfirmedFill)
		commands = slices.Insert(commands, fillAt+1, "backup "+backup)
		srv.send(strings.Join(commands, "\n"))
		var answers []string
		for range []int{random.IntN(len(commands)), fillAt, fillAt + 1}[round%3] {
			answers = append(answers, srv.line())
		}
		// This chooses the moment of the kill, and waits for nothing.
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		answers = append(answers, srv.kill()...)
		confirmed = nil
		for i, answer := range answers {
			switch words := strings.Fields(commands[i]); {
			case !strings.HasPrefix(answer, "ok"):
				t.Fatalf("%s gave %s", commands[i], answer)
			case words[0] == "setblock":
				confirmed = append(confirmed, strings.Join(words[1:4], " "))
			case words[0] == "fill":
				filled, unconfirmedFill = unconfirmedFill, ""
			}
		}
		switch _, err := os.Stat(backup); {
		case err == nil && round%8 == 0:
			run(t, "world", "check", backup)
		case err != nil && len(answers) > fillAt+1:
			t.Fatalf("round %d: a confirmed backup is missing", round)
		case err != nil && len(answers) == fillAt+1:
			cutBackups++
		}
		check(t, os.RemoveAll(backup))
	}
	t.Logf("%d backups were cut; %s", cutBackups, run(t, "world", "check", dir))
}

// calls returns a trace's system calls in the order that they ended.
func calls(trace string) (ended []string) {
	begun := map[string]string{}
	for line := range strings.Lines(trace) {
		thread, call, _ := strings.Cut(line, " ")
		if start, cut := strings.CutSuffix(call, "<unfinished ...>\n"); cut {
			begun[thread] = start
		} else {
			ended = append(ended, strings.TrimSpace(begun[thread]+call))
			delete(begun, thread)
		}
	}
	return ended
}

func TestSyncsComeBeforeConfirmations(t *testing.T) {
	if exec.Command("strace", "-o", os.DevNull, "true").Run() != nil {
		t.Skip("strace is not installed, or may not trace here")
	}
	dir, trace := t.TempDir(), filepath.Join(t.TempDir(), "trace")
	srv := start(t, "strace", "-fy", "-s", "5000", "-o", trace,
		"-e", "trace=write,pwrite64,fsync,fdatasync,renameat,renameat2,unlink,unlinkat",
		filepath.Join(bin, "terraced"), "serve", "--world", dir+"/w", "--generator", "flat",
		"--bind", "127.0.0.1", "--port", "0")
	srv.line()
	// A block's name is written with its first use, which marks that edit's own write.
	srv.expect("setblock 1 2 3 obsidian", "ok")
	srv.expect("fill 0 50 0 99 59 99 granite", "ok 100000")
	srv.expect("backup "+dir+"/b", "ok")
	srv.expect("stop", "ok")
	srv.finish()
	text, err := os.ReadFile(trace)
	check(t, err)
	all := calls(string(text))
	const ok, walSync = `^write\(1<.*"ok`, `sync\(.*/w/world.db-wal>`
	// In each chain, nothing is confirmed between its first call and its last.
	for _, chain := range [][]string{
		{`sync\(.*/w/world.db.unfinished>`, `rename.*/w/world.db"`, `sync\(.*/w>`},
		{`pwrite.*/w/world.db-wal>`, `sync\(.*/w>`},
		{`pwrite.*-wal>.*obsidian`, walSync},
		{`pwrite.*-wal>.*granite`, walSync, `pwrite.*-wal>`, walSync},
		{
			`sync\(.*\.b.unfinished/world.db`, `sync\(.*\.b.unfinished>`,
			`rename.*/b"`, `sync\(.*` + filepath.Base(dir) + `>`,
		},
		{`pwrite.*/w/world.db>`, `sync\(.*/w/world.db>`, `unlink.*/w/world.db-wal`},
	} {
		rest := all
		for i, step := range chain {
			at := slices.IndexFunc(rest, regexp.MustCompile(step).MatchString)
			if at < 0 || i > 0 && slices.ContainsFunc(rest[:at], regexp.MustCompile(ok).MatchString) {
				t.Fatalf("in %q, %s is missing or comes after a confirmation", chain, step)
			}
			rest = rest[at+1:]
		}
	}
}

func TestFullAndReadOnlyDisksRefuseEditsUntilTheyMend(t *testing.T) {
	dir := t.TempDir()
	out, err := exec.Command("unshare", "--mount", "mount", "-t", "tmpfs", "none", dir).CombinedOutput()
	if err != nil {
		t.Skipf("a small disk cannot be mounted here: %v %s", err, out)
	}
	mount := "mount -t tmpfs -o size=4m none " + dir
	disk := start(t, "unshare", "--mount", "sh", "-c", mount+" && echo ready && exec cat")
	disk.line()
	within := []string{"--mount=/proc/" + strconv.Itoa(disk.cmd.Process.Pid) + "/ns/mnt"}
	shell := func(script string) { start(t, "nsenter", append(within, "sh", "-c", script)...).finish() }
	serve := func() (*process, string) {
		command := []string{filepath.Join(bin, "terraced"), "serve", "--world", dir + "/w", "--generator", "flat"}
		p := start(t, "nsenter", slices.Concat(within, command, onLoopback)...)
		return p, p.address()
	}
	srv, address := serve()
	a := join(t, address, "a")
	srv.expect("setblock 5 0 5 lamp", "ok")
	for i, fault := range []struct{ cause, mend string }{
		{"full", "rm " + dir + "/junk"},
		{"read-only", "mount -o remount,rw " + dir},
	} {
		if fault.cause == "full" {
			shell("cat /dev/zero >" + dir + "/junk; true")
		} else { // a disk cannot be made read-only while a file is open for writing
			srv.expect("stop", "ok")
			srv.finish()
			shell("mount -o remount,ro " + dir)
			srv, address = serve()
			a = join(t, address, "a")
		}
		place := fmt.Sprintf(`"cmd":"place","at":[2,%d,0],"block":"brick"`, i)
		if e := a.do(place); e.Type != "rejected" || !strings.Contains(e.Reason, fault.cause) {
			t.Errorf("on a %s disk an edit gave %+v", fault.cause, e)
		}
		a.awaitBlock(fmt.Sprintf("2,%d,0", i), "air")
		srv.expect("getblock 5 0 5", "ok lamp")
		shell(fault.mend)
		if a.do(`"cmd":"move"`).Type != "done" || a.do(place).Type != "done" {
			t.Errorf("saving did not resume:\n%s", srv.logged())
		}
	}
	srv.kill()
	shell(filepath.Join(bin, "terraced") + " world check " + dir + "/w")
}

func TestSecondProcessAndBusyPortChangeNothing(t *testing.T) {
	dir := t.TempDir()
	srv, address := serve(t, dir+"/a")
	second := start(t, "terraced", "serve", "--world", dir+"/a", "--bind", "127.0.0.1", "--port", "0")
	second.fails(fmt.Sprintf("process %d has it open", srv.cmd.Process.Pid))
	port := strings.Split(address, ":")[1]
	start(t, "terraced", "serve", "--world", dir+"/b", "--bind", "127.0.0.1", "--port", port).fails("is in use")
	run(t, "world", "backup", dir+"/a", dir+"/c")
	key, err := os.Stat(dir + "/c/server.key")
	if _, missing := os.Stat(dir + "/b"); err != nil || key.Mode() != 0o600 || missing == nil {
		t.Errorf("the backup's key is %v, %v; the refused world: %v", key, err, missing)
	}
}

func TestTerminalConsoleHasHistory(t *testing.T) {
	python(t)
	srv := start(t, "python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
		filepath.Join(bin, "terraced"), "serve", "--test-mode", "--port", "0")
	await := func(text string) {
		for !strings.Contains(srv.line(), text) {
			continue
		}
	}
	await("LISTENING:")
	for _, keys := range [][2]string{
		{"getblock 0 1 -28\r", "ok gold_ore"},
		{"\x1b[A\r", "ok gold_ore"},
		{"\x03", "saved and stopped"},
	} {
		_, err := io.WriteString(srv.in, keys[0])
		check(t, err)
		await(keys[1])
	}
}
