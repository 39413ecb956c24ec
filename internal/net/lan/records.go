package lan

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
)

const (
	// lifetime is how long others may remember a record, in seconds; oneShotLifetime is for those
	// that ask once and hear no goodbye.
	lifetime, oneShotLifetime = 120, 10
	// topBit of a class says that a record is the only one of its name, or that a question wants
	// its answer by unicast.
	topBit = 1 << 15
	// maxLabel and maxText are the bytes in a part of a name, and in a string of a TXT record.
	maxLabel, maxText = 63, 255

	directory = "_services._dns-sd._udp.local."
)

func cut(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

// records describes a service: the pointer to it, and then its port, its text and its addresses.
func (s Service) records(id string, prefixes []netip.Prefix, ttl uint32, unique bool) []dnsmessage.Resource {
	kind, machine := s.Kind.name(), dnsmessage.MustNewName("terrace-"+id+".local.")
	// The random id makes the name unique, so there is no need to probe for a clash.
	label := cut(strings.ReplaceAll(s.Title, ".", " "), maxLabel-len(id)-len(" ()")) + " (" + id + ")"
	instance := dnsmessage.MustNewName(label + "." + kind.String())
	var text []string
	for _, pair := range s.Text() {
		text = append(text, cut(pair, maxText))
	}
	var all []dnsmessage.Resource
	add := func(name dnsmessage.Name, t dnsmessage.Type, body dnsmessage.ResourceBody) {
		header := dnsmessage.ResourceHeader{Name: name, Type: t, Class: dnsmessage.ClassINET, TTL: ttl}
		if unique && t != dnsmessage.TypePTR {
			header.Class |= topBit
		}
		all = append(all, dnsmessage.Resource{Header: header, Body: body})
	}
	add(kind, dnsmessage.TypePTR, &dnsmessage.PTRResource{PTR: instance})
	add(instance, dnsmessage.TypeSRV, &dnsmessage.SRVResource{Port: s.Address.Port(), Target: machine})
	add(instance, dnsmessage.TypeTXT, &dnsmessage.TXTResource{TXT: text})
	for _, prefix := range prefixes {
		if ip := prefix.Addr(); ip.Is4() {
			add(machine, dnsmessage.TypeA, &dnsmessage.AResource{A: ip.As4()})
		} else {
			add(machine, dnsmessage.TypeAAAA, &dnsmessage.AAAAResource{AAAA: ip.As16()})
		}
	}
	return all
}

func (k Kind) name() dnsmessage.Name { return dnsmessage.MustNewName(string(k) + "._tcp.local.") }

// question asks for every service of this kind.
func (k Kind) question() dnsmessage.Question {
	return dnsmessage.Question{Name: k.name(), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET}
}

// listing says that there is a service of this kind, to programs that browse for all kinds.
func (k Kind) listing(ttl uint32) dnsmessage.Resource {
	name := dnsmessage.MustNewName(directory)
	return dnsmessage.Resource{
		Header: dnsmessage.ResourceHeader{Name: name, Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET, TTL: ttl},
		Body:   &dnsmessage.PTRResource{PTR: k.name()},
	}
}

var responseHeader = dnsmessage.Header{Response: true, Authoritative: true}

// respond answers questions from DNS records. Those that were not asked for go along as additional ones,
// as whoever asks will want them next.
func respond(questions []dnsmessage.Question, records []dnsmessage.Resource) dnsmessage.Message {
	response := dnsmessage.Message{Header: responseHeader}
	for _, r := range records {
		asks := func(q dnsmessage.Question) bool {
			sameType := q.Type == r.Header.Type || q.Type == dnsmessage.TypeALL
			return sameType && strings.EqualFold(q.Name.String(), r.Header.Name.String())
		}
		if slices.ContainsFunc(questions, asks) {
			response.Answers = append(response.Answers, r)
		} else if r.Header.Type != dnsmessage.TypePTR {
			response.Additionals = append(response.Additionals, r)
		}
	}
	return response
}

// Entry is a service that was heard.
type Entry struct {
	// Instance tells it from others, and is the same on every network.
	Instance string
	// Address is that of the machine that sent the response, as the one in a DNS record could be anybody's.
	Address netip.AddrPort
	// Text has lower-case keys.
	Text map[string]string
	// Gone is set if the service is saying goodbye.
	Gone bool
}

// entries returns the services of a kind that a response describes.
func entries(response dnsmessage.Message, kind Kind, from netip.Addr) (found []Entry) {
	records := slices.Concat(response.Answers, response.Additionals)
	for _, r := range records {
		srv, ok := r.Body.(*dnsmessage.SRVResource)
		name := strings.ToLower(r.Header.Name.String())
		if !ok || srv.Port == 0 || !strings.HasSuffix(name, "."+kind.name().String()) {
			continue
		}
		address := netip.AddrPortFrom(from, srv.Port)
		entry := Entry{Instance: name, Address: address, Text: map[string]string{}, Gone: r.Header.TTL == 0}
		for _, other := range records {
			if txt, ok := other.Body.(*dnsmessage.TXTResource); ok && other.Header.Name == r.Header.Name {
				for _, pair := range slices.Backward(txt.TXT) { // the first of a key counts
					key, value, _ := strings.Cut(pair, "=")
					entry.Text[strings.ToLower(key)] = value
				}
			}
		}
		found = append(found, entry)
	}
	return found
}
