#pragma once

#include <cstdint>
#include <string>

namespace ropelab {

// The host by which other machines reach a server bound to `bind`. Nothing is sent to find it.
std::string reachable_host(const std::string& bind);

std::string http_url(const std::string& host, std::uint16_t port);

}  // namespace ropelab
