#pragma once

namespace ropelab::schema {

// Whether two connections, or two surfaces, are between the same two things.
template <class Pair>
bool same_pair(const Pair& one, const Pair& other) {
  return (one.a() == other.a() && one.b() == other.b()) || (one.a() == other.b() && one.b() == other.a());
}

}  // namespace ropelab::schema
