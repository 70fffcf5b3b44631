package room

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// Store is what the servers of a room share: topics to publish on, and keys that each remember some
// named fields for a time. It may lose messages and forget keys; rooms repair both.
type Store interface {
	// Publish sends a message to the topic's subscribers, on every server.
	Publish(ctx context.Context, topic, message string) error
	// Subscribe never blocks. It calls joined whenever the subscription starts or starts again, since
	// earlier messages are lost, and receive with each message. Neither may block.
	Subscribe(topic string, joined func(), receive func(message string)) (cancel func())

	// Remember sets some of a key's fields, and keeps the key for ttl from now.
	Remember(ctx context.Context, key string, fields map[string]string, ttl time.Duration) error
	// Claim is Remember for one field, except that a value already there stays. It returns the value held.
	Claim(ctx context.Context, key, field, value string, ttl time.Duration) (string, error)
	// Renew keeps a key for ttl from now, and reports whether it exists.
	Renew(ctx context.Context, key string, ttl time.Duration) (bool, error)
	// Recall returns all of a key's fields.
	Recall(ctx context.Context, key string) (map[string]string, error)
	// Lookup returns one field, or "" if there is none.
	Lookup(ctx context.Context, key, field string) (string, error)
	// Forget removes one or more of a key's fields.
	Forget(ctx context.Context, key string, fields []string) error

	// Close frees the store. Close the hubs that use it first.
	Close() error
}

type subscriber struct {
	joined  func()
	receive func(message string)
}

// subscribers lists who in this process listens to each topic.
type subscribers struct {
	mu      sync.Mutex
	byTopic map[string][]*subscriber
}

func (s *subscribers) add(topic string, newcomer *subscriber) (remove func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byTopic == nil {
		s.byTopic = map[string][]*subscriber{}
	}
	s.byTopic[topic] = append(s.byTopic[topic], newcomer)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.byTopic[topic] = slices.DeleteFunc(s.byTopic[topic], func(other *subscriber) bool { return other == newcomer })
		if len(s.byTopic[topic]) == 0 {
			delete(s.byTopic, topic)
		}
	}
}

func (s *subscribers) of(topic string) []*subscriber {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.byTopic[topic])
}

func (s *subscribers) topics() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.byTopic))
}

func (s *subscribers) deliver(topic, message string) {
	for _, listener := range s.of(topic) {
		listener.receive(message)
	}
}

// signal wakes one goroutine. Signals that it has not yet taken count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// pause waits for a while, or until ctx ends.
func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
