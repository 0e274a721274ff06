#pragma once

#include "server/lesson/access/code_tries.hpp"
#include "server/lesson/access/copy_places.hpp"
#include "server/lesson/access/teacher_keys.hpp"
#include "server/lesson/access/wrong_guesses.hpp"
#include "server/lesson/archive/disk_upkeep.hpp"
#include "server/lesson/archive/presence.hpp"
#include "server/lesson/work/visitors_queue.hpp"

namespace ropelab {

// What all of a server's shards share. Any thread may use it.
struct SharedServices {
  // `url` is the server's address as the class reaches it, such as http://10.0.0.5:8080.
  // `node`, unless it is 0, starts every new code.
  SharedServices(DatabaseThread& thread, std::vector<TeacherRecord> teachers, const std::string& url,
                 char node = 0)
      : database_thread(thread),
        class_url(url),
        join_url_start(class_url + "/j/"),
        code_start(node ? 1 : 0, node),
        keys(std::move(teachers), node, date) {}

  DatabaseThread& database_thread;
  const std::string class_url;
  const std::string join_url_start;
  const std::string code_start;
  DateSource date = system_date;  // A test may have its own.
  Metrics metrics;
  TeacherKeys keys;
  WrongGuesses guesses;
  CodeTries code_tries;
  CopyPlaces copy_places;
  VisitorsQueue visitors_queue;
  LessonEvents lesson_events;
  ClassEvents class_events;
  Transfers transfers{database_thread, code_start};
  Backups backups{code_start};
  Presence presence;
  LessonExpiry expiry{database_thread, lesson_events};
  DiskUpkeep upkeep{database_thread, transfers, backups, expiry, metrics, date};
};

}  // namespace ropelab
