// Shared links. What one shares is stored as a plan; a scene as that plan's only step.
#pragma once

#include "server/lesson/access/copy_places.hpp"
#include "server/lesson/commands/request.hpp"

namespace ropelab {

struct LinkOwner {
  TeacherId teacher;
  std::string address;      // The server's, as the class reaches it.
  std::string token_start;  // Names the node, as a code's does.
};

void list_links(Disk& disk, const LinkOwner& owner, proto::Desk& desk);
DiskWork link_work(const proto::Command& command, const LinkOwner& owner, CopyPlaces& places);  // Or null.
void share_in_lesson(Request& r);

// All that a copy is made from.
struct CopySource {
  LinkRecord link;
  std::string content;
  std::vector<std::string> homework;  // Plans whose answers it must not give away.
};
CopySource read_copy_source(Database& database, const LinkRecord& link);  // It may throw a Refusal.

struct NewCopy {
  LessonRecord record;
  bool withholds_feedback = false;
};
NewCopy copy_of(const CopySource& source);

}  // namespace ropelab
