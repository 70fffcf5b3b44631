package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"golang.org/x/sync/errgroup"
)

const (
	redisPrefix  = "downhill:" // of every key and channel
	redisTimeout = time.Second // to connect, and between pings
	redisSilence = 3 * redisTimeout
	redisRedial  = 200 * time.Millisecond
	// redisConnections replaces a default that grows with the processors, and could use up the open files.
	redisConnections = 32
)

type redisStore struct {
	client      *redis.Client
	subscribers subscribers
	outage      atomic.Pointer[error] // while set, commands fail at once
	stop        context.CancelFunc
	listening   sync.WaitGroup

	mu      sync.Mutex
	changed []string // topics that gained or lost a subscriber
	change  signal
}

// Redis returns a store that servers share through Redis or Valkey, at an address such as
// redis://host:6379/0. It connects in the background and fails only if the address is malformed.
func Redis(address string) (Store, error) {
	client, err := redisClient(address)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &redisStore{client: client, stop: stop, change: newSignal()}
	s.listening.Go(func() {
		for ctx.Err() == nil {
			err := s.listen(ctx)
			s.outage.Store(&err)
			pause(ctx, redisRedial)
		}
	})
	return s, nil
}

func redisClient(address string) (*redis.Client, error) {
	options, err := redis.ParseURL(address)
	if quoting, ok := errors.AsType[*url.Error](err); ok {
		err = quoting.Err // The rest would quote the password.
	}
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is malformed: %w", err)
	}
	options.PoolSize = cmp.Or(options.PoolSize, redisConnections)
	options.DialTimeout = redisTimeout
	options.ContextTimeoutEnabled = true
	options.MaxRetries, options.DialerRetries = -1, 1 // Rooms try again by themselves, with newer state.
	logging.Disable()                                 // The hub logs an outage once; the library, at every attempt.
	return redis.NewClient(options), nil
}

func (s *redisStore) Close() error {
	s.stop()
	err := s.client.Close()
	s.listening.Wait()
	return err
}

// listen serves every subscription over one connection, until that fails.
func (s *redisStore) listen(ctx context.Context) error {
	connection := s.client.Subscribe(ctx)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer connection.Close()
		return s.request(ctx, connection)
	})
	group.Go(func() error { return s.receive(ctx, connection) })
	return group.Wait()
}

// request keeps the connection's channels in step with the subscribers. Its pings expose a dead connection.
func (s *redisStore) request(ctx context.Context, connection *redis.PubSub) error {
	topics := s.subscribers.topics()
	for {
		if err := connection.Ping(ctx); err != nil {
			return err
		}
		for _, topic := range topics {
			update := connection.Subscribe
			if len(s.subscribers.of(topic)) == 0 {
				update = connection.Unsubscribe
			}
			if err := update(ctx, redisPrefix+topic); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.change:
		case <-time.After(redisTimeout):
		}
		s.mu.Lock()
		topics, s.changed = s.changed, nil
		s.mu.Unlock()
	}
}

func (s *redisStore) receive(ctx context.Context, connection *redis.PubSub) error {
	for {
		received, err := connection.ReceiveTimeout(ctx, redisSilence)
		if err != nil {
			return err
		}
		s.outage.Store(nil)
		switch received := received.(type) {
		case *redis.Message:
			s.subscribers.deliver(strings.TrimPrefix(received.Channel, redisPrefix), received.Payload)
		case *redis.Subscription:
			for _, listener := range s.subscribers.of(strings.TrimPrefix(received.Channel, redisPrefix)) {
				listener.joined()
			}
		}
	}
}

func (s *redisStore) Subscribe(topic string, joined func(), receive func(string)) func() {
	remove := s.subscribers.add(topic, &subscriber{joined, receive})
	s.noteChange(topic)
	return func() {
		remove()
		s.noteChange(topic)
	}
}

func (s *redisStore) noteChange(topic string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed = append(s.changed, topic)
	s.change.raise()
}

// transact sends commands that take effect together, so that no key is ever left without an expiry.
func (s *redisStore) transact(ctx context.Context, queue func(redis.Pipeliner)) error {
	if outage := s.outage.Load(); outage != nil {
		return *outage
	}
	commands, err := s.client.TxPipelined(ctx, func(p redis.Pipeliner) error {
		queue(p)
		return nil
	})
	// EXECABORT says only that a command was refused. That command has the reason.
	for _, command := range commands {
		if cause := command.Err(); cause != nil && redis.IsExecAbortError(err) && !redis.IsExecAbortError(cause) {
			return cause
		}
	}
	return err
}

// ask sends one command, outside a transaction: in one, a Redis that is full refuses even to read.
func ask[T any](s *redisStore, send func() (T, error)) (answer T, err error) {
	if outage := s.outage.Load(); outage != nil {
		return answer, *outage
	}
	if answer, err = send(); errors.Is(err, redis.Nil) {
		return answer, nil
	}
	return answer, err
}

func (s *redisStore) Publish(ctx context.Context, topic, message string) error {
	_, err := ask(s, func() (int64, error) { return s.client.Publish(ctx, redisPrefix+topic, message).Result() })
	return err
}

func (s *redisStore) Remember(ctx context.Context, key string, fields map[string]string, ttl time.Duration) error {
	return s.transact(ctx, func(p redis.Pipeliner) {
		p.HSet(ctx, redisPrefix+key, fields)
		p.PExpire(ctx, redisPrefix+key, ttl)
	})
}

func (s *redisStore) Claim(ctx context.Context, key, field, value string, ttl time.Duration) (string, error) {
	var held *redis.StringCmd
	if err := s.transact(ctx, func(p redis.Pipeliner) {
		p.HSetNX(ctx, redisPrefix+key, field, value)
		p.PExpire(ctx, redisPrefix+key, ttl)
		held = p.HGet(ctx, redisPrefix+key, field)
	}); err != nil {
		return "", err
	}
	return held.Val(), nil
}

func (s *redisStore) Renew(ctx context.Context, key string, ttl time.Duration) (bool, error) {
	return ask(s, func() (bool, error) { return s.client.PExpire(ctx, redisPrefix+key, ttl).Result() })
}

func (s *redisStore) Recall(ctx context.Context, key string) (map[string]string, error) {
	return ask(s, func() (map[string]string, error) { return s.client.HGetAll(ctx, redisPrefix+key).Result() })
}

func (s *redisStore) Lookup(ctx context.Context, key, field string) (string, error) {
	return ask(s, func() (string, error) { return s.client.HGet(ctx, redisPrefix+key, field).Result() })
}

func (s *redisStore) Forget(ctx context.Context, key string, fields []string) error {
	_, err := ask(s, func() (int64, error) { return s.client.HDel(ctx, redisPrefix+key, fields...).Result() })
	return err
}
