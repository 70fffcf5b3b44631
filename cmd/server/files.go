package main

import (
	"fmt"
	"log/slog"

	"downhill/internal/server"
)

// ownFiles is the descriptors kept for Redis, the listener and the runtime.
const ownFiles = 64

// fitOpenFiles lowers the limits on connections to what the process may open. Past that a page could not
// even be told that the server is full.
func fitOpenFiles(config *server.Config, limit uint64) error {
	needed := config.MaxSessions + server.DefaultSpareConnections + ownFiles
	if limit >= uint64(needed) {
		return nil
	}
	if limit < 2*ownFiles {
		return fmt.Errorf("the limit on open files is %d; raise it to %d with ulimit -n or LimitNOFILE", limit, needed)
	}
	connections := int(limit) - ownFiles
	if sessions := connections - min(server.DefaultSpareConnections, connections/4); sessions < config.MaxSessions {
		slog.Warn("the limit on open files allows fewer pages than -max-sessions; raise it with ulimit -n or LimitNOFILE",
			"limit", limit, "needed", needed, "pages", sessions)
		config.MaxSessions = sessions
	}
	config.SpareConnections = connections - config.MaxSessions
	return nil
}
