// Reads a bench's recording for people. Each call may throw a Refusal.
#pragma once

#include <optional>

#include "server/lesson/bench/secrets.hpp"
#include "server/lesson/work/disk.hpp"

namespace ropelab {

// With `hidden`, it is for a student: those names are taken out, and whatever each frame's own rules hide.
proto::Recording recording_part(Disk& disk, LessonId lesson, const proto::ReadRecording& request,
                                const std::optional<Hidden>& hidden = std::nullopt);

proto::Timeline timeline_of(Recordings recordings);

proto::Snapshot moment_of(Disk& disk, LessonId lesson, BenchId bench, std::uint64_t ms);

}  // namespace ropelab
