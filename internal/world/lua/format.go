package lua

import (
	"fmt"
	"math"
	"strings"
)

// directive is one conversion of string.format, such as %-5.2f.
type directive struct {
	flags            string
	width, precision int // -1 if not given
	verb             byte
}

// cutDigits reads at most two, as Lua does, which bounds the padding.
func cutDigits(text string) (n int, rest string) {
	n = -1
	for i := 0; i < 2 && text != "" && text[0]-'0' <= 9; i++ {
		n, text = max(n, 0)*10+int(text[0]-'0'), text[1:]
	}
	return n, text
}

func (s *Sandbox) cutDirective(text string) (d directive, rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	d.flags, d.precision = text[:len(text)-len(rest)], -1
	d.width, rest = cutDigits(rest)
	if strings.HasPrefix(rest, ".") {
		d.precision, rest = cutDigits(rest[1:])
		d.precision = max(d.precision, 0)
	}
	if rest == "" || len(d.flags) > 5 || strings.IndexByte("%cdiouxXeEfgGqs", rest[0]) < 0 {
		s.Fail("invalid option '%s' to 'format'", "%"+text[:min(len(text)-len(rest)+1, len(text), 12)])
	}
	d.verb = rest[0]
	return d, rest[1:]
}

// layout returns the directive for package fmt.
func (d directive) layout() string {
	text := "%" + d.flags
	if d.width >= 0 {
		text += fmt.Sprint(d.width)
	}
	if d.precision >= 0 {
		text += fmt.Sprint(".", d.precision)
	}
	return text + string(d.verb)
}

// pad counts bytes, where package fmt would count letters.
func (d directive) pad(text string) string {
	padding := strings.Repeat(" ", max(d.width-len(text), 0))
	if strings.Contains(d.flags, "-") {
		return text + padding
	}
	return padding + text
}

var quoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (s *Sandbox) format(a Args) int {
	const directiveCost = 20
	text, out := a.String(1), builder{s: s}
	s.read(text)
	for arg := 2; ; {
		plain, rest, found := strings.Cut(text, "%")
		out.add(plain)
		if !found {
			return a.Return(out.done())
		}
		s.Charge(directiveCost)
		var d directive
		d, text = s.cutDirective(rest)
		if d.verb == '%' {
			out.add("%")
			continue
		}
		if arg > a.Count() {
			a.Refuse(arg, "no value")
		}
		out.add(s.convert(a, arg, d))
		arg++
	}
}

func (s *Sandbox) convert(a Args, arg int, d directive) string {
	switch d.verb {
	case 'c':
		return d.pad(string([]byte{byte(a.integer(arg))}))
	case 'd', 'i':
		d.verb = 'd'
		return fmt.Sprintf(d.layout(), a.integer(arg))
	case 'u':
		d.verb = 'd'
		return fmt.Sprintf(d.layout(), uint64(a.integer(arg)))
	case 'o', 'x', 'X':
		return fmt.Sprintf(d.layout(), uint64(a.integer(arg)))
	case 'q':
		s.Charge(len(a.String(arg)))
		return `"` + quoting.Replace(a.String(arg)) + `"`
	case 's':
		text := string(s.toString(a.Get(arg)))
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		return d.pad(text)
	}
	x := a.Number(arg)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return d.pad(formatNumber(x))
	}
	if d.precision < 0 {
		d.precision = 6
	}
	_, exponent := math.Frexp(x)
	s.Charge(2 * (d.precision + max(exponent, -exponent))) // it may take long division
	return fmt.Sprintf(d.layout(), x)
}
