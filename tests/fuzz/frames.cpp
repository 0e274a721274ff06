// A chunk of frames, through the decoder into a client's own engine.
#include "sync/frames.hpp"

#include "client/native/engine.hpp"
#include "tests/fuzz/worlds.hpp"

namespace ropelab {
namespace {

proto::Chunk filmed(const proto::Scene& scene, std::size_t frames) {
  World world(scene);
  FrameEncoder encoder;
  proto::Chunk chunk;
  for (; frames > 0; --frames) {
    for (int step = 0; step < 2 * steps_per_tick; ++step) world.step();
    proto::Frame frame;
    *frame.mutable_snapshot() = world.capture();
    *frame.mutable_readings() = world.readings();
    encoder.push(std::move(frame), true);
    proto::ServerMessage sent;
    sent.ParseFromString(*encoder.update());
    *chunk.add_frames() = sent.frame();
  }
  return chunk;
}

}  // namespace

void try_input(const std::string& input) {
  proto::Chunk chunk;
  if (!chunk.ParseFromString(input)) return;
  FrameDecoder decoder;
  try {
    for (const proto::Frame& frame : chunk.frames()) decoder.take(frame);
  } catch (const Refusal&) {
    return;
  }
  Engine engine;
  engine.take(decoder.frame());
  if (engine.world()) run_a_moment(*engine.world());
}

std::string next_input(const std::string& input, Mutator& mutator) {
  proto::Chunk chunk;
  if (!chunk.ParseFromString(input) || chunk.frames().empty()) {
    return filmed(seed_scene(mutator.below(100)), mutator.one_in(2) ? 1 : 4).SerializeAsString();
  }
  if (mutator.one_in(8)) return mutator.mutate(input);
  const proto::Chunk before = chunk;
  mutator.learn_from(before);
  proto::Frame& frame = *chunk.mutable_frames(mutator.below(chunk.frames_size()));
  if (mutator.one_in(4)) {
    mutator.mutate(chunk);
  } else if (frame.has_delta()) {
    frame.set_delta(mutator.mutate(frame.delta()));
  } else {
    mutator.mutate(*frame.mutable_snapshot());
  }
  return chunk.SerializeAsString();
}

}  // namespace ropelab
