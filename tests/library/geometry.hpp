#pragma once

#include <complex>
#include <numbers>
#include <sstream>
#include <vector>

namespace ropelab {

inline constexpr double pi = std::numbers::pi;

using Point = std::complex<double>;

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream all;
  (all << ... << parts);
  return all.str();
}

// These two are in protobuf's text form.
inline std::string vec(Point point) { return text("{ x: ", point.real(), " y: ", point.imag(), " }"); }

inline std::string stroke(const std::vector<Point>& points) {
  std::string all;
  for (const Point point : points) all += text("stroke ", vec(point), " ");
  return all;
}

}  // namespace ropelab
