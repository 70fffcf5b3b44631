package room

import (
	"container/list"
	"context"
	"maps"
	"sync"
	"time"
)

const (
	// memoryBudget bounds the bytes held. Past it the keys longest unwritten go early, which are those
	// of abandoned rooms.
	memoryBudget = 48 << 20
	// entryOverhead is about what Go's maps spend on a field, beside its text.
	entryOverhead = 256
)

type memory struct {
	subscribers subscribers

	mu     sync.Mutex
	keys   map[string]*list.Element
	byAge  list.List // of *entry, the longest unwritten first
	bytes  int
	budget int
}

type entry struct {
	key     string
	fields  map[string]string
	expires time.Time
}

// Memory returns a store for the rooms of one process.
func Memory() Store {
	return &memory{keys: map[string]*list.Element{}, budget: memoryBudget}
}

func (m *memory) Publish(_ context.Context, topic, message string) error {
	m.subscribers.deliver(topic, message)
	return nil
}

func (m *memory) Subscribe(topic string, joined func(), receive func(string)) func() {
	defer joined()
	return m.subscribers.add(topic, &subscriber{joined, receive})
}

func (m *memory) Remember(_ context.Context, key string, fields map[string]string, ttl time.Duration) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.write(key, fields, ttl)
	return nil
}

func (m *memory) Claim(_ context.Context, key, field, value string, ttl time.Duration) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if held, ok := m.read(key)[field]; ok {
		value = held
	}
	m.write(key, map[string]string{field: value}, ttl)
	return value, nil
}

func (m *memory) Renew(_ context.Context, key string, ttl time.Duration) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	exists := len(m.read(key)) > 0
	if exists {
		m.write(key, nil, ttl)
	}
	return exists, nil
}

func (m *memory) Recall(_ context.Context, key string) (map[string]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.read(key)), nil
}

func (m *memory) Lookup(_ context.Context, key, field string) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.read(key)[field], nil
}

func (m *memory) Forget(_ context.Context, key string, fields []string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	held := m.read(key)
	for _, field := range fields {
		m.unset(held, field)
	}
	return nil
}

func (m *memory) Close() error { return nil }

func (m *memory) read(key string) map[string]string {
	element, ok := m.keys[key]
	if !ok || m.dropIfSpent(element) {
		return nil
	}
	return element.Value.(*entry).fields
}

func (m *memory) write(key string, fields map[string]string, ttl time.Duration) {
	if m.read(key) == nil {
		m.keys[key] = m.byAge.PushBack(&entry{key: key, fields: map[string]string{}})
	}
	m.byAge.MoveToBack(m.keys[key])
	e := m.keys[key].Value.(*entry)
	e.expires = time.Now().Add(ttl)
	for field, value := range fields {
		m.unset(e.fields, field)
		e.fields[field] = value
		m.bytes += entryOverhead + len(field) + len(value)
	}
	for m.byAge.Len() > 0 {
		if !m.dropIfSpent(m.byAge.Front()) {
			break
		}
	}
}

func (m *memory) unset(fields map[string]string, field string) {
	if value, ok := fields[field]; ok {
		m.bytes -= entryOverhead + len(field) + len(value)
		delete(fields, field)
	}
}

// dropIfSpent removes a key that has expired, or any key while the store is over its budget.
func (m *memory) dropIfSpent(element *list.Element) bool {
	e := element.Value.(*entry)
	if m.bytes <= m.budget && time.Now().Before(e.expires) {
		return false
	}
	for field := range e.fields {
		m.unset(e.fields, field)
	}
	m.byAge.Remove(element)
	delete(m.keys, e.key)
	return true
}
