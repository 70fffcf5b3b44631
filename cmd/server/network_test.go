package main

import (
	"net"
	"net/netip"
	"slices"
	"testing"
)

func madeUp(name string, flags net.Flags, addresses ...string) adapter {
	a := adapter{Interface: net.Interface{Name: name, Flags: flags}}
	for _, address := range addresses {
		a.addresses = append(a.addresses, netip.MustParseAddr(address))
	}
	return a
}

func TestTheNetworkAddressIsOneThatAClassroomReaches(t *testing.T) {
	const on = net.FlagUp | net.FlagRunning
	virtualBox := madeUp("Ethernet 2", on, "192.168.56.1")
	virtualBox.HardwareAddr = net.HardwareAddr{0x0a, 0, 0x27, 0, 0, 5}
	useless := []adapter{
		madeUp("lo", on|net.FlagLoopback, "127.0.0.1", "::1", "10.255.255.254"),
		madeUp("eth0", net.FlagUp, "10.0.0.5"), // unplugged
		madeUp("eth1", on, "169.254.3.4", "fe80::1"),
		madeUp("docker0", on, "172.17.0.1"),
		madeUp("br-0123456789ab", on, "172.18.0.1"),
		madeUp("bridge100", on, "192.168.64.1"),
		madeUp("vEthernet (WSL)", on, "172.20.0.1"),
		madeUp("campus-vpn", on|net.FlagPointToPoint, "10.8.0.2"),
		virtualBox,
	}
	wifi, onlySix := madeUp("wlan0", on, "fe80::2", "2001:db8::2", "192.168.1.20"), madeUp("en0", on, "fe80::3", "2001:db8::3")
	for _, c := range []struct {
		listening string
		more      []adapter
		want      string
	}{
		{"[::]:8080", nil, ""},
		{"[::]:8080", []adapter{wifi}, "192.168.1.20:8080"},
		{"0.0.0.0:9000", []adapter{onlySix, wifi, madeUp("wlan1", on, "10.1.1.1")}, "192.168.1.20:9000"},
		{"[::]:8080", []adapter{onlySix}, "[2001:db8::3]:8080"},
		{"[::]:8080", []adapter{madeUp("vEthernet (External)", on, "198.51.100.4")}, "198.51.100.4:8080"},
		{"127.0.0.1:8080", []adapter{wifi}, ""},
	} {
		got := networkHost(netip.MustParseAddrPort(c.listening), func() []adapter { return slices.Concat(useless, c.more) })
		if got != c.want {
			t.Errorf("on %s with %v: got %q, want %q", c.listening, c.more, got, c.want)
		}
	}
}

func TestTheSystemsAdaptersComeWithTheirAddresses(t *testing.T) {
	if !slices.ContainsFunc(adapters(), func(a adapter) bool { return slices.Contains(a.addresses, netip.MustParseAddr("127.0.0.1")) }) {
		t.Error("127.0.0.1 is not among them")
	}
}
