#pragma once

namespace ropelab {

// Sends spdlog's lines to standard error, as text or as one JSON object each.
void start_log(bool json);

}  // namespace ropelab
