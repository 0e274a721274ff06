// Tests that draw their masses, sizes and angles at random. ROPELAB_DRAWS sets how many times.
#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <random>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "scene/scene_file.hpp"
#include "schema/fields.hpp"
#include "series.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/settings.hpp"

namespace ropelab {

inline constexpr double pi = std::numbers::pi;

class Drawn : public testing::Test {
 protected:
  void repeat(const std::function<void()>& experiment) {
    const int draws = setting("ROPELAB_DRAWS", 20);
    for (seed_ = 1; seed_ <= draws; ++seed_) {
      random_.seed(seed_);
      g = between(1.6, 25);
      rig = Rig(g);
      try {
        experiment();
      } catch (const Refusal& refusal) {
        ADD_FAILURE() << refusal.what() << context();
      }
    }
  }

  double between(double low, double high) { return std::lerp(low, high, std::ldexp(random_(), -32)); }
  int whole(int low, int high) { return static_cast<int>(between(low, high + 1)); }
  // Each decade is as likely as any other.
  double spread(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }
  // One experiment's masses lie within a million to one: every other seed has them a hundred times heavier.
  double mass() { return (seed_ % 2 == 0 ? 100 : 1) * sprung_mass(); }
  // No more than the stiffest spring and the strongest puller are made for.
  double sprung_mass() { return spread(0.001, 1000); }
  double mass_or_ideal() { return whole(0, 2) == 0 ? 0 : mass(); }

  void run(double from, double to, const std::vector<std::string>& names) {
    read = measure(rig.scene, from, to, names);
  }

  // Within 0.1 %, or that much of a hundredth of `scale` where the answer is a small difference.
  void expect(const std::string& what, double got, double want, double scale = 0) const {
    EXPECT_NEAR(got, want, 1e-3 * std::max(std::abs(want), scale / 100)) << what << context();
  }
  void expect_mean(const std::string& name, double want, double scale = 0) const {
    expect(name, read.at(name).mean(), want, scale);
  }
  void expect_slope(const std::string& name, double want, double scale = 0) const {
    expect("slope of " + name, read.at(name).slope(), want, scale);
  }

  double g = 0;
  Rig rig;
  std::map<std::string, Series> read;

 private:
  std::string context() const { return "\nseed " + std::to_string(seed_) + ": " + print_scene(rig.scene); }

  std::mt19937 random_;
  int seed_ = 0;
};

}  // namespace ropelab
