// Package lan announces games and parties on the local network, and finds them, by multicast DNS
// (RFC 6762) and DNS service discovery (RFC 6763).
//
// A host calls [AnnounceGame], and a player [Discover]. [Announce] and [Browse] do the same for any
// service. Nothing is sent until one of them is called, and whatever is heard is a stranger's text.
//
// # Why not hashicorp/mdns
//
// Messages are packed and parsed by golang.org/x/net/dns/dnsmessage; only the exchange is written here.
// As of v1.0.7, github.com/hashicorp/mdns lacks these things, which a game needs:
//
//   - Its server answers a query from any address, with no limit on the rate, and its Zone is not told
//     who asks. On a host with a public address, strangers could aim those answers at a third party.
//     This package answers only the networks that the machine is on.
//   - Its client gives the addresses that a response names, and not the one that it came from, so a
//     neighbour could send a player or a party to any machine. [Entry] has the sender's address.
//   - Its server speaks only when asked, and its client asks once and reports an entry once. So a game
//     that opens or closes during a search is missed, and a party searches for as long as it runs.
//   - A server or a query uses one interface, which is fixed at its start. A laptop may be on two
//     networks, or join one later.
//
// Its sockets are private, so only the last could be mended from outside, by running one for each interface.
package lan
