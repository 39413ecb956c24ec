package client

import "testing"

func TestEveryUsualSpellingOfAnAddress(t *testing.T) {
	for typed, want := range map[string]string{
		"example.org":            "example.org:7878",
		" example.org:9 ":        "example.org:9",
		"terrace://example.org/": "example.org:7878",

		":9": "localhost:9", "9": "localhost:9", "::1": "[::1]:7878", "[::1]": "[::1]:7878", "[::1]:9": "[::1]:9",
		"": "", "host:0": "", "host:port": "", "two words": "", "http://host": "",
	} {
		if got, err := usualAddress(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
}

func FuzzAddress(f *testing.F) {
	f.Add("[fe80::1%eth0]:9")
	f.Fuzz(func(t *testing.T, typed string) {
		if address, err := usualAddress(typed); err == nil {
			if again, err := usualAddress(address); again != address {
				t.Fatalf("%q became %q, and then %q: %v", typed, address, again, err)
			}
		}
	})
}
