package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"

	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/ops/ctl"
	"terrace.example/terrace/internal/text/files"
)

type ctlCommand struct {
	Dir     string   `arg:"" help:"The world's folder."`
	Command []string `arg:"" optional:"" passthrough:"" help:"A command. Without one, each line of input is one."`
}

func (c *ctlCommand) Run(ctx context.Context) error {
	conn, err := ctl.Dial(files.Expand(c.Dir))
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	if len(c.Command) == 0 {
		console := cli.OpenConsole(stop)
		defer console.Close()
		_, err := converse(conn, console.In, console.Out)
		return err
	}
	line := strings.Join(strings.Fields(strings.Join(c.Command, " ")), " ")
	answers, err := converse(conn, strings.NewReader(line+"\n"), os.Stdout)
	if answers == 0 {
		return errors.New("there was no answer, so the command may or may not have been done")
	}
	return err
}

// converse sends the lines of in to a console, and writes its answers to out until either end is done. It fails if
// any of them was an error, unless a person has closed the connection.
func converse(conn *net.UnixConn, in io.Reader, out io.Writer) (answers int, err error) {
	go func() {
		_, _ = io.Copy(conn, in) // if the server has gone, the answers end too
		_ = conn.CloseWrite()
	}()
	for reader := bufio.NewReader(conn); ; answers++ {
		answer, ended := reader.ReadString('\n')
		if errors.Is(ended, net.ErrClosed) {
			return answers, nil
		}
		if ended != nil {
			return answers, err
		}
		if _, err := fmt.Fprint(out, answer); err != nil {
			return answers, err
		}
		if !strings.HasPrefix(answer, "ok") {
			err = cli.ErrSaid
		}
	}
}
