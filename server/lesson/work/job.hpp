#pragma once

#include <functional>

namespace ropelab {

using Job = std::function<void()>;
using Post = std::function<void(Job)>;  // Has a job run later, somewhere else. Any thread may call it.

}  // namespace ropelab
