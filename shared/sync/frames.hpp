// A bench's frames, to the wire and back. A frame on the wire says only what has changed.
#pragma once

#include "sync/delta.hpp"
#include "sync/packet.hpp"

namespace ropelab {

class FrameEncoder {
 public:
  // A frame without a snapshot says that nothing has moved; the first must have one.
  // One that is `fleeting` will soon be replaced, and may be sent as a quantised delta.
  void push(proto::Frame frame, bool fleeting);

  // Takes the snapshot and readings out of the last frame, so that the next can be written over them and
  // pushed. To change the scene, replace the snapshot.
  void lend_state(proto::Frame& next);

  // The last frame pushed, for whoever got the one before it.
  const Packet& update() const { return update_; }
  const Packet& exact_update() { return moved_ ? exact() : update_; }  // If they read no deltas.
  const Packet& whole();                                               // For anybody.

  const proto::Frame& latest() const { return latest_.frame(); }
  bool sent_delta() const { return sent_delta_; }
  void start_afresh() { deltas_.forget(); }  // The next delta needs only the scene.

 private:
  bool keeps_scene(const proto::Scene& scene);
  const Packet& exact();

  proto::ServerMessage latest_;
  std::string scene_;
  const proto::Scene* lent_scene_ = nullptr;
  DeltaCoder deltas_;
  bool moved_ = false;
  bool sent_delta_ = false;
  Packet update_;
  Packet exact_;  // Made when first asked for.
};

class FrameDecoder {
 public:
  // Returns the frame complete with snapshot and readings. One that does not follow from the frames
  // before throws a Refusal.
  const proto::Frame& take(proto::Frame frame);
  const proto::Frame& frame() const { return frame_; }
  bool moved() const { return moved_; }  // False if that frame only repeated the state before it.

 private:
  proto::Frame frame_;
  DeltaCoder deltas_;
  bool moved_ = false;
};

}  // namespace ropelab
