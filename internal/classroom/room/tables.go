package room

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
)

// table is the text of a data set. It is kept apart from the show, which is sent many times a second.
type table struct {
	text  string
	stamp stamp
}

func (t table) encode() string { return strconv.FormatInt(int64(t.stamp), 10) + " " + t.text }

func decodeTable(stored string) (table, bool) {
	digits, text, _ := strings.Cut(stored, " ")
	at, err := strconv.ParseInt(digits, 10, 64)
	return table{text, stamp(at)}, err == nil
}

func (r *room) table(hash string) (string, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t, ok := r.tables[hash]
	return t.text, ok
}

// putTable takes a table from a presenter on this server. The room must be locked.
func (r *room) putTable(hash, text string) error {
	var newest stamp
	for _, t := range r.tables {
		newest = max(newest, t.stamp)
	}
	if _, held := r.tables[hash]; !held {
		r.pending |= saveTables
	}
	if !r.keepTable(hash, table{text, newest.next()}) {
		return problem.New(problem.Busy, "data", "error.busy")
	}
	return nil
}

// keepTable reports false if the server has no space for the table. The room must be locked.
func (r *room) keepTable(hash string, t table) bool {
	old := r.tables[hash]
	if t.stamp <= old.stamp {
		return true
	}
	growth := int64(len(t.text) - len(old.text))
	if r.hub.tableBytes.Add(growth) > r.hub.tableBudget {
		r.hub.tableBytes.Add(-growth)
		return false
	}
	r.tables[hash] = t
	r.trimTables(tablesKept)
	return true
}

// trimTables drops the oldest tables, and the one on show last of all. The room must be locked.
func (r *room) trimTables(keep int) {
	for len(r.tables) > keep {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(r.tables)), func(a, b string) int {
			switch r.revision.DataHash {
			case a:
				return 1
			case b:
				return -1
			}
			return cmp.Compare(r.tables[a].stamp, r.tables[b].stamp)
		})
		r.hub.tableBytes.Add(-int64(len(r.tables[oldest].text)))
		delete(r.tables, oldest)
	}
}

// saveTables leaves both this copy and the store with the latest few of the tables that either has.
func (r *room) saveTables(ctx context.Context) error {
	stored, err := r.hub.store.Recall(ctx, r.key("tables"))
	if err != nil {
		return err
	}
	var surplus []string
	lacking := map[string]string{}
	r.change(func() {
		for hash, text := range stored {
			if t, ok := decodeTable(text); ok {
				r.keepTable(hash, t)
			}
		}
		for hash, t := range r.tables {
			if _, ok := stored[hash]; !ok {
				lacking[hash] = t.encode()
				r.pending |= saveShow // Hearing it again makes the others look for its table.
			}
		}
		for hash := range stored {
			if _, ok := r.tables[hash]; !ok && hash != r.revision.DataHash {
				surplus = append(surplus, hash)
			}
		}
	})
	if len(lacking) > 0 {
		if err := r.hub.store.Remember(ctx, r.key("tables"), lacking, r.hub.timing.idle); err != nil {
			return err
		}
	}
	if len(surplus) == 0 {
		return nil
	}
	return r.hub.store.Forget(ctx, r.key("tables"), surplus)
}

// fetchTable reads the table on show, once for all of this server's followers.
func (r *room) fetchTable(ctx context.Context) error {
	r.mu.Lock()
	hash := r.revision.DataHash
	_, held := r.tables[hash]
	r.mu.Unlock()
	if held {
		return nil
	}
	stored, err := r.hub.store.Lookup(ctx, r.key("tables"), hash)
	if t, ok := decodeTable(stored); ok {
		r.change(func() { r.keepTable(hash, t) })
	}
	return err
}
