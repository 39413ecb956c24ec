package server

import (
	"cmp"
	"strconv"

	"terrace.example/terrace/protocol"
)

const (
	maxFillBlocks = 256 * 256 * 256
	// maxFillCells bounds the work of a box that is long and thin. A square one block thick fits.
	maxFillCells = 1 << 15
)

func blockCommands() []command {
	return []command{
		{"getblock X Y Z", protocol.MayFill, "name a block", (*Server).getBlock},
		{"setblock X Y Z BLOCK", protocol.MayFill, "change a block", (*Server).setBlock},
		{"fill X1 Y1 Z1 X2 Y2 Z2 BLOCK", protocol.MayFill, "change a box of up to 256³ blocks", (*Server).fill},
		{importUsage, protocol.MayAdmin, "put a .vox, .schem or .mts file's lowest corner at a place; with air, its air clears blocks", (*Server).importBuild},
		{"surface X Z", protocol.MayFill, "give the height of the top block", (*Server).surface},
	}
}

func (s *Server) getBlock(c *call) (string, error) {
	at := c.blockPos()
	if err := cmp.Or(c.err, s.settle()); err != nil {
		return "", err
	}
	block, err := s.atlas.Block(at)
	return block.Info().Name, err
}

func (s *Server) surface(c *call) (string, error) {
	x, z := c.coordinate(), c.coordinate()
	if err := cmp.Or(c.err, s.settle()); err != nil {
		return "", err
	}
	y, err := s.atlas.Surface(x, z)
	return strconv.Itoa(int(y)), err
}
