#pragma once

#include <list>
#include <variant>

#include "proto/messages.pb.h"
#include "server/lesson/archive/lesson_file.hpp"

namespace ropelab {

// The exports and imports that are under way. Only the database's thread touches the list of them.
class Transfers {
 public:
  Transfers(DatabaseThread& database_thread, std::string code_start)
      : database_thread_(database_thread), code_start_(std::move(code_start)) {}

  proto::Answer export_part(Database& database, TeacherId teacher, const proto::ExportLesson& request);
  proto::Answer import_part(Disk& disk, TeacherId teacher, const proto::ImportLesson& request);
  void end_abandoned(Database& database, Time now);  // Call it every second or so.

 private:
  struct Transfer {
    TeacherId teacher;
    std::variant<Export, Import> file;
    std::string next;
    std::optional<Time> waiting_since;
  };

  template <typename File>
  Transfer resume(TeacherId teacher, const std::string& next);
  std::string suspend(Database& database, Transfer transfer);
  void abandon(Database& database, const Transfer& transfer);

  DatabaseThread& database_thread_;
  std::string code_start_;
  std::list<Transfer> transfers_;  // Those between two parts, oldest first.
};

}  // namespace ropelab
