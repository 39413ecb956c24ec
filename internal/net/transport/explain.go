package transport

import (
	"errors"
	"fmt"
	"net"
	"syscall"
)

// Windows has its own numbers for the errors of sockets.
const (
	windowsBarred  = syscall.Errno(10013)
	windowsInUse   = syscall.Errno(10048)
	windowsRefused = syscall.Errno(10061)
)

func cannotListen(address string, err error) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsInUse):
		const advice = "stop whatever has it, or choose another port"
		return fmt.Errorf("the address %s %w; "+advice, address, ErrInUse)
	case errors.Is(err, windowsBarred):
		return fmt.Errorf("the address %s %w; choose a port a few hundred away", address, errBarred)
	}
	return fmt.Errorf("cannot listen on %s: %w", address, err)
}

// Explain puts the usual failures of dialling into words that say what to do.
func Explain(err error) error {
	var lookup *net.DNSError
	var other net.Error
	switch {
	case errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, windowsRefused):
		return errors.New("nothing is listening there; check that it is running, and its port")
	case errors.As(err, &lookup) && lookup.IsNotFound:
		return fmt.Errorf("no machine is called %s; check the spelling", lookup.Name)
	case lookup == nil && errors.As(err, &other) && other.Timeout():
		return errors.New("nothing answers there; check the address, and any router or firewall before it")
	}
	return err
}
