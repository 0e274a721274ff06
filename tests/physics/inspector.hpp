#pragma once

#include <map>
#include <string>

#include "lines.hpp"
#include "world/world.hpp"

namespace ropelab {

// Checks, after each step, what must hold however a bench is handled.
class Inspector {
 public:
  // Somebody cut, hooked or removed something, so the next step is not compared with the last.
  void forget();
  void look(const World& world);

  // The first fault of each kind.
  const std::map<std::string, std::string>& faults() const { return faults_; }

 private:
  struct Round {
    double route = 0;
    double shape = 0;
  };

  // Since the bench last changed.
  struct Energy {
    std::optional<double> balance;
    double least = HUGE_VAL;  // With no hand on, and less the work of motors.
    double most_moving = 0;
    int ticks = 0;
  };

  struct Track {
    Vec at;
    Vec move;
    int reversals = 0;
  };

  void report(const std::string& kind, const std::string& what);
  void check_clearance(const proto::Snapshot& snapshot, int rope);
  void check_strain(const proto::PieceState& rope, const proto::PieceReadings& readings);
  void check_rattle(const std::string& name, Vec at);
  void check_restoring();
  void check_energy(const World& world, const proto::Readings& readings);

  std::uint64_t step_ = 0;
  proto::Snapshot snapshot_;
  Edition edition_ = 0;
  std::map<std::string, std::string> faults_;
  std::map<std::pair<int, int>, Round> rounds_;  // By rope and wheel.
  std::map<std::string, int> stretched_steps_;
  std::map<std::string, int> overloaded_steps_;
  std::map<std::string, Track> tracks_;
  Energy energy_;
};

double rope_length(const proto::Snapshot& snapshot);

}  // namespace ropelab
