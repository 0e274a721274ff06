#include "sync/frames.hpp"

#include <utility>

#include "say/frames.hpp"

namespace ropelab {
namespace {

void inherit_state(proto::Frame& frame, proto::Frame& before) {
  frame.mutable_snapshot()->Swap(before.mutable_snapshot());
  frame.mutable_readings()->Swap(before.mutable_readings());
  frame.mutable_snapshot()->set_step(frame.step());
}

Packet pack_delta(const proto::Frame& frame, std::string delta) {
  proto::ServerMessage message;
  proto::Frame& brief = *message.mutable_frame();
  brief.set_step(frame.step());
  brief.set_run(frame.run());
  brief.set_playing(frame.playing());
  brief.set_sent_ms(frame.sent_ms());
  if (frame.has_speed()) brief.set_speed(frame.speed());
  if (frame.has_attempt()) *brief.mutable_attempt() = frame.attempt();
  brief.set_delta(std::move(delta));
  return pack(message);
}

}  // namespace

void FrameEncoder::lend_state(proto::Frame& next) {
  if (!latest().has_snapshot()) return;
  inherit_state(next, *latest_.mutable_frame());
  lent_scene_ = &next.snapshot().scene();
}

void FrameEncoder::push(proto::Frame frame, bool fleeting) {
  proto::ServerMessage message;
  proto::Frame& next = *message.mutable_frame() = std::move(frame);
  moved_ = next.has_snapshot();
  std::optional<std::string> delta;
  if (moved_) {
    if (keeps_scene(next.snapshot().scene()) && fleeting && update_) delta = deltas_.write(next);
    if (!delta) start_afresh();
  }
  sent_delta_ = delta.has_value();
  update_ = delta ? pack_delta(next, std::move(*delta)) : pack(message);
  exact_ = moved_ && !delta ? update_ : nullptr;
  if (!moved_) inherit_state(next, *latest_.mutable_frame());
  latest_ = std::move(message);
}

bool FrameEncoder::keeps_scene(const proto::Scene& scene) {
  if (std::exchange(lent_scene_, nullptr) == &scene) return true;
  const std::string before = std::exchange(scene_, scene.SerializeAsString());
  return scene_ == before;
}

const Packet& FrameEncoder::whole() {
  start_afresh();
  return exact();
}

const Packet& FrameEncoder::exact() {
  if (!exact_) exact_ = pack(latest_);
  return exact_;
}

const proto::Frame& FrameDecoder::take(proto::Frame frame) {
  if (!frame.has_snapshot() && !frame_.has_snapshot()) throw Refusal(say::first_frame_empty());
  moved_ = frame.state_case() != proto::Frame::STATE_NOT_SET;
  if (!moved_) inherit_state(frame, frame_);
  if (frame.has_delta()) {
    const std::string delta = std::move(*frame.mutable_delta());
    frame.clear_readings();
    frame.clear_hands();
    frame.clear_instants();
    frame.mutable_snapshot()->set_step(frame.step());
    deltas_.read(delta, frame_.snapshot().scene(), frame);
    frame.mutable_snapshot()->mutable_scene()->Swap(frame_.mutable_snapshot()->mutable_scene());
  }
  frame_ = std::move(frame);
  return frame_;
}

}  // namespace ropelab
