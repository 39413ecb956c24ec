// Package netlab builds networks for tests, out of Linux network namespaces.
//
//	lab := netlab.New(t) // skips the test where that cannot be done
//	internet := lab.Switch("198.51.100")
//	home, _ := lab.Home(internet, netlab.RandomPorts)
//	host := lab.Machine(home)
//	command := host.Command("terraced", "serve")
//
// Every machine, router and switch is a namespace that starts empty, and every cable is made inside
// one, so nothing can reach the real network. A namespace has no name: it lasts only as long as the
// test holds a pipe to it, and so is gone even if the test is killed.
package netlab

import (
	"bufio"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Lab is one test's network.
type Lab struct {
	t      testing.TB
	cables int
	homes  int
}

// usable tries everything that a lab does, in a namespace that ends with the command.
var usable = sync.OnceValue(func() error {
	const script = `nsenter --net=/proc/self/ns/net true &&
		ip link add name near type veth peer name far &&
		ip link add name switch type bridge &&
		echo 1 >/proc/sys/net/ipv4/ip_forward &&
		nft 'add table ip nat' &&
		nft 'add chain ip nat out { type nat hook postrouting priority 100; }' &&
		nft 'add rule ip nat out masquerade fully-random'`
	if out, err := exec.Command("unshare", "--net", "sh", "-c", script).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, strings.TrimSpace(string(out)))
	}
	return nil
})

// New returns an empty lab, or skips the test.
func New(t testing.TB) *Lab {
	t.Helper()
	if err := usable(); err != nil {
		t.Skipf("network namespaces cannot be made here; "+
			"that takes Linux, root (or unshare -r), iproute2 and nftables: %v", err)
	}
	return &Lab{t: t}
}

// Machine is a namespace.
type Machine struct {
	// IP is its address on the last switch that it was plugged into, and IP6 likewise.
	IP, IP6 string
	t       testing.TB
	pid     string
}

// Machine returns a new one, plugged into some switches.
func (l *Lab) Machine(switches ...*Switch) *Machine {
	l.t.Helper()
	holder := exec.Command("unshare", "--net", "sh", "-c", "echo ready; exec cat")
	hold, _ := holder.StdinPipe()
	ready, _ := holder.StdoutPipe()
	if err := holder.Start(); err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() {
		_ = hold.Close()
		_ = holder.Wait()
	})
	// Until the line comes, the process may still be in the real network.
	if _, err := bufio.NewReader(ready).ReadString('\n'); err != nil {
		l.t.Fatalf("cannot make a namespace: %v", err)
	}
	m := &Machine{t: l.t, pid: strconv.Itoa(holder.Process.Pid)}
	// Without the check for duplicates, an IPv6 address can be used at once.
	m.shell("ip link set lo up; echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad")
	for _, s := range switches {
		l.plug(m, s)
	}
	return m
}

// Command returns the command line that runs a program on the machine.
func (m *Machine) Command(program string, args ...string) []string {
	return append([]string{"nsenter", "--net=/proc/" + m.pid + "/ns/net", program}, args...)
}

// shell runs a script on the machine, and fails the test if it fails.
func (m *Machine) shell(script string) {
	m.t.Helper()
	line := m.Command("sh", "-ec", script)
	if out, err := exec.Command(line[0], line[1:]...).CombinedOutput(); err != nil {
		m.t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// Switch is a network with a /24 and a /64. Its machines are numbered as they are plugged in.
type Switch struct {
	box     *Machine
	prefix  string
	plugged int
	gateway string
}

// Switch returns a new one, given the first three parts of its addresses.
func (l *Lab) Switch(prefix string) *Switch {
	l.t.Helper()
	s := &Switch{box: l.Machine(), prefix: prefix}
	s.box.shell("ip link add name switch type bridge mcast_snooping 0; ip link set switch up")
	return s
}

// plug connects a machine to a switch, and returns the name of its interface.
func (l *Lab) plug(m *Machine, s *Switch) string {
	l.t.Helper()
	l.cables++
	s.plugged++
	cable := "cable" + strconv.Itoa(l.cables)
	m.IP = fmt.Sprintf("%s.%d", s.prefix, s.plugged)
	m.IP6 = fmt.Sprintf("fd00:%s::%d", strings.ReplaceAll(s.prefix, ".", ":"), s.plugged)
	const attach = "ip link add name %s type veth peer name %[1]s netns %s; ip link set %[1]s master switch up"
	s.box.shell(fmt.Sprintf(attach, cable, m.pid))
	script := fmt.Sprintf("ip address add %s/24 dev %s; ip address add %s/64 dev %[2]s; ip link set %[2]s up",
		m.IP, cable, m.IP6)
	if s.gateway != "" {
		script += "; ip route replace default via " + s.gateway
	}
	m.shell(script)
	return cable
}
