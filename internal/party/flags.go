package party

import "cmp"

// Flags is the command line that "terrace party" and "terraced party" share.
type Flags struct {
	Party    string   `arg:"" name:"party" help:"The party's name. Everyone gives the same."`
	Peer     []string `placeholder:"ADDR" help:"Another peer, as HOST or HOST:PORT. It may be repeated."`
	Relay    string   `placeholder:"ADDR" help:"Look for the others through a relay."`
	LAN      bool     `name:"lan" help:"Look on the local network, by mDNS. That is the default without --peer and --relay."`
	Bind     string   `placeholder:"ADDR" help:"Address to listen on. The default is all of them."`
	Port     *int     `placeholder:"N" help:"Port, for TCP and UDP: 7880 by default, or a free one if that is taken; 0 picks a free one."`
	World    string   `placeholder:"DIR" help:"Where you keep the world if you host. The default is among your own files."`
	Expect   int      `placeholder:"N" help:"Choose a host only once this many peers are there, you included."`
	NewWorld bool     `help:"Do not wait for the peer that holds the party's world."`
}

// Config returns what the flags ask for, with a folder in dir unless they name one.
func (f Flags) Config(dir string) Config {
	return Config{
		Name: f.Party, World: cmp.Or(f.World, Folder(dir, f.Party)), LAN: f.LAN || len(f.Peer) == 0 && f.Relay == "",
		Peers: f.Peer, Relay: f.Relay, Bind: f.Bind, Port: f.Port, Expect: f.Expect, NewWorld: f.NewWorld,
	}
}
