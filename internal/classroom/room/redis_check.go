package room

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// ErrUnavailable marks a failure that may pass with no change to the settings.
var ErrUnavailable = errors.New("it is unavailable")

// CheckRedis tries everything that rooms ask of the Redis at an address, and names what is in the way.
func CheckRedis(ctx context.Context, address string) error {
	client, err := redisClient(address)
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, redisSilence)
	defer cancel()
	// INFO may be forbidden, and rooms do not need it.
	if strings.Contains(client.Info(ctx, "cluster").Val(), "cluster_enabled:1") {
		return errors.New("it is in cluster mode, and rooms need a single Redis")
	}
	switch err := rehearse(ctx, &redisStore{client: client}); {
	case err == nil:
		return nil
	case redis.IsAuthError(err):
		return fmt.Errorf("the user name or password is wrong or missing: %w", err)
	case redis.IsPermissionError(err):
		return fmt.Errorf("its user needs the permissions %s: %w", redisPermissions, err)
	case redis.HasErrorPrefix(err, "DB index"), redis.HasErrorPrefix(err, "unknown command"):
		return err
	default:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
}

const redisPermissions = "~" + redisPrefix + "* &" + redisPrefix + "* +@connection +@transaction +@hash +@pubsub +pexpire"

func rehearse(ctx context.Context, s *redisStore) error {
	const name = "check"
	subscription := s.client.Subscribe(ctx, redisPrefix+name)
	defer subscription.Close()
	for _, step := range []func() error{
		func() error { return s.client.Ping(ctx).Err() },
		func() error { _, err := subscription.Receive(ctx); return err },
		func() error { return s.Publish(ctx, name, "") },
		func() error { return s.Remember(ctx, name, map[string]string{name: ""}, time.Second) },
		func() error { _, err := s.Claim(ctx, name, name, "", time.Second); return err },
		func() error { _, err := s.Recall(ctx, name); return err },
		func() error { return s.Forget(ctx, name, []string{name}) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
