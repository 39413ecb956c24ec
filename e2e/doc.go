// Package e2e tests the two commands as people run them: real processes, sockets, files and a window.
package e2e
