package transport

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

var (
	scheme = regexp.MustCompile(`^(?i:terrace|tcp|udp)://`)
	// Routers' pages pad the parts of an address with zeros, and mean decimal.
	paddedIPv4 = regexp.MustCompile(`^0*(\d{1,3})\.0*(\d{1,3})\.0*(\d{1,3})\.0*(\d{1,3})$`)
	hostName   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.?$`)
	zoneName   = regexp.MustCompile(`^[\w.-]*$`)
	digits     = regexp.MustCompile(`^\d+$`)
)

// Unwrap strips what typing and pasting put around an address: spaces, quotes, invisible and
// full-width characters, and the scheme and slash of a URL.
func Unwrap(typed string) string {
	text := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(typed))
	const quotes = "\"'`<>“”‘’"
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(quotes, r) })
	return strings.TrimSuffix(scheme.ReplaceAllString(text, ""), "/")
}

// HostPort reads an address in any usual spelling: host, host:port, :port, a bare port, IPv6 with
// or without brackets, or any of those as a terrace:// URL. All spellings give the same result.
func HostPort(typed string, defaultPort int) (string, error) {
	text := Unwrap(typed)
	host, port := splitPort(text)
	host, ok := usualHost(cmp.Or(host, "localhost"))
	n, err := strconv.ParseUint(cmp.Or(port, strconv.Itoa(defaultPort)), 10, 16)
	if !ok || err != nil || n == 0 || strings.Trim(text, ":[]") == "" && !strings.Contains(text, "::") {
		const advice = "write HOST or HOST:PORT, such as example.org:%d or [2001:db8::1]:%[2]d"
		return "", fmt.Errorf("%.60q is not an address; "+advice, typed, defaultPort)
	}
	return net.JoinHostPort(host, strconv.Itoa(int(n))), nil
}

func splitPort(text string) (host, port string) {
	if digits.MatchString(text) {
		return "", text
	}
	if words := strings.Fields(text); len(words) == 2 && digits.MatchString(words[1]) {
		return strings.Trim(strings.TrimSuffix(words[0], ":"), "[]"), words[1]
	}
	if host, port, err := net.SplitHostPort(text); err == nil {
		return host, port
	}
	if inside, ok := strings.CutPrefix(text, "["); ok {
		return strings.TrimSuffix(inside, "]"), ""
	}
	// Without brackets, the last part of an IPv6 address is a port only if it can be nothing else.
	ip, err := netip.ParseAddr(text)
	if last := strings.LastIndex(text, ":"); last >= 0 && (err != nil || strings.Contains(ip.Zone(), ":")) {
		return text[:last], text[last+1:]
	}
	return text, ""
}

func usualHost(host string) (string, bool) {
	if ip, err := netip.ParseAddr(paddedIPv4.ReplaceAllString(host, "$1.$2.$3.$4")); err == nil {
		// A URL writes the % before a zone as %25.
		if zone, ok := strings.CutPrefix(ip.Zone(), "25"); ok && zone != "" && unicode.IsLetter(rune(zone[0])) {
			ip = ip.WithZone(zone)
		}
		return ip.Unmap().String(), zoneName.MatchString(ip.Zone())
	}
	host, err := idna.Punycode.ToASCII(strings.ToLower(host))
	return host, err == nil && hostName.MatchString(host)
}
