// The tables that hold a lesson's contents. Every row has a checksum, and every write is booked in the
// lesson's inventory, which tells how much room the lesson takes and whether a row has gone missing.
#pragma once

#include <array>
#include <functional>

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

struct Part {
  using Columns = std::vector<std::string>;
  // Its columns are the lesson, the `keys`, the `values` and the checksum. `size` is SQL.
  Part(std::string table, Phrase (*words)(), Columns keys, Columns values, const std::string& size);

  std::string table;
  Phrase (*words)();  // Follows "its".
  std::string select, insert, update, erase, measure_one, measure_all, sum_keys;
};

namespace parts {
extern const Part class_state, plan, benches, setups, data_tables, step_benches, seats, chunks, marks, saves,
    damage;
inline constexpr std::array all = {&damage,       &class_state, &plan,   &benches, &setups, &data_tables,
                                   &step_benches, &seats,       &chunks, &marks,   &saves};
}  // namespace parts

class LessonParts {
 public:
  using Key = std::vector<std::int64_t>;  // Without the lesson.

  LessonParts(Sqlite& sqlite, LessonId lesson) : sqlite_(sqlite), lesson_(lesson) {}

  // The caller must ask of each row whether it is sound(). `more` is SQL, whose places start at ?2.
  template <typename... Values>
  Statement select(const Part& part, const std::string& more = "", const Values&... values) {
    return sqlite_.query(part.select + more, lesson_, values...);
  }

  template <typename... Values>
  void put(const Part& part, const Key& key, const Values&... values) {
    change(part, key,
           [&](bool exists) { sqlite_.run(exists ? part.update : part.insert, lesson_, key, values...); });
  }
  void erase(const Part& part, const Key& key);
  void erase_of_bench(const Part& part, BenchId bench);

  // Keeps what is left of a damaged row, with a sentence for the teacher. `replace` must put or erase the
  // row.
  void set_aside(const std::string& remains, const Phrase& what, const std::function<void()>& replace);
  std::vector<std::string> damage();  // Those sentences, oldest first.
  void erase_remains_with(const std::string& text);

  bool is_complete(const Part& part);  // It mends the part's index if that lost a row.
  void note_if_incomplete(const Part& part);
  void recount(const Part& part);
  std::uint64_t bytes();

 private:
  struct Tally {
    std::int64_t keys = 0;  // The sum of their checksums.
    std::int64_t bytes = 0;

    bool operator==(const Tally&) const = default;
  };

  static Tally tally_in(Statement row);
  void change(const Part& part, const Key& key, const std::function<void(bool exists)>& write);
  std::optional<Tally> booked(const Part& part);  // Nothing if that is damaged itself.
  void book(const Part& part, Tally tally);

  Sqlite& sqlite_;
  LessonId lesson_;
};

}  // namespace ropelab
