#pragma once

#include <functional>

#include "base/phrase.hpp"
#include "server/lesson/bench/instants.hpp"
#include "server/lesson/common/clock.hpp"
#include "storage/records.hpp"
#include "sync/frames.hpp"
#include "world/world.hpp"

namespace ropelab {

// A world that runs: paused or playing at some speed. If its numbers overflow, it goes back to the last
// state that was captured or framed.
class Simulation {
 public:
  Simulation(const BenchRecord& record, const proto::Snapshot& setup, FrameEncoder& frames,
             std::function<void()> went_back);

  World& world() { return world_; }  // Whoever changes it must then call one of the next two.
  void note_motion();
  void note_change();  // Of pieces, rules or the set-up.
  const proto::Scene& scene() const { return world_.scene(); }
  const proto::Snapshot& snapshot();
  std::uint64_t version() const { return version_; }              // Rises whenever something may have moved.
  std::uint64_t scene_version() const { return scene_version_; }  // And this, at each note_change().

  void restore(const std::string& snapshot, const proto::Snapshot& setup);  // The set-up, if need be.
  void start_run();                                                         // Paused, unless it is a puzzle.
  std::uint32_t run() const { return run_; }
  std::optional<Phrase> take_mishap();  // Once, why it had to go back to an earlier state.

  void play(bool playing);
  void doze();  // Pauses until wake(), since a student may have no way to play it again.
  void wake();
  bool playing() const { return playing_; }
  bool playing_or_dozing() const { return playing_ || dozing_; }
  bool moving() const { return playing_ && !world_.at_rest(); }
  void set_speed(double speed);  // Throws a Refusal.
  double speed() const { return speed_; }

  void owe_steps_for(Ticks elapsed);  // It makes up for half a second at most.
  double owed_steps() const { return owed_steps_; }
  void take_owed_steps(int steps);
  void take_steps(std::uint64_t steps);

  bool has_news() const { return moved_ || speed_changed_; }
  // With a snapshot only if something has moved since the last. Push it to the encoder at once.
  proto::Frame take_frame();

  bool has_unsaved() const { return unsaved_.state; }
  bool has_unsaved_work() const { return unsaved_.setup || unsaved_.controls; }  // More than motion.
  void move_into(BenchRecord& record, const proto::Snapshot& setup);
  void mark_unsaved() { unsaved_ = {true, true, true}; }

 private:
  struct Unsaved {
    bool state = false;
    bool setup = false;
    bool controls = false;
  };

  World restored(const std::string& snapshot, const proto::Snapshot& setup);
  void roll_back();

  std::function<void()> went_back_;
  std::optional<Phrase> mishap_;
  World world_;
  proto::Snapshot good_;  // The last capture, which is known to be finite.
  Edition good_edition_ = 0;
  bool good_is_current_ = true;
  FrameEncoder& frames_;  // Its last frame is finite too.
  Edition framed_edition_ = 0;
  bool framed_since_good_ = false;
  Instants instants_;

  std::uint32_t run_;
  bool playing_;
  bool dozing_ = false;
  double speed_;
  double owed_steps_ = 0;

  std::uint64_t version_ = 1;
  std::uint64_t scene_version_ = 1;
  bool moved_ = true;  // Since the last frame.
  bool speed_changed_ = false;
  Unsaved unsaved_;
};

bool is_play_speed(double speed);

}  // namespace ropelab
