#pragma once

#include "mechanics/grip.hpp"
#include "rope/belt.hpp"
#include "rope/rope.hpp"
#include "world/carrying.hpp"
#include "world/world.hpp"

namespace ropelab::engine {

// What a seat holds, in terms that outlast a rig.
struct Hold {
  std::string piece;
  bool carrying = false;
  std::size_t body = 0;  // Which of its bodies, and where on that,
  Vec local;
  double along = 0;  // or where on its cord.
  Vec target;
  double work = 0;
  std::vector<std::string> with;    // What was chosen to be carried with it,
  std::vector<std::string> riders;  // and what rested on any of those as they were taken.
  bool hangs = false;               // It stood on nothing then.
  Vec offset;                       // From the grip to the pointer, if all is carried by a rope's end.
};

// Without what has gone from the bench since.
Cargo cargo_of(const Rig& rig, const Hold& hold);

// The part of a piece that is nearest to a point. Refuses a piece that cannot be moved that way.
Hold choose_hold(const Rig& rig, int piece, Vec at, bool carry);

// A hold at work in one rig, which must outlive it.
class Hand {
 public:
  Hand(Rig& rig, SeatId seat, Hold hold);
  Hand(const Hand&) = delete;
  Hand& operator=(const Hand&) = delete;
  ~Hand();

  void aim(Vec target);
  Hold hold() const;
  int piece() const { return piece_; }
  Vec grip() const;
  // The end of a rope or spring that it holds, if it does.
  std::optional<std::size_t> end() const;
  std::optional<proto::Latch> latch() const;
  proto::Hand describe() const;

 private:
  Rig& rig_;
  SeatId seat_;
  Hold hold_;
  int piece_;
  Body fingers_;
  Rope* rope_ = nullptr;
  Belt::Hold* on_belt_ = nullptr;
  std::optional<Grip> grip_;
};

}  // namespace ropelab::engine
