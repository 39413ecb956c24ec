package protocol

// messages is the wire format's table. A message's kind is its place here, from 1.
var messages = [...]struct {
	example Message
	way     string
}{
	{(*Hello)(nil), "client, control"},
	{(*Welcome)(nil), "server, control"},
	{(*Attach)(nil), "client, terrain"},
	{(*Goodbye)(nil), "server, control"},
	{(*Input)(nil), "client, datagram"},
	{(*State)(nil), "server, datagram"},
	{(*Snapshot)(nil), "server, datagram"},
	{(*Edit)(nil), "client, control"},
	{(*Say)(nil), "client, control"},
	{(*Answer)(nil), "server, control"},
	{(*Chat)(nil), "server, control"},
	{(*BlockChanged)(nil), "server, control"},
	{(*Clock)(nil), "server, control"},
	{(*Want)(nil), "client, terrain"},
	{(*CellData)(nil), "server, terrain"},
	{(*Rights)(nil), "server, control"},
	{(*Roster)(nil), "server, control"},
	{(*Whereabouts)(nil), "server, control"},
	{(*Act)(nil), "client, control"},
	{(*Belongings)(nil), "server, control"},
	{(*Vitals)(nil), "server, control"},
	{(*Tables)(nil), "server, control"},
	{(*Daylight)(nil), "server, terrain"},
	{(*Terms)(nil), "server, control"},
	{(*Areas)(nil), "server, control"},
	{(*Friends)(nil), "server, control"},
	{(*Ping)(nil), "both, control"},
	{(*Copy)(nil), "client, control"},
	{(*Paste)(nil), "client, control"},
	{(*Piece)(nil), "both, terrain"},
	{(*Receipt)(nil), "both, terrain"},
	{(*WriteSign)(nil), "client, control"},
	{(*ReadSigns)(nil), "client, control"},
	{(*Signs)(nil), "server, control"},
	{(*SignsChanged)(nil), "server, control"},
	{(*Journal)(nil), "server, control"},
	{(*Display)(nil), "server, control"},
	{(*Cues)(nil), "server, control"},
	{(*WantSound)(nil), "client, control"},
	{(*SoundData)(nil), "server, control"},
	{(*Form)(nil), "server, control"},
	{(*FormClosed)(nil), "server, control"},
	{(*FormAnswer)(nil), "client, control"},
}

// The limits of messages' lists and texts.
const (
	// MaxUnconfirmedSteps is how far a client may run ahead of the server's word: two seconds.
	MaxUnconfirmedSteps = 240
	// MaxWants is the most cells in each list of a Want.
	MaxWants = 256
	// MaxText is the most bytes in a text that a person writes or reads.
	MaxText = 2048
	// MaxWatchDetail is the highest detail of a watcher's view.
	MaxWatchDetail = 12
)
