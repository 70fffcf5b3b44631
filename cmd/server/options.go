package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"runtime/debug"
	"strings"

	"downhill/internal/classroom/lesson"
	"downhill/internal/server"
)

const mostSessions = 1_000_000

type options struct {
	addr, publicURL, proxies, redis, lessons string
	maxSessions                              int
	version                                  bool
}

func readOptions(args []string, out io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("downhill", flag.ContinueOnError)
	flags.StringVar(&o.addr, "addr", "localhost:8080", "`host:port` to listen on; :8080 lets other devices in")
	flags.StringVar(&o.publicURL, "public-url", "", "`URL` at which users reach this server, for share links, QR codes and the socket's origin check")
	flags.StringVar(&o.proxies, "trusted-proxies", "", "`addresses` or networks, comma-separated, whose X-Forwarded-For is believed")
	flags.StringVar(&o.redis, "redis", "", "`URL` of a Redis or Valkey through which replicas share rooms, such as redis://host:6379")
	flags.StringVar(&o.lessons, "lessons", "", "`folder` of your own lessons, as Markdown files, to offer beside the built-in ones")
	flags.IntVar(&o.maxSessions, "max-sessions", server.DefaultMaxSessions, "most pages connected at once")
	flags.BoolVar(&o.version, "version", false, "print the version and exit")
	flags.SetOutput(io.Discard)
	err := cmp.Or(flags.Parse(args), readEnvironment(flags))
	if errors.Is(err, flag.ErrHelp) {
		_, _ = fmt.Fprint(out, "Downhill races gradient-descent optimizers in the browser.\n\n"+
			"To grade homework: "+gradeUsage+"\n\n"+
			"Each flag can also be set in the environment: -public-url is DOWNHILL_PUBLIC_URL.\n\n")
		flags.SetOutput(out)
		flags.PrintDefaults()
	}
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if err != nil {
		return o, fmt.Errorf("%w (see -help)", err)
	}
	return o, nil
}

// readEnvironment sets each flag that the command line left out from its DOWNHILL_ variable, unless that is empty.
func readEnvironment(flags *flag.FlagSet) (err error) {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	flags.VisitAll(func(f *flag.Flag) {
		name := "DOWNHILL_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !given[f.Name] && f.Value.Set(value) != nil {
			err = fmt.Errorf("invalid value %q for %s", value, name)
		}
	})
	return err
}

func (o options) config() (config server.Config, err error) {
	if config.MaxSessions = o.maxSessions; o.maxSessions < 1 {
		return config, fmt.Errorf("-max-sessions must be 1 or more, not %d", o.maxSessions)
	}
	if o.maxSessions > mostSessions {
		return config, fmt.Errorf("-max-sessions must be %d or less, not %d", mostSessions, o.maxSessions)
	}
	if o.publicURL != "" {
		u, err := url.Parse(o.publicURL)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.Trim(u.Path, "/") != "" {
			return config, fmt.Errorf("-public-url must be a scheme and host with no path, such as https://downhill.example.edu, not %q", o.publicURL)
		}
		config.PublicURL = u
	}
	for _, proxy := range strings.FieldsFunc(o.proxies, func(r rune) bool { return r == ',' || r == ' ' }) {
		network, err := netip.ParsePrefix(proxy)
		if address, notAddress := netip.ParseAddr(proxy); notAddress == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return config, fmt.Errorf("-trusted-proxies: %q is neither an address nor a network such as 10.0.0.0/8", proxy)
		}
		config.TrustedProxies = append(config.TrustedProxies, network.String())
	}
	if o.lessons != "" {
		if config.Lessons, err = lesson.Load(o.lessons); err != nil {
			return config, fmt.Errorf("-lessons: %w", err)
		}
	}
	return config, nil
}

// version is set by make dist.
var version string

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version)
	}
	return version
}
