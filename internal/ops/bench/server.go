package bench

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
)

// child is this program, started again as a server on loopback.
type child struct {
	address string
	console io.Writer
	answers *bufio.Scanner
	// stop returns when it has ended.
	stop func() error
}

func startServer(ctx context.Context, world string, flags ...string) (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	args := []string{"serve", "--world", world, "--bind", "127.0.0.1", "--port", "0"}
	server := exec.CommandContext(ctx, self, append(args, flags...)...)
	in, _ := server.StdinPipe() // these fail only once it has started
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		return nil, err
	}
	c := &child{console: in, answers: bufio.NewScanner(out)}
	c.stop = func() error {
		_, _ = io.WriteString(in, "stop\n")
		_, _ = io.Copy(io.Discard, out)
		return server.Wait()
	}
	c.answers.Scan()
	port, listening := strings.CutPrefix(c.answers.Text(), "LISTENING:")
	if !listening {
		return nil, errors.Join(errors.New("the server did not start; run terraced serve to see why"), c.stop())
	}
	c.address = "127.0.0.1:" + port
	return c, nil
}
