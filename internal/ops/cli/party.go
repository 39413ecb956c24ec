package cli

import (
	"fmt"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/net/party"
	"terrace.example/terrace/internal/text/files"
)

// Party is the flags of a command that meets one.
type Party struct {
	Party string   `arg:"" name:"party" help:"The party's name, which all of you give."`
	Peer  []string `placeholder:"ADDR" help:"Another peer's address. Give it once for each."`
	Relay string   `placeholder:"ADDR" help:"A relay to meet through."`

	LAN bool `name:"lan" help:"Look on the local network, by mDNS. That is the default without --peer and --relay."`

	Bind string `placeholder:"ADDR" help:"Address to listen on. The default is all of them."`

	Port *int `placeholder:"N" help:"TCP and UDP port: 7880 by default, or any if that is taken; 0 picks any."`

	World string `placeholder:"DIR" help:"Where you keep the world if you host. The default is among your own files."`

	Expect int  `placeholder:"N" help:"Choose a host only once this many peers are there, you included."`
	Afresh bool `name:"new-world" help:"Do not wait for the peer that holds the party's world."`
	NewWorld
}

// Plan returns what the flags ask for.
func (f Party) Plan() launch.Party {
	return launch.Party{Makes: f.Makes(), Listening: PrintListening, Met: printHost, Config: party.Config{
		Name: f.Party, World: files.Expand(f.World), LAN: f.LAN || len(f.Peer) == 0 && f.Relay == "",
		Peers: f.Peer, Relay: f.Relay, Bind: f.Bind, Port: f.Port, Expect: f.Expect, NewWorld: f.Afresh,
	}}
}

// PrintListening writes the line that scripts wait for.
func PrintListening(port int) { fmt.Printf("LISTENING:%d\n", port) }

func printHost(name string, here bool) {
	if here {
		fmt.Println("hosting: " + name)
	} else {
		fmt.Println("joined: " + name)
	}
}
