// A classroom whose teacher edits the running plan as the page does: read, change and send back.
#pragma once

#include "tests/lesson/classroom.hpp"

namespace ropelab {

class Planned : public Classroom {
 protected:
  proto::Answer edit(Guest& host, const std::function<void(proto::Plan&)>& change, bool keep = false) {
    const proto::Answer read = must(host, "read_plan {}");
    proto::Command command;
    change(*command.mutable_change_plan()->mutable_plan() = read.plan());
    command.mutable_change_plan()->set_revision(read.revision());
    command.mutable_change_plan()->set_keep(keep);
    proto::Answer answer = ask(host, command);
    next_frame();
    return answer;
  }

  void go(Guest& guest, int step) { must(guest, "go_to_step { step: " + std::to_string(step) + " }"); }
};

// Solved by its motor alone, if `way` is CW.
inline std::string puzzle_step(const std::string& way) {
  return "steps { title: '" + way + "' setting: GROUPS scene { " + gear_train +
         " goals { cogwheel: 'middle' way: " + way + " } rules { withheld: RUN } } }";
}

inline std::string place_anchor(const std::string& id, double y = 1) {
  return "edit { place { piece { id: '" + id + "' at { x: 3 y: " + std::to_string(y) + " } anchor {} } } }";
}

}  // namespace ropelab
