#pragma once

#include "server/lesson/news/viewers.hpp"

namespace ropelab {

// Sends each viewer the pictures in what they have been told, once on each connection. They come in a repeat
// of the viewer's Plan, so that on a slow network the words do not wait for them.
class PictureSender {
 public:
  explicit PictureSender(const Lesson& lesson) : lesson_(lesson) {}

  void send(Viewer& viewer);  // Who has been told all that is new.

 private:
  const std::map<std::string, std::size_t>& hashes();

  const Lesson& lesson_;
  std::map<std::string, std::size_t> hashes_;  // By name, since a changed plan may put another under it.
  std::uint64_t hashed_version_ = 0;
};

}  // namespace ropelab
