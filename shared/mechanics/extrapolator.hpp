#pragma once

namespace ropelab::engine {

// Turns a quantity's means over sub-steps into its value at the end of the last, by the parabola that has the
// last three means.
class Extrapolator {
 public:
  double add(double mean, double seconds) {
    const double span = seconds + seconds_;
    const double slope = seconds_ > 0 ? (mean - mean_) / span : 0;
    const double curve = earlier_seconds_ > 0 ? (slope - slope_) / (span + earlier_seconds_) : 0;
    mean_ = mean;
    slope_ = slope;
    earlier_seconds_ = seconds_;
    seconds_ = seconds;
    return mean + seconds * (slope + span * curve);
  }

 private:
  double mean_ = 0;
  double slope_ = 0;
  double seconds_ = 0;
  double earlier_seconds_ = 0;
};

}  // namespace ropelab::engine
