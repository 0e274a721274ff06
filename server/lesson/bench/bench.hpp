#pragma once

#include <map>

#include "edit/editor.hpp"
#include "proto/class_state.pb.h"
#include "server/lesson/bench/trail.hpp"
#include "server/lesson/clock.hpp"
#include "storage/records.hpp"
#include "sync/frames.hpp"

namespace ropelab {

// One world, with the set-up that a reset goes back to, and the hands over it.
// A call that throws a Refusal has changed nothing.
class Bench {
 public:
  explicit Bench(const BenchRecord& record);
  static BenchRecord first_record(BenchId id, const proto::Snapshot& setup);
  static void check(const proto::Scene& scene);  // Its rules and goals too.

  // Takes the steps that are due, as long as it `has_time`. It makes up for half a second at most.
  void advance(Ticks elapsed, const std::function<bool()>& has_time);
  bool lagging() const { return owed_steps_ >= steps_per_second / 4.0; }
  void play(bool playing);
  bool playing() const { return playing_; }
  void set_speed(double speed);
  void single_step(std::uint32_t steps);
  void still();
  // These start a new run. It is paused, unless it is a puzzle or students could not play it again.
  void reset();
  void load(Actor by, const proto::Snapshot& setup, const proto::Snapshot* now = nullptr);
  proto::KeptBench::State put_away();
  void take_out(const proto::KeptBench::State& state);  // As a new run, with nothing to undo.
  void doze();  // Pauses until wake(), since a student may have no way to play it again.
  void wake();
  std::uint32_t run() const { return run_; }
  std::optional<std::string> take_mishap();  // Once, why the bench had to go back to an earlier state.

  void point(SeatId seat, const proto::Pointer& pointer);
  // What a student carries comes off any locked piece that it is hooked to, if the hand `may_latch`.
  void grab(Actor by, const proto::Grab& grab, bool may_latch);
  bool release(SeatId seat);  // True if that carried or connected something.
  // Takes the hand off the bench, and connects nothing. `why` is a sentence for a seat that held something.
  void withdraw(SeatId seat, const std::string& why = "");
  bool holding(SeatId seat) const;
  bool is_held() const;                 // By anybody.
  bool catching_up(SeatId seat) const;  // With a trail that came late.
  std::vector<SeatId> hands() const;
  // Once, what to tell each seat that did not let go itself, or whose hand met a lock.
  std::map<SeatId, std::string> take_lost_holds();

  int cut(Actor by, const std::vector<proto::Vec>& stroke);       // Returns the number of cuts.
  void act(Actor by, const std::function<void(World&)>& action);  // A hook or the like, by hand.
  std::vector<std::string> edit(Actor by, const proto::Edit& edit);
  void undo(SeatId seat);
  void redo(SeatId seat);
  void undo_students(SeatId seat);
  const Editor& editor() const { return editor_; }
  const proto::Scene& scene() const { return world_.scene(); }
  const proto::Snapshot& snapshot();
  proto::Scene setup_scene() const;
  proto::Scene current_scene() const { return scene_of(world_); }

  std::uint64_t version() const { return version_; }              // Rises whenever something may have moved.
  std::uint64_t scene_version() const { return scene_version_; }  // And this, when pieces or rules may have.
  bool has_news() const { return news_ || moved_; }
  bool in_motion() const;  // Another frame will soon follow.
  // With a snapshot only if something has moved since the last. Push it to encoder() at once.
  proto::Frame take_frame();
  FrameEncoder& encoder() { return encoder_; }

  bool has_unsaved() const { return unsaved_.state; }
  bool has_unsaved_work() const { return unsaved_.setup || unsaved_.controls; }  // More than motion.
  BenchRecord take_unsaved();
  void mark_unsaved() { unsaved_ = {true, true, true}; }

 private:
  struct Hand {
    std::optional<proto::Vec> pointer;
    std::optional<proto::Vec> passed;             // The place before that, if the world has heard of neither.
    std::string piece;                            // What it holds.
    std::optional<proto::Snapshot> before_carry;  // If it carries that.
    Actor owner;
    bool may_latch = true;
    bool met_lock = false;
    bool lagging = false;        // The world has not been told where the pointer is.
    std::optional<Trail> trail;  // While it holds something, if its pointers are timed.
    proto::Vec grabbed_at;
  };
  struct Unsaved {
    bool state = false;
    bool setup = false;
    bool controls = false;
  };

  World restored(const std::string& snapshot);
  void change(const std::function<void()>& action);
  void flip(const std::function<bool()>& undo_or_redo);
  void start_run();
  bool let_go(SeatId seat, bool latching);
  bool latch_pulled(const Hand& hand);
  void move_hand(SeatId seat, Hand& hand);
  void within_locks(Hand& hand, const std::function<void()>& carry);
  void finish_carry(const Hand& hand);
  void forget_lost_holds();
  void note_lost_hold(SeatId seat, const std::string& why);
  void empty_hands(const std::string& why);
  void begin_stretches(Ticks elapsed);
  void stride_hands(int steps_left);
  void end_stretches();
  void skip_trail(SeatId seat);
  void step_until(double still_owed, const std::function<bool()>& has_time);
  void take_steps(std::uint64_t steps);
  bool move_hands_half_way();
  void move_hands();
  void note_motion();
  void roll_back();

  BenchId id_;
  std::optional<std::string> mishap_;
  Editor editor_;
  World world_;
  proto::Snapshot good_;  // The last capture, which is known to be finite.
  Edition good_edition_ = 0;
  bool good_is_current_ = true;
  FrameEncoder encoder_;  // Its last frame is finite too.
  Edition framed_edition_ = 0;
  bool framed_since_good_ = false;
  std::uint32_t run_;
  bool playing_;
  bool dozing_ = false;
  double speed_;
  double owed_steps_ = 0;
  std::map<SeatId, Hand> hands_;
  std::map<SeatId, std::string> lost_holds_;

  std::uint64_t version_ = 1;
  std::uint64_t scene_version_ = 1;
  bool moved_ = true;  // Since the last frame.
  bool news_ = false;  // Anything else that a frame shows has changed, but for the time.
  Unsaved unsaved_;
};

}  // namespace ropelab
