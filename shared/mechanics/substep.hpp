#pragma once

#include <cstdint>
#include <vector>

#include "mechanics/system.hpp"

namespace ropelab::engine {

// Takes a system through h seconds by the implicit midpoint rule:
//
//   mass x (v1 - v0) = h x forces + sum of mean line x impulse,   q1 = q0 + h (v0 + v1) / 2.
//
// A row's mean line is that for which rate x h is exactly its change of gap. So energy and momenta are kept
// whatever h is, and a part with no mass simply balances the forces on it. move() finds q1 by Newton's
// method; finish() then makes v1 agree with the rows as they lie there.
//
// In smooth motion that correction would lose a little energy each time. Half of it is therefore carried
// over and given, the other way, as the next sub-step begins, which makes the pair symmetric in time.
class Substep {
 public:
  enum class Scheme : std::uint8_t {
    keeping,  // As above.
    damping,  // Backward Euler. What is too fast to follow dies at once, and turns to heat.
    mending,  // Only closes part of each violated gap; nothing gains speed.
  };

  static constexpr double turn_tolerance = 1e-6;  // Radians, of a force's direction.

  explicit Substep(System& system) : system_(system) {}

  // Starts from the present positions, at which the rows have been measured.
  void begin();
  // Moves the freedoms, and returns whether Newton's method converged.
  bool move(double seconds, Scheme scheme);
  void rewind();
  // Sets the velocities and the rows' forces, and returns the energy that came and went.
  // If it was too long to be `resolved`, what the end's corrections take is heat.
  Ledger finish(bool resolved);

  // Of the move, in radians a second: the frequency of what swings or springs, and the fastest spin. What
  // topples or buckles has no frequency, but `toppling` counts it as if it had.
  double frequency(bool toppling) const;
  double spin() const;
  // The most metres by which the move broke a row.
  double breach() const;
  // Whether a row that bore next to nothing now bears a load.
  bool jerks() const;
  // Whether the rows are less broken than they were, by their firmness.
  bool improves() const;
  bool was_smooth() const { return smooth_; }

  // A bouncy stop is left out of the move, so that its impact can be found, until it is told to rest.
  bool watches(std::size_t row) const { return members_[row].watched; }
  void rest(std::size_t row) { members_[row].watched = false; }
  const Row::Line& start_of(std::size_t row) const { return members_[row].from; }

 private:
  // A row's part.
  struct Member {
    Row::Line from;
    bool watched = false;
    double goal = 0;      // For its gap.
    double forecast = 0;  // Its gap after the last solve, were it straight.
    double miss = 0;      // By how much that was wrong.
    double strain = 0;    // An impulse that it may come to bear, though it has none yet.
    double carry = 0;
    double impulse = 0;  // These three are the move's.
    double rate = 0;
    Row::State state = Row::State::between;
  };

  // A freedom's part.
  struct Share {
    double from = 0;
    double carried = 0;  // The impulse that was carried over,
    double lead = 0;     // and the starting velocity with that.
    double mass = 0;     // These two make its equation.
    double momentum = 0;
    double guess = 0;      // The velocity before the last solve.
    double brace = 0;      // The impulse with which its rows swing it into line, for each radian.
    double caution = 0;    // Mass that holds it near its guess.
    double mean = 0;       // The move's velocity.
    double coasting = 0;   // The velocity at the end, before finish() corrects it.
    bool levered = false;  // A row acts off its centre,
    bool swung = false;    // and its body is not round.
  };

  // Of a row that has an equation for its turning, after those of the laws.
  struct Turning {
    double length = 0;
    bool pulls = false;  // So that it swings back, and does not buckle.
    std::optional<double> ripple;
  };

  // A one-sided spring's impulse in the move, before it is bounded,
  struct Push {
    double impulse = 0;
    double steepness = 0;  // and by how much that falls for each metre of its gap at the end.
  };

  // The share of the way along the sub-step at which forces are taken.
  double theta() const { return scheme_ == Scheme::keeping ? 0.5 : 1; }
  // More than an ideal part's trace of mass could account for.
  bool is_felt(double impulse) const { return std::abs(impulse) > 1e-3 * system_.lightest * h_; }
  bool takes_part(std::size_t row) const;
  void carry_over();
  void prepare();
  void place();
  bool converged(int round);
  Row::Line mean_line(std::size_t row) const;
  void write_law(std::size_t row, const Row::Line& line);
  Push one_sided_push(std::size_t row) const;
  double one_sided_miss(std::size_t row) const;
  void write_turning(std::size_t row, const Row::Line& line);
  void solve_within_strides();

  bool arrives() const;
  bool is_gentle_damper(const Row& row) const;
  void coast();
  bool write_end_laws();
  double most_unreturned() const;
  Ledger book(bool& snapped);
  Ledger finish_mending();

  System& system_;
  std::vector<Member> members_;
  std::vector<Share> shares_;
  std::vector<Turning> turnings_;
  double start_ = 0;  // Seconds into the step.
  double h_ = 0;
  Scheme scheme_ = Scheme::keeping;
  bool carrying_ = false;
  bool smooth_ = false;
  bool rough_ = false;
};

}  // namespace ropelab::engine
