#pragma once

#include "storage/records.hpp"

namespace ropelab {

// What a lesson has handed over for saving and the disk does not have yet, as one record.
class UnsavedChanges {
 public:
  bool empty() const { return !record_; }
  void add(LessonRecord newer);
  LessonRecord take();
  // It could not be written. Its recordings are let go, or they would pile up while the disk is full.
  void put_back(LessonRecord failed);

 private:
  std::optional<LessonRecord> record_;
};

}  // namespace ropelab
