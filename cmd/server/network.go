package main

import (
	"net"
	"net/netip"
	"regexp"
)

// adapter is a network interface with its addresses.
type adapter struct {
	net.Interface
	addresses []netip.Addr
}

// These mark the adapters of containers, virtual machines and VPNs, which a classroom cannot reach.
var (
	virtualName = regexp.MustCompile(`(?i)^(docker|podman|cni|flannel|lx[cd]br|incusbr|virbr|br-[0-9a-f]{12}|bridge1\d\d|veth[0-9a-f]{4}|` +
		`vmnet|vboxnet|u?tun|tap|wg|zt|tailscale|zerotier|vmware|virtualbox|vethernet \((wsl|default switch|nat))`)
	// Windows calls VirtualBox's adapter "Ethernet 2".
	virtualHardware = regexp.MustCompile(`^(0a:00:27|00:50:56:c0)`)
)

// adapters returns none if the system will not list them.
func adapters() (all []adapter) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		found := adapter{Interface: each}
		networks, _ := each.Addrs()
		for _, network := range networks {
			if prefix, err := netip.ParsePrefix(network.String()); err == nil {
				found.addresses = append(found.addresses, prefix.Addr())
			}
		}
		all = append(all, found)
	}
	return all
}

func (a adapter) leadsOutside() bool {
	return a.Flags&(net.FlagRunning|net.FlagLoopback|net.FlagPointToPoint) == net.FlagRunning &&
		!virtualName.MatchString(a.Name) && !virtualHardware.MatchString(a.HardwareAddr.String())
}

// networkHost returns the host and port at which other devices reach a listener on every address, or "".
// It prefers IPv4, which is short enough to type.
func networkHost(listening netip.AddrPort, list func() []adapter) string {
	if !listening.Addr().Unmap().IsUnspecified() {
		return ""
	}
	var best netip.Addr
	for _, a := range list() {
		for _, address := range a.addresses {
			if a.leadsOutside() && address.IsGlobalUnicast() && (!best.IsValid() || best.Is6() && address.Is4()) {
				best = address
			}
		}
	}
	if !best.IsValid() {
		return ""
	}
	return netip.AddrPortFrom(best, listening.Port()).String()
}
