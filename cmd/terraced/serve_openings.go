package main

import (
	"context"
	"fmt"
	"io"
	"net/netip"
	"strings"

	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/net/web"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/server"
)

// checkOpenings finds mistakes before anything is opened.
func checkOpenings(set config.Settings) error {
	ip, _ := netip.ParseAddr(strings.Trim(set.Bind, "[]"))
	if set.LAN && (ip.IsLoopback() || strings.EqualFold(set.Bind, "localhost")) {
		return fmt.Errorf("nobody on the LAN can reach a server on %s; give --bind 0.0.0.0, or leave out --lan",
			set.Bind)
	}
	if _, err := transport.HostPort(set.Relay, relay.DefaultPort); err != nil && set.Relay != "" {
		return fmt.Errorf("cannot use the relay: %w", err)
	}
	return nil
}

// openWeb serves the game to browsers, if settings that have passed their Check ask for that.
func openWeb(srv *server.Server, set config.Settings, dir string) error {
	if set.Web.Value == "" {
		return nil
	}
	address, _ := web.ParseAddress(set.Web.Value, set.Bind)
	proxies, _ := web.ParseProxies(set.WebProxies)
	_, err := srv.OpenWeb(server.Web{Address: address, URL: set.WebURL, Proxies: proxies, Title: set.Title(dir)})
	return err
}

// openUp makes a world known in the ways that its settings ask for.
func openUp(ctx context.Context, srv *server.Server, set config.Settings, dir string, out io.Writer) error {
	if set.LAN {
		if _, err := srv.OpenLAN(set.Title(dir)); err != nil {
			return err
		}
	}
	if set.Relay != "" {
		invite, err := srv.OpenRelay(ctx, set.Relay)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(out, "INVITE:"+invite)
	}
	if link := srv.Openings().Link; link != "" {
		_, _ = fmt.Fprintln(out, "WEB:"+link)
	}
	return nil
}
