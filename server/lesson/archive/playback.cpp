#include "server/lesson/archive/playback.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "equipment/dimensions.hpp"
#include "equipment/vectors.hpp"
#include "say/recordings.hpp"
#include "schema/kinds.hpp"
#include "server/lesson/bench/recorder.hpp"
#include "server/lesson/common/stored.hpp"
#include "sync/recording.hpp"
#include "world/world.hpp"

namespace ropelab {
namespace {

constexpr std::size_t part_bytes = 384 << 10;
// Veiling takes time, in which the lesson's other disk work waits.
constexpr std::size_t veiled_part_chunks = 2;
constexpr std::size_t remembered_chunks = 32;
constexpr int most_marks = 10'000;
constexpr std::uint64_t run_up_steps = 8;
constexpr std::uint64_t run_up_ms = 1000;  // In slow motion, those steps take many frames.

std::string idle_frame_of(Recordings& recordings) {
  if (auto frame = recordings.idle_frame()) return std::move(*frame);
  throw Refusal(say::no_recorded_bench());
}

bool hides_anything(const std::string& bytes) {
  const auto chunk = stored<proto::Chunk>(bytes);
  const auto hides = [](const proto::Snapshot& snapshot) {
    return !snapshot.scene().rules().hidden().empty();
  };
  return hides(chunk.start()) || std::ranges::any_of(chunk.frames(), hides, &proto::Frame::snapshot);
}

PlacedChunk veiled(const PlacedChunk& chunk, std::uint64_t from_ms, const Hidden& hidden) {
  return rewrite(chunk, from_ms, [&](proto::Frame& frame) {
    Hidden names = hidden_in(frame.snapshot().scene());
    names.insert(hidden.begin(), hidden.end());
    veil(frame, names);
  });
}

// A class that is shown a replay asks for the same chunks at the same time.
PlacedChunk veiled_once(PlacedChunk chunk, std::uint64_t from_ms, const Hidden& hidden) {
  using Question = std::tuple<std::uint64_t, std::uint64_t, Hidden, std::string>;
  static std::mutex mutex;
  static std::deque<std::pair<Question, PlacedChunk>> remembered;
  Question question{chunk.start_ms, from_ms, hidden, chunk.bytes};
  std::unique_lock lock(mutex);
  for (const auto& [asked, answer] : remembered) {
    if (asked == question) return answer;
  }
  lock.unlock();
  chunk = veiled(chunk, from_ms, hidden);
  lock.lock();
  if (remembered.size() == remembered_chunks) remembered.pop_back();
  remembered.emplace_front(std::move(question), chunk);
  return chunk;
}

// As they are stored.
struct Excerpt {
  std::vector<ChunkRecord> chunks;
  bool more = false;
  std::string resting;
};

Excerpt excerpt_of(Recordings recordings, const proto::ReadRecording& request, std::size_t most_chunks) {
  if (!request.has_from_ms() && request.after() == 0) recordings.check_complete();
  Excerpt excerpt{.resting = idle_frame_of(recordings)};
  auto next = request.has_from_ms() ? recordings.chunk_at(request.from_ms()) : std::nullopt;
  // The first chunks may have been lost to damage.
  if (!next) next = recordings.chunk_from(request.has_from_ms() ? 0 : request.after());
  for (std::size_t bytes = 0; next && !excerpt.more;) {
    bytes += next->bytes.size();
    next = recordings.chunk_from(excerpt.chunks.emplace_back(std::move(*next)).end_ms + 1);
    excerpt.more = next && (excerpt.chunks.size() == most_chunks || bytes + next->bytes.size() > part_bytes);
  }
  return excerpt;
}

// The last is the one that holds that place.
std::vector<ChunkRecord> chunks_leading_to(Recordings recordings, std::uint64_t ms) {
  idle_frame_of(recordings);
  const auto chunk = recordings.chunk_at(ms);
  if (!chunk) throw Refusal(say::nothing_recorded());
  // The run-up, or the state of an opening rest, may be in the chunk before.
  if (chunk->start_ms > 0 && std::min(ms, chunk->end_ms) - chunk->start_ms < run_up_ms) {
    if (const auto before = recordings.chunk_at(chunk->start_ms - 1)) return {*before, *chunk};
  }
  return {*chunk};
}

bool look_alike(const proto::BodyState& a, const proto::BodyState& b) {
  return std::hypot(a.x() - b.x(), a.y() - b.y()) < 0.0005 && std::abs(a.angle() - b.angle()) < 0.005 &&
         std::hypot(a.vx() - b.vx(), a.vy() - b.vy()) < 0.005 && std::abs(a.omega() - b.omega()) < 0.1;
}

// A track that is turned by a frame's rounding no longer meets its table. The scene says exactly where it is.
proto::Snapshot with_exact_mounts(proto::Snapshot snapshot) {
  constexpr double rounding = 2e-4;  // Metres, and radians.
  for (int i = 0; i < std::min(snapshot.pieces_size(), snapshot.scene().equipment_size()); ++i) {
    const proto::Piece& piece = snapshot.scene().equipment(i);
    proto::PieceState& state = *snapshot.mutable_pieces(i);
    if (!schema::is(piece, schema::Trait::MOUNTED) || state.bodies().empty()) continue;
    const double angle = piece.angle_deg() * std::numbers::pi / 180;
    if (std::abs(state.bodies(0).angle() - angle) < rounding) state.mutable_bodies(0)->set_angle(angle);
    const engine::Vec error = engine::to_vec(engine::origin_of(piece, state)) - engine::to_vec(piece.at());
    if (!shorter_than(error, rounding)) continue;
    for (proto::BodyState& body : *state.mutable_bodies()) {
      body.set_x(body.x() - error.x);
      body.set_y(body.y() - error.y);
    }
  }
  return snapshot;
}

// Rounding can leave a taut rope a hair slack, and so without tension. A few steps from an earlier frame
// take that up; but if they lead elsewhere, then somebody had a hand in it.
proto::Snapshot after_run_up(const proto::Snapshot& earlier, const proto::Snapshot& moment) {
  if (moment.step() - earlier.step() > 4 * run_up_steps ||
      earlier.scene().SerializeAsString() != moment.scene().SerializeAsString()) {
    return moment;
  }
  World world(earlier);
  while (world.steps() < moment.step() && world.finite()) world.step();
  if (!world.finite()) return moment;
  const proto::Snapshot reached = world.capture();
  const auto same_bodies = [](const proto::PieceState& a, const proto::PieceState& b) {
    return std::ranges::equal(a.bodies(), b.bodies(), look_alike);
  };
  return std::ranges::equal(reached.pieces(), moment.pieces(), same_bodies) ? reached : moment;
}

}  // namespace

// `last` and `after` are the first place that has not been read.
proto::Recording recording_part(Disk& disk, LessonId lesson, const proto::ReadRecording& request,
                                const std::optional<Hidden>& hidden) {
  std::size_t most_chunks = request.most_chunks() > 0 ? request.most_chunks() : SIZE_MAX;
  if (hidden && !hidden->empty()) most_chunks = std::min(most_chunks, veiled_part_chunks);
  Excerpt excerpt = disk.ask([&](Database& database) {
    return excerpt_of(database.recordings(lesson, request.bench()), request, most_chunks);
  });

  proto::Recording part;
  part.set_last(request.has_from_ms() ? 0 : request.after());
  std::size_t veils = 0;
  for (ChunkRecord& next : excerpt.chunks) {
    if (veils == veiled_part_chunks) break;
    PlacedChunk chunk{std::move(next.bytes), next.start_ms};
    const std::uint64_t from_ms = std::max(part.last(), chunk.start_ms);
    if (hidden && (!hidden->empty() || hides_anything(chunk.bytes))) {
      chunk = veiled_once(std::move(chunk), from_ms, *hidden);
      ++veils;
    } else if (from_ms > chunk.start_ms) {
      chunk = rewrite(chunk, from_ms, nullptr);
    }
    part.add_chunks(std::move(chunk.bytes));
    part.add_starts_ms(chunk.start_ms);
    part.set_last(next.end_ms + 1);
  }
  part.set_more(excerpt.more || part.chunks_size() < std::ssize(excerpt.chunks));
  if (!part.more()) part.set_resting(hidden ? veiled({excerpt.resting}, 0, *hidden).bytes : excerpt.resting);
  return part;
}

proto::Timeline timeline_of(Recordings recordings) {
  static_assert(gap_mark == proto::Mark::GAP);
  recordings.check_complete();
  idle_frame_of(recordings);
  proto::Timeline timeline;
  timeline.set_length_ms(recordings.recorded_ms().value_or(0));
  const auto add = [&](int kind, std::uint64_t ms) -> proto::Mark& {
    proto::Mark& mark = *timeline.add_marks();
    mark.set_kind(static_cast<proto::Mark::Kind>(kind));
    mark.set_ms(ms);
    return mark;
  };

  // A run that goes on after a restart starts to move twice.
  bool fresh_run = true;
  for (const auto& [kind, ms] : recordings.marks(most_marks)) {
    fresh_run |= kind == proto::Mark::RESET;
    if (kind != first_motion_mark) {
      add(kind, ms);
    } else if (std::exchange(fresh_run, false)) {
      timeline.set_last_run_ms(ms);
    }
  }
  for (const SaveRecord& save : recordings.saves()) {
    proto::Mark& mark = add(proto::Mark::SAVE, save.ms);
    mark.set_name(save.name);
    mark.set_save(save.id);
    mark.set_seat(save.seat);
  }
  auto& marks = *timeline.mutable_marks();
  std::stable_sort(marks.pointer_begin(), marks.pointer_end(),
                   [](const proto::Mark* a, const proto::Mark* b) { return a->ms() < b->ms(); });
  return timeline;
}

proto::Snapshot moment_of(Disk& disk, LessonId lesson, BenchId bench, std::uint64_t ms) {
  const std::vector<ChunkRecord> chunks =
      disk.ask([&](Database& database) { return chunks_leading_to(database.recordings(lesson, bench), ms); });
  ms = std::min(ms, chunks.back().end_ms);
  RecordingReader reader;
  for (const ChunkRecord& chunk : chunks) reader.add(chunk.bytes, chunk.start_ms);
  std::vector<proto::Snapshot> recent;
  while (reader.next(ms)) {
    if (reader.ms() + run_up_ms > ms) recent.push_back(reader.frame().snapshot());
  }
  const proto::Snapshot& moment = reader.frame().snapshot();
  if (!reader.frame().has_snapshot()) throw Refusal(say::moment_missing());
  if (!reader.rounded()) return moment;
  const auto earlier = std::find_if(recent.rbegin(), recent.rend(), [&](const proto::Snapshot& each) {
    return each.step() + run_up_steps <= moment.step();
  });
  if (earlier == recent.rend()) return with_exact_mounts(moment);
  return after_run_up(with_exact_mounts(*earlier), with_exact_mounts(moment));
}

}  // namespace ropelab
