// Reads a bench's recording for people, on the database's thread. Each call may throw a Refusal.
#pragma once

#include <optional>

#include "server/lesson/bench/secrets.hpp"
#include "storage/recordings.hpp"

namespace ropelab {

// With `hidden`, it is for a student: those names are taken out, and whatever each frame's own rules hide.
proto::Recording recording_part(Recordings recordings, const proto::ReadRecording& request,
                                const std::optional<Hidden>& hidden = std::nullopt);

proto::Timeline timeline_of(Recordings recordings);

proto::Snapshot moment_of(Recordings recordings, std::uint64_t ms);

}  // namespace ropelab
