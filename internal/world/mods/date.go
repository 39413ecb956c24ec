package mods

import (
	"math"
	"time"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

const (
	// lastDate is the end of the year 9999.
	lastDate = 253_402_300_799
	dateCost = 20
)

func dateAPI() subject {
	return subject{
		title: "The date",
		text: "The server tells the world the date once a second, and [replays](replays.md) record that. A mod " +
			"cannot read it while it loads; use `terrace.after(0, f)`.",
		functions: []function{
			{name: "now", gives: "integer", run: (*mod).now, does: "Gives the seconds since 1970."},
			{
				name: "date", takes: "seconds?: number", gives: "Date", run: (*mod).date,
				does: "Gives the date in UTC, of now or of some seconds since 1970.",
			},
			{
				name: "time_of_day", gives: "number", run: (*mod).timeOfDay,
				does: "Gives the hour in the world, from 0 up to 24. Night is from 19.5 to 5.",
			},
		},
		records: []*manual.Record{dateRecord},
	}
}

var dateRecord = &manual.Record{Name: "Date", Fields: []manual.Field{
	{Name: "year", Type: "integer", Required: true, Means: "in full"},
	{Name: "month", Type: "integer", Required: true, Means: "from 1 to 12"},
	{Name: "day", Type: "integer", Required: true, Means: "of the month"},
	{Name: "hour", Type: "integer", Required: true, Means: "from 0 to 23"},
	{Name: "min", Type: "integer", Required: true, Means: "from 0 to 59"},
	{Name: "sec", Type: "integer", Required: true, Means: "from 0 to 59"},
	{Name: "wday", Type: "integer", Required: true, Means: "the day of the week, where Sunday is 1"},
	{Name: "yday", Type: "integer", Required: true, Means: "the day of the year, from 1"},
}}

// Date returns the seconds since 1970, as the mods were last told them.
func (s *Set) Date() int64 { return s.date }

// SetDate tells the mods the seconds since 1970.
func (s *Set) SetDate(seconds int64) { s.date = seconds }

func (m *mod) now(a lua.Args) int {
	m.needWorld()
	return a.Return(lua.Number(m.set.date))
}

func (m *mod) date(a lua.Args) int {
	seconds := m.set.date
	if a.Get(1) == lua.Nil {
		m.needWorld()
	} else {
		seconds = int64(math.Floor(m.inRange("seconds", a.Get(1), 0, lastDate)))
	}
	m.box.Charge(dateCost)
	t := time.Unix(seconds, 0).UTC()
	weekday := int(t.Weekday()) + 1
	parts := [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), weekday, t.YearDay()}
	var fields []lua.Field
	for i, field := range dateRecord.Fields {
		fields = append(fields, lua.Field{Name: field.Name, Value: lua.Number(parts[i])})
	}
	return a.Return(m.box.Record(fields...))
}

func (m *mod) timeOfDay(a lua.Args) int {
	m.needWorld()
	m.influence++ // players change it by sleeping
	return a.Return(lua.Number(m.set.world.DayTick()*24) / protocol.DayTicks)
}
