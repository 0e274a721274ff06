// A server's name among several behind one proxy, which routes by it.
#pragma once

#include <string>

namespace ropelab {

// From a character that codes use, or from a name such as "ropelab-1" that ends in its place among them.
// 0 for an empty name. Throws a Refusal.
char node_named(const std::string& name);

}  // namespace ropelab
