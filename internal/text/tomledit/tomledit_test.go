package tomledit

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

var edits = []struct{ why, table, before, after string }{
	{"spacing and the comment stay", "", "\t'Jump'  =\t1   # high\n", "\t'Jump'  =\t7   # high\n"},
	{"a # in a string is no comment", "", `jump = "a # b" # c`, `jump = 7 # c`},
	{"the last line counts", "", "jump = 1\njump = 2\n", "jump = 1\njump = 7\n"},
	{"a value of many lines goes whole", "", "jump = [\n1, # one\n]\na = 1\n", "jump = 7\na = 1\n"},
	{"a string's lines are no settings", "", "a = '''\njump = 1\n'''\n", "a = '''\njump = 1\n'''\njump = 7\n"},
	{"a bad line is mended", "", "jump = very high # why\r\n", "jump = 7 # why\r\n"},
	{"other bad lines stay", "", "a = '''\n???\njump = 1 # \xe9\n", "a = '''\n???\njump = 7 # \xe9\n"},
	{"a comment stays one", "", "# jump = 1", "# jump = 1\njump = 7\n"},
	{"another table's key stays", "", "[keys]\njump = 1\n", "jump = 7\n[keys]\njump = 1\n"},
	{"a new key follows its fellows", "", "a = 1\r\n\r\n# b\r\n[b]\r\n", "a = 1\r\njump = 7\r\n\r\n# b\r\n[b]\r\n"},
	{"an empty table is used", "keys", "[ KEYS ]\r[b]\r", "[ KEYS ]\rjump = 7\r[b]\r"},
	{"a missing table is added", "keys", "jump = 1", "jump = 1\n[keys]\njump = 7\n"},
	{"a dotted key is changed", "keys", "keys . jump = 1\n", "keys . jump = 7\n"},
	{"dotted keys get another", "keys", "keys.a = 1\nb = 2\n", "keys.a = 1\nkeys.jump = 7\nb = 2\n"},
	{"an inline table is changed", "keys", "keys = { a = 1, jump = 2 }", "keys = { a = 1, jump = 7 }"},
	{"an inline table is added to", "keys", "keys = { a = 1 }", "keys = { jump = 7, a = 1 }"},
	{"so is an empty one", "keys", "keys = { }", "keys = { jump = 7 }"},
}

func TestSetChangesOnlyItsValue(t *testing.T) {
	for _, c := range edits {
		f := New(c.before)
		if err := f.Set(c.table, "jump", "7"); err != nil || f.String() != c.after {
			t.Errorf("%s: got %q, %v; want %q", c.why, f, err, c.after)
		}
	}
}

func TestSetRefusesWhatWouldNotBeReadBack(t *testing.T) {
	for before, value := range map[string]string{"a = '''\n": `"''' #"`, "b = 1\n": "no quotes", "": "1\nc = 2"} {
		f := New(before)
		if err := f.Set("", "b", value); err == nil || f.String() != before {
			t.Errorf("%q in %q gave %q, %v", value, before, f, err)
		}
	}
}

func TestUncommentLeavesProseAndNeverMakesADuplicate(t *testing.T) {
	for before, after := range map[string]string{
		"# a = any text\n  ## a = 1 # b\n# a = 2\n": "# a = any text\n  a = 1 # b\n# a = 2\n",
		"# a = 1\nA = 2\n":                          "# a = 1\nA = 2\n",
		"[b]\n# a = 1\n":                            "[b]\n# a = 1\n",
	} {
		f := New(before)
		f.Uncomment("a")
		if f.String() != after {
			t.Errorf("%q gave %q; want %q", before, f, after)
		}
	}
}

func TestRemoveTakesEveryFormOfASetting(t *testing.T) {
	f := New("# a = 0\r\n\"A\" = '''\r\nx'''\r\nab = 1\r\na = no quotes\r\n[b]\r\na = 2\r\n")
	removed := f.Remove("a")
	if want := "# a = 0\r\nab = 1\r\n[b]\r\na = 2\r\n"; !removed || f.String() != want {
		t.Errorf("got %q; want %q", f, want)
	}
}

func TestEntriesGoOnAfterABadLine(t *testing.T) {
	got := New("a = '''\nx'''\r\u00a0B = 1_000\u00a0\r\n[Keys]\n?\nc = 99999999999999999999\nd.e = true").Entries()
	want := []Entry{
		{Line: 1, Text: "a = '''", Name: "a", Value: "x"},
		{Line: 3, Text: "B = 1_000", Name: "b", Value: "1000"},
		{Line: 5, Text: "?", Table: "keys", Unreadable: true},
		{Line: 6, Text: "c = 99999999999999999999", Table: "keys", Name: "keys.c", Value: "<nil>", Unreadable: true},
		{Line: 7, Text: "d.e = true", Table: "keys", Name: "keys.d.e", Value: "true"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestFileIsWrittenInTheEncodingThatItWasReadIn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.toml")
	for before, after := range map[string]string{
		"a=1#\xe9":    "a=7#\xe9",
		"\ufeffa=1#é": "\ufeffa=7#é",
		"\xff\xfea\x00=\x001\x00#\x00\xe9\x00\r\x00": "\xff\xfea\x00=\x007\x00#\x00\xe9\x00\r\x00",
		"\xfe\xff\x00a\x00=\x001":                    "\xfe\xff\x00a\x00=\x007",
	} {
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		f, err := Read(path, 100)
		if err == nil {
			err = f.Set("", "a", "7")
		}
		if err == nil {
			err = f.Write(path)
		}
		if got, _ := os.ReadFile(path); err != nil || string(got) != after {
			t.Errorf("%q gave %q, %v", before, got, err)
		}
	}
}

// others returns what a file says of all names but one.
func others(f *File, name string) (said []string) {
	for _, e := range f.Entries() {
		if e.Name != name && !e.Unreadable {
			said = append(said, e.Name+"="+e.Value)
		}
	}
	return said
}

// decoded returns a text as go-toml's decoder reads it, without the tables and keys that are edited.
func decoded(text string) (all map[string]any, valid bool) {
	err := toml.Unmarshal([]byte(text), &all)
	for key := range all {
		if name := strings.ToLower(key); name == "" || name == "jump" || strings.HasPrefix(name, "keys") {
			delete(all, key)
		}
	}
	return all, err == nil && len(all) > 0 && !strings.Contains(text, "nan")
}

func FuzzEdit(f *testing.F) {
	for _, c := range edits {
		f.Add(c.before, c.table != "")
	}
	f.Fuzz(func(t *testing.T, text string, inTable bool) {
		table := ""
		if inTable {
			table = "keys"
		}
		name, file := FullName(table, "jump"), New(text)
		before := others(file, name)
		decodedBefore, valid := decoded(text)
		if err := file.Set(table, "jump", "7"); err != nil {
			if valid || file.String() != text {
				t.Fatalf("%q gave %q, %v", text, file, err)
			}
			return
		}
		// Mending a bad line can make others part of a string, or free them from one.
		sound := !slices.ContainsFunc(New(text).Entries(), func(e Entry) bool { return e.Unreadable })
		if sound && !slices.Equal(others(file, name), before) {
			t.Fatalf("%q became %q", text, file)
		}
		if after, ok := decoded(file.String()); valid && ok && !reflect.DeepEqual(after, decodedBefore) {
			t.Fatalf("%q became %q, which decodes otherwise", text, file)
		}
		file.Remove(name)
		file.Uncomment(name)
	})
}
