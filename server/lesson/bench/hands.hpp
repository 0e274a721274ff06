#pragma once

#include <map>

#include "edit/editor.hpp"
#include "server/lesson/bench/simulation.hpp"
#include "server/lesson/bench/trail.hpp"

namespace ropelab {

// The hands over a bench: where each points, and what it holds. A call that throws a Refusal has changed
// nothing.
class Hands {
 public:
  Hands(Simulation& simulation, Editor& editor)
      : simulation_(simulation), world_(simulation.world()), editor_(editor) {}

  void point(SeatId seat, const proto::Pointer& pointer);
  // What a student carries comes off any locked piece that it is hooked to, if the hand `may_latch`.
  void grab(Actor by, const proto::Grab& grab, bool may_latch);
  bool release(SeatId seat);  // True if that carried or connected something.
  // Takes the hand off the bench, and connects nothing. A seat that held something is told `why`.
  void withdraw(SeatId seat, const Phrase& why = {});
  void withdraw_all(const Phrase& why);  // From a world that has been replaced.
  // Brings the hands to their pointers first, and empties those whose piece the `change` takes away.
  void change_world(const std::function<void()>& change);

  bool holding(SeatId seat) const;
  bool any_holding() const;
  bool any_carrying() const;
  bool catching_up(SeatId seat) const;  // With a trail that came late.
  std::vector<SeatId> seats() const;
  // Once, what to tell each seat that did not let go itself, or whose hand met a lock.
  std::map<SeatId, Phrase> take_lost_holds();

  // These guide the world through a frame's steps, in this order.
  void begin_stretches(Ticks elapsed);
  bool move_half_way();
  void move_to_pointers();
  void stride(int steps_left);
  void end_stretches();

  bool has_news() const { return news_; }
  void add_to(proto::Frame& frame);

 private:
  struct Hand {
    std::optional<proto::Vec> pointer;
    std::optional<proto::Vec> passed;             // The place before that, if the world has heard of neither.
    std::string piece;                            // What it holds.
    std::optional<proto::Snapshot> before_carry;  // If it carries that,
    std::vector<std::string> along;               // and these with it.
    Actor owner;
    bool may_latch = true;
    bool met_lock = false;
    bool lagging = false;        // The world has not been told where the pointer is.
    std::optional<Trail> trail;  // While it holds something, if its pointers are timed.
    proto::Vec grabbed_at;

    std::vector<std::string> pieces() const;
  };

  bool let_go(SeatId seat, bool latching);
  void set_down(Hand& hand);
  bool latch_pulled(const Hand& hand);
  void move_hand(SeatId seat, Hand& hand);
  void within_locks(Hand& hand, const std::function<void()>& carry);
  void finish_carry(const Hand& hand);
  void forget_lost_holds();
  void note_lost_hold(SeatId seat, const Phrase& why);
  void skip_trail(SeatId seat);

  Simulation& simulation_;
  World& world_;
  Editor& editor_;
  std::map<SeatId, Hand> hands_;
  std::map<SeatId, Phrase> lost_holds_;
  bool news_ = false;  // Since the last frame.
};

}  // namespace ropelab
