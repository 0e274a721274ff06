#include "server/net/addresses.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>

namespace ropelab {
namespace {

// The class is least likely to be behind a container's bridge, a tunnel or a self-assigned address.
int promise_of(std::string_view interface, std::string_view address) {
  constexpr std::array virtual_kinds = {"docker", "br-", "veth", "virbr", "vmnet",    "vbox",
                                        "lx",     "tun", "tap",  "wg",    "tailscale"};
  if (address.starts_with("169.254.")) return 1;
  return std::ranges::any_of(virtual_kinds, [&](auto kind) { return interface.starts_with(kind); }) ? 2 : 3;
}

}  // namespace

std::string reachable_host(const std::string& bind) {
  if (bind != "0.0.0.0" && bind != "::") return bind;
  std::string host = "127.0.0.1";
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return host;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);

  int best = 0;
  for (const ifaddrs* each = first; each; each = each->ifa_next) {
    if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET) continue;
    if (!(each->ifa_flags & IFF_RUNNING) || (each->ifa_flags & IFF_LOOPBACK)) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
              text.size());
    if (const int promise = promise_of(each->ifa_name, text.data()); promise > best) {
      best = promise;
      host = text.data();
    }
  }
  return host;
}

std::string http_url(const std::string& host, std::uint16_t port) {
  const bool ipv6 = host.find(':') != std::string::npos;
  return "http://" + (ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

}  // namespace ropelab
