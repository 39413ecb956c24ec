package console

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// A command has two answers. Its result is one line, which scripts and bots parse, and which a release fixes for
// good. Its prose is the sentences that a person in the window reads, and may be reworded.
// It may also have a remark: a caution that stays out of the result, but goes in the log and to bots and ctl.

// maxListed is the most rows of a list that a person is shown.
const maxListed = 40

// tell adds a line to the prose. It is dropped if the command fails.
func (c *call) tell(format string, args ...any) {
	c.prose = append(c.prose, fmt.Sprintf(format, args...))
}

// tellNothing is for a command whose effect the sender sees for themselves.
func (c *call) tellNothing() { c.prose = []string{} }

// tellList adds a heading and a line for each row, or one sentence if there is none. It returns the rows as a result.
func (c *call) tellList(heading string, rows []string, none string) string {
	if len(rows) == 0 {
		c.tell("%s", none)
		return ""
	}
	c.tell("%s", heading)
	for _, row := range rows[:min(len(rows), maxListed)] {
		c.tell("• %s", row)
	}
	if more := len(rows) - maxListed; more > 0 {
		c.tell("…and %d more.", more)
	}
	return strings.Join(rows, "; ")
}

// tellNames is tellList for names, which a script gets with spaces between.
func (c *call) tellNames(heading string, listed []string, none string) string {
	c.tellList(heading, listed, none)
	return strings.Join(listed, " ")
}

// count returns a number with its noun, as in "1 block" and "2 blocks".
func count(n int, noun string) string { return words.Count(n, noun) }

func ago(when time.Time) string { return spans.Words(time.Since(when)) + " ago" }

// stamp is a time as results give it.
func stamp(when time.Time) string { return when.UTC().Format(time.RFC3339) }

// line returns the outcome as the operator's console gives it.
func (o outcome) line(withRemark bool) string {
	switch {
	case o.err != nil:
		return "error " + names.Printable(o.err.Error())
	case withRemark && o.remark != "":
		return strings.TrimSpace("ok "+o.result) + " but " + o.remark
	}
	return strings.TrimSpace("ok " + o.result)
}

// answer returns the message that ends a player's request with this outcome.
func (o outcome) answer(request protocol.RequestID) *protocol.Answer {
	answer := &protocol.Answer{ID: request}
	if o.err != nil {
		answer.Refusal = names.Printable(o.err.Error())
	}
	return answer
}

// answerPlayer sends a player the outcome of their command, in the form that their client asked for.
func answerPlayer(to *host.Session, request protocol.RequestID, o outcome) {
	var lines []string
	switch {
	case o.err != nil:
	case !to.Prose:
		lines = []string{o.line(false)}
		if o.remark != "" {
			lines = append(lines, o.remark)
		}
	case o.prose == nil:
		lines = []string{cmp.Or(o.result, "Done.")}
	default:
		lines = o.prose
	}
	for _, line := range lines {
		to.Send(&protocol.Chat{Text: names.Printable(line)})
	}
	to.Send(o.answer(request))
}

// caution adds to the command's remark, and says the same in its prose.
func (c *call) caution(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	c.remark = strings.TrimPrefix(c.remark+"; "+text, "; ")
	c.tell("Note: %s.", text)
}
