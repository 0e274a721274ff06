// A reading against time, and what a student would take from its graph.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "scene/named_readings.hpp"
#include "world/world.hpp"

namespace ropelab {

struct Series {
  std::vector<double> times;
  std::vector<double> values;

  void add(double time, double value) {
    times.push_back(time);
    values.push_back(value);
  }

  double mean() const { return std::accumulate(values.begin(), values.end(), 0.0) / values.size(); }
  double max() const { return std::ranges::max(values); }
  double min() const { return std::ranges::min(values); }
  double range() const { return max() - min(); }
  double change() const { return values.back() - values.front(); }
  double two_s_over_t2() const { return 2 * change() / std::pow(times.back() - times.front(), 2); }

  // Of the least-squares line.
  double slope() const {
    const double middle = std::accumulate(times.begin(), times.end(), 0.0) / times.size();
    double covariance = 0;
    double variance = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
      covariance += (times[i] - middle) * (values[i] - values[0]);
      variance += (times[i] - middle) * (times[i] - middle);
    }
    return covariance / variance;
  }

  // Between upward crossings of the middle of the range.
  double period() const {
    const double middle = (max() + min()) / 2;
    std::vector<double> rises;
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (values[i - 1] >= middle || values[i] < middle) continue;
      rises.push_back(
          std::lerp(times[i - 1], times[i], (middle - values[i - 1]) / (values[i] - values[i - 1])));
    }
    return rises.size() > 1 ? (rises.back() - rises.front()) / (rises.size() - 1) : NAN;
  }
};

// Each step's readings from one time to another.
inline std::map<std::string, Series> measure(const proto::Scene& scene, double from, double to,
                                             const std::vector<std::string>& names) {
  std::map<std::string, Series> all;
  for (World world(scene); world.steps() <= to * steps_per_second; world.step()) {
    const double time = static_cast<double>(world.steps()) / steps_per_second;
    if (time < from) continue;
    const proto::Snapshot snapshot = world.capture();
    const proto::Readings readings = world.readings();
    for (const std::string& name : names) all[name].add(time, named_reading(name, snapshot, readings));
  }
  return all;
}

}  // namespace ropelab
