// Package lan announces games and parties on the local network, and finds them, by multicast DNS
// (RFC 6762) and DNS service discovery (RFC 6763).
//
// A host calls [AnnounceGame], and a player [Discover]. [Announce] and [Browse] do the same for any
// service. Nothing is sent until one of them is called, and whatever is heard is a stranger's text.
package lan
