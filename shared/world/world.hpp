#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/phrase.hpp"
#include "proto/readings.pb.h"
#include "proto/snapshot.pb.h"

namespace ropelab {

struct Glimpse;

inline constexpr int steps_per_second = 240;
inline constexpr int steps_per_tick = 4;

using SeatId = std::uint32_t;
using Edition = std::uint64_t;  // Of a bench's structure. No two worlds share one.

struct PortPlace {
  enum class Kind : std::uint8_t { point, end, teeth, shaft, rim, slide };

  std::string name;  // "piece.port"
  Kind kind = Kind::point;
  proto::Vec at;     // For teeth, a shaft or a rim, the wheel's centre. For a slide, its middle.
  bool free = true;  // It has no connection.
};

// A place on a piece.
struct Spot {
  proto::Vec at;
  proto::Vec local;  // As the piece's `points` would give it.
  std::string port;  // The name of one that is there, if any.
};

// One bench's physics. It has no clock of its own, and the same calls give the same run.
// Bad input throws a Refusal and changes nothing. Use each World from one thread at a time.
class World {
 public:
  explicit World(const proto::Scene& scene);
  explicit World(const proto::Snapshot& snapshot);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  void step();
  std::uint64_t steps() const;
  // Nothing would change by stepping, so wait() may move the clock instead.
  bool at_rest() const;
  void wait(std::uint64_t steps);
  // False once a number has grown past what a snapshot may hold; go back to an earlier snapshot.
  bool finite() const;

  const proto::Scene& scene() const;
  proto::Snapshot capture() const;
  // The forces include the last step's impacts and snaps, as their impulse over that step.
  proto::Readings readings() const;
  // A capture without allocating. `edition` starts at 0 and goes with the snapshot, whose scene object is
  // left alone for as long as it is current.
  void capture(proto::Snapshot& earlier, Edition& edition) const;
  // Readings whose forces include the impacts and snaps of all the steps since the last call, so that the
  // area under a graph of them is the impulse.
  void take_readings(proto::Readings& earlier);
  void glimpse(Glimpse& earlier) const;
  std::vector<proto::Hand> hands() const;  // Those that hold something.
  // A scene that starts where the bench is now.
  proto::Scene as_scene() const;
  std::vector<PortPlace> ports() const;
  // How far the first port's piece must move for the two to fit.
  proto::Vec gap(const proto::Connection& ports) const;
  // Nothing, if the piece is not there. A port within `reach` stands in for the place, if it can serve as one
  // side of a `clamp`, or of a plain hook.
  std::optional<Spot> spot(const std::string& piece, const proto::Vec& at, double reach, bool clamp) const;
  // The connection that this piece would make, if it were let go of where it is.
  // `why_not` gets the phrase of its refusal.
  std::optional<proto::Latch> latch(const std::string& piece, Phrase* why_not = nullptr) const;

  // A seat has one hand; grabbing again lets go first. Pulling acts as the world steps, while
  // carrying moves the piece at once, and so also works on a paused bench.
  // A carry takes the pieces `along` too, and whatever rests on any of them. A piece that is carried alone
  // swings on its ropes and hinges.
  void grab(SeatId seat, const std::string& piece, const proto::Vec& at, bool carry = false,
            const std::vector<std::string>& along = {});
  void move(SeatId seat, const proto::Vec& to);  // Ignored if the hand is empty.
  // Lets go and makes the connection that the hand's latch shows, which it returns.
  std::optional<proto::Connection> release(SeatId seat);
  void drop(SeatId seat);  // Lets go and connects nothing.

  // Those pieces, with all that is hooked to them or rests on them.
  std::vector<std::string> cargo(const std::vector<std::string>& pieces) const;
  // Turns that cargo by some radians about a place, and then moves it, as far as the bench's edges allow.
  // Nothing swings: ropes to what stays are paid out or taken in.
  void shift(const std::vector<std::string>& pieces, const proto::Vec& by, double turn = 0,
             const proto::Vec& about = {});
  // Seats it on whatever it is in or just above, if it is loose.
  void set_down(const std::vector<std::string>& pieces, bool may_turn = true);
  // Makes a connection from any distance, by bringing the first port's piece to a clear place at the second.
  void bring(const proto::Connection& connection);

  // Returns the number of cuts. The part with end a keeps the rope's id. `ropes` gets the id of the rope
  // that each part came from, by the part's own.
  int cut(const std::vector<proto::Vec>& stroke, std::map<std::string, std::string>* ropes = nullptr);
  // The ports must be within reach of each other; the first one's piece snaps into place if it can.
  void hook(const proto::Connection& connection);
  // As hook(), and then makes each mesh, and each hook on an axle, for which that piece is now in place.
  void snap(const proto::Connection& connection);
  void unhook(const proto::Connection& connection);
  void remove(const std::string& piece);
  // Takes any edited snapshot as the new state. Hands keep hold of what is still there.
  void change(const proto::Snapshot& snapshot);

  // The rope that lies along a stroke, pulled tight: its wraps, and its ends as a_at and b_at.
  // With `loop`, the belt round the wheels that the closed stroke encloses.
  proto::Piece trace(const std::vector<proto::Vec>& stroke, bool loop) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ropelab
