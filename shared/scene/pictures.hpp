// A plan's pictures: whether they are sound, and which of them a text shows.
#pragma once

#include <string>
#include <vector>

#include "proto/plan.pb.h"

namespace ropelab {

// Throws a Refusal that names the picture and the cause.
void check_pictures(const proto::Plan& plan);

// Gathers what a plan's author wrote and somebody is shown. It takes nothing that a student wrote, since they
// could name a later step's picture.
class ShownWords {
 public:
  void add(const proto::Plan& shown);
  void add(const proto::Solution& solution) { words_ += solution.explanation() + '\n'; }

  std::vector<const proto::Picture*> pictures_from(const proto::Plan& whole) const;

 private:
  std::string words_;
};

}  // namespace ropelab
