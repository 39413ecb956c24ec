// Package hud is the interface of a game in progress: the controls, the hotbar and vitals, chat, the inventory, the
// map and the game's menu.
//
//	chat := hud.NewChat(deck)
//	config.OnChat = chat.Add
//	c, err := client.Join(ctx, config)
//	hud.Start(deck, hud.Config{Client: c, Runtime: rt, Chat: chat, Name: name, View: view, Leave: leave})
//
// Packages worldmap, marks, boards, formview and listing hold the parts that need nothing of the rest.
//
// It needs only a client. It depends on no server, store or window, so it also compiles for a browser.
package hud
