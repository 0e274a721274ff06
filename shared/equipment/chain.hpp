#pragma once

#include "equipment/flexible.hpp"

namespace ropelab::engine {

// A rope with mass: a row of beads, on equal links that can only pull. Each end bead has half the mass of the
// others, so a cut through a bead leaves two such chains, and the nth harmonic of a chain of k links is lower
// than a string's by only (n pi / k)^2 / 24.
//
// Its bodies are one that only shows its middle, and then the beads from end a to end b. A place on it is
// named by `along`: metres from end a.
class Beads : public Flexible {
 public:
  explicit Beads(const Order& order);

  std::optional<Vec> lies_at(std::size_t end, const proto::Piece& piece,
                             const proto::PieceState* state) const override;
  void fasten(const std::array<Fastening, 2>& ends, const Order& order, const proto::PieceState* state,
              const Surroundings& around) override;
  Vec end_position(std::size_t end) const override { return bodies[end_body(end)].position(); }
  std::size_t end_body(std::size_t end) const override { return end == 0 ? 1 : bodies.size() - 1; }
  void describe(const proto::Scene& scene, proto::Piece& piece) const override;
  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override;

  int count() const { return static_cast<int>(bodies.size()) - 1; }
  bool is_tied(std::size_t end) const { return tied_[end]; }
  double along(std::size_t body) const { return static_cast<double>(body - 1) * link_length_; }
  std::size_t body_at(double along) const;
  std::size_t body_nearest(Vec place) const;

  // The bodies at which a stroke cuts it, in rising order, and leaving no part too small for a scene.
  std::vector<std::size_t> crossings(const std::vector<Vec>& stroke) const;
  // Makes copies of its piece and its state into those of the part between two of its bodies.
  void keep_part(std::size_t first, std::size_t last, const proto::Scene& scene, proto::Piece& piece,
                 proto::PieceState& state) const;

 private:
  void hang(std::array<Vec, 2> ends, const Order& order, const Surroundings& around);

  double link_length_;
  std::array<bool, 2> tied_{};
};

}  // namespace ropelab::engine
