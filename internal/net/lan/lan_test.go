package lan

import (
	"net/netip"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"terrace.example/terrace/internal/text/names"
)

// Nothing here touches a socket: the tests in e2e do, inside namespaces.
func FuzzAnswer(f *testing.F) {
	service := Service{
		Kind: KindGame, Title: "a.b", Address: netip.MustParseAddrPort("0.0.0.0:9"),
		Text: func() []string { return []string{"name=\x1b[2Jx", "players=-1"} },
	}
	records := service.records("id", []netip.Prefix{netip.MustParsePrefix("192.0.2.1/24")}, 120, true)
	answer := respond([]dnsmessage.Question{KindGame.question()}, records)
	packet, err := answer.Pack()
	from := netip.MustParseAddr("192.0.2.7")
	if err != nil || len(entries(answer, KindGame, from)) != 1 {
		f.Fatalf("an announcement is not heard: %v", err)
	}
	f.Add(packet)
	f.Fuzz(func(t *testing.T, packet []byte) {
		var message dnsmessage.Message
		if message.Unpack(packet) != nil {
			return
		}
		respond(message.Questions, records)
		heard := catalogue{}
		for _, entry := range entries(message, KindGame, from) {
			heard.note(entry)
		}
		for _, game := range heard.games() {
			if game.Name != names.Printable(game.Name) || !strings.HasPrefix(game.Address, "192.0.2.7:") {
				t.Fatalf("it heard %+v", game)
			}
		}
	})
}
