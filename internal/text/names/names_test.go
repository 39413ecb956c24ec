package names

import (
	"strings"
	"testing"
)

func TestNamesAreTakenAsTheirScriptsWriteThem(t *testing.T) {
	for _, name := range []string{
		"राहुल", "प्रिया", "ਸਿੰਘ", "முருகன்", "রবীন্দ্র", "สมศักดิ์", "សុភ័ក្ត្រ", "အောင်ဆန်း", "བསྟན་འཛིན",
		"ශ්\u200dරී", "علی\u200cرضا", "مُحَمَّد", "דָּוִד", "ג׳ורג׳", "ジョン・スミス", "佐々木", "민준",
		"Nguyễn", "Ọ̀ṣun", "Gal·la", "ａｄａ", "x_1-2.3", "น้ำฝน", "ຄຳສີ", "约翰·史密斯",
		"Мар’яна", "র\u200d্যাব", "ᠮᠣᠷᠢᠨ\u180eᠠ",
	} {
		if _, err := Check(name); err != nil {
			t.Error(err)
		}
	}
}

func TestNameCannotHideAnythingOrPassForAnotherAuthor(t *testing.T) {
	for _, name := range []string{
		"a\u200db", "a\u200cb", "a\u200bb", "ada\ufe0f", "a\u034fb", "\u202eada", "\u0301x", "x_\u0301",
		"x" + strings.Repeat("\u0301", 5), "mod:राहुल", "राहुल/x", "राहुल गांधी",
		"·b", "a··b", "ر\u200c\u200cض", "☃", "\xff",
	} {
		if _, err := Check(name); err == nil {
			t.Errorf("%+q passed", name)
		}
	}
}

func FuzzNameIsOneWordThatIsSafeInAKey(f *testing.F) {
	f.Add("राहुल")
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := Check(typed)
		if err != nil {
			return
		}
		again, err := Check(name)
		if err != nil || again != name || Printable(name) != name || strings.ContainsAny(Account(name), "/:") {
			t.Errorf("%+q became %+q, and then %+q: %v", typed, name, again, err)
		}
	})
}
