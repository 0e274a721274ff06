#include "server/app/teacher_keys.hpp"

#include <algorithm>
#include <iostream>

#include "base/refusal.hpp"
#include "server/lesson/names.hpp"
#include "storage/database.hpp"

namespace ropelab {
namespace {

// A mistyped folder should not quietly become a second server's.
Sqlite open_existing(const std::filesystem::path& data) {
  if (!exists(Database::file_in(data))) {
    throw Refusal("there is no " + Database::file_in(data).string() +
                  "; start the server once, or name its folder with --data");
  }
  return Database::open_beside_server(data);
}

}  // namespace

void add_teacher(const std::filesystem::path& data, const std::string& name, char node) {
  if (name.find_first_not_of(" \t") == std::string::npos) throw Refusal("the teacher needs a name");
  TeacherRecord teacher{.key = random_secret(), .name = clean_nickname(name)};
  Sqlite sqlite = open_existing(data);
  sqlite.transaction([&] {
    const auto known = Teachers(sqlite).all();
    const auto same = std::ranges::find(known, teacher.name, &TeacherRecord::name);
    teacher.id = same != known.end() ? same->id : known.empty() ? 1 : known.back().id + 1;
    Teachers(sqlite).put(teacher);
  });
  std::cerr << "The link is the server's address followed by /#key= and this key:\n";
  std::cout << key_prefix(node) << teacher.key << '\n';
}

void revoke_teacher(const std::filesystem::path& data, const std::string& name) {
  Sqlite sqlite = open_existing(data);
  const auto known = Teachers(sqlite).all();
  const auto found = std::ranges::find(known, name, &TeacherRecord::name);
  if (found == known.end()) throw Refusal("no teacher has that name; `teacher list` gives the names");
  Teachers(sqlite).revoke(found->id);
}

void list_teachers(const std::filesystem::path& data) {
  Sqlite sqlite = open_existing(data);
  for (const TeacherRecord& teacher : Teachers(sqlite).all()) {
    std::cout << teacher.name << (teacher.key.empty() ? " (revoked)" : "") << '\n';
  }
}

}  // namespace ropelab
