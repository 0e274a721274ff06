#include "storage/parts.hpp"

#include <boost/algorithm/string/join.hpp>

#include "say/damage.hpp"

namespace ropelab {
namespace {

std::string listed(const Part::Columns& columns) { return boost::join(columns, ", "); }

Part::Columns places(std::size_t skipped, std::size_t count) {
  Part::Columns numbered(count);
  for (std::string& place : numbered) place = "?" + std::to_string(++skipped);
  return numbered;
}

}  // namespace

Part::Part(std::string name, Phrase (*in_words)(), Columns keys, Columns values, const std::string& size)
    : table(std::move(name)), words(in_words) {
  keys.insert(keys.begin(), "lesson");
  const std::string everything = listed(places(0, keys.size() + values.size()));
  const std::string checksum = "checksum(" + everything + ")";
  Columns new_values = places(keys.size(), values.size());
  values.emplace_back("checksum");
  new_values.push_back(checksum);
  const std::string of_one = " WHERE (" + listed(keys) + ") = (" + listed(places(0, keys.size())) + ")";
  const std::string of_all = " FROM " + table + " WHERE lesson = ?1 ";
  const std::string key_checksum = "checksum(" + listed(keys) + ")";
  const std::string bytes = "32 + " + size;  // With the keys, in the row and in its index.

  select = "SELECT *" + of_all;
  insert = "INSERT INTO " + table + " VALUES (" + everything + ", " + checksum + ")";
  update = "UPDATE " + table + " SET (" + listed(values) + ") = (" + listed(new_values) + ")" + of_one;
  erase = "DELETE FROM " + table + of_one;
  measure_one = "SELECT " + key_checksum + ", " + bytes + " FROM " + table + of_one;
  measure_all = "SELECT sum(" + key_checksum + "), sum(" + bytes + ")" + of_all;
  sum_keys = "SELECT sum(" + key_checksum + ")" + of_all;  // From the index alone.
}

namespace parts {

const Part class_state("class_states", say::stored_class_state, {}, {"state"}, "length(state)");
const Part plan("lesson_plans", say::stored_plan, {}, {"plan"}, "length(plan)");
const Part benches("benches", say::stored_benches, {"bench"},
                   {"run", "playing", "speed", "snapshot", "idle_frame"}, "length(snapshot)");
const Part setups("setups", say::stored_setups, {"bench"}, {"snapshot"}, "length(snapshot)");
const Part data_tables("data_tables", say::stored_data_tables, {"bench"}, {"data_table"},
                       "length(data_table)");
const Part step_benches("step_benches", say::stored_step_benches, {"bench", "step"}, {"kept"},
                        "length(kept)");
const Part seats("seats", say::stored_seats, {"seat"},
                 {"token", "nickname", "role", "bench", "last_command", "removed", "memory"},
                 "length(memory)");
const Part chunks("chunks", say::stored_chunks, {"bench", "start_ms"}, {"end_ms", "chunk"}, "length(chunk)");
const Part marks("marks", say::stored_marks, {"bench", "ms", "kind"}, {}, "0");
const Part saves("saves", say::stored_saves, {"bench", "id"},
                 {"name", "ms", "seat", "command", "snapshot", "setup"}, "length(snapshot) + length(setup)");
const Part damage("damage", say::stored_damage, {"number"}, {"what", "remains"}, "length(remains)");

}  // namespace parts

void LessonParts::erase(const Part& part, const Key& key) {
  change(part, key, [&](bool) { sqlite_.run(part.erase, lesson_, key); });
}

void LessonParts::erase_of_bench(const Part& part, BenchId bench) {
  sqlite_.transaction([&] {
    note_if_incomplete(part);
    sqlite_.run("DELETE FROM " + part.table + " WHERE lesson = ? AND bench = ?", lesson_, bench);
    recount(part);
  });
}

void LessonParts::erase_remains_with(const std::string& text) {
  for (auto row = select(parts::damage, "AND instr(remains, ?2)", Blob{text}); row.next();)
    put(parts::damage, {row.integer(1)}, row.sound() ? row.bytes(2) : say::damage_note_unreadable().sentence,
        Blob{});
}

LessonParts::Tally LessonParts::tally_in(Statement row) {
  return row.next() ? Tally{row.integer(0), row.integer(1)} : Tally();
}

void LessonParts::change(const Part& part, const Key& key, const std::function<void(bool)>& write) {
  sqlite_.transaction([&] {
    const Tally before = tally_in(sqlite_.query(part.measure_one, lesson_, key));
    write(before.bytes > 0);
    const Tally after = tally_in(sqlite_.query(part.measure_one, lesson_, key));
    if (after == before) return;
    const std::optional<Tally> all = booked(part);
    if (!all) return recount(part);
    book(part, {all->keys + after.keys - before.keys, all->bytes + after.bytes - before.bytes});
  });
}

std::optional<LessonParts::Tally> LessonParts::booked(const Part& part) {
  auto row = sqlite_.query("SELECT * FROM inventory WHERE lesson = ? AND part = ?", lesson_, part.table);
  if (!row.next()) return Tally();
  return row.sound() ? std::optional(Tally{row.integer(2), row.integer(3)}) : std::nullopt;
}

void LessonParts::book(const Part& part, Tally tally) {
  sqlite_.run("REPLACE INTO inventory VALUES (?1, ?2, ?3, ?4, checksum(?1, ?2, ?3, ?4))", lesson_, part.table,
              tally.keys, tally.bytes);
}

void LessonParts::recount(const Part& part) {
  book(part, tally_in(sqlite_.query(part.measure_all, lesson_)));
}

std::uint64_t LessonParts::bytes() {
  return sqlite_.integer("SELECT sum(bytes) FROM inventory WHERE lesson = ?", lesson_);
}

bool LessonParts::is_complete(const Part& part) {
  const std::optional<Tally> all = booked(part);
  if (!all || all->keys == sqlite_.integer(part.sum_keys, lesson_)) return true;
  sqlite_.script("REINDEX " + part.table);
  return all->keys == sqlite_.integer(part.sum_keys, lesson_);
}

void LessonParts::note_if_incomplete(const Part& part) {
  if (is_complete(part)) return;
  set_aside("", say::part_incomplete(part.words), [&] { recount(part); });
}

void LessonParts::set_aside(const std::string& remains, const Phrase& what,
                            const std::function<void()>& replace) {
  sqlite_.transaction([&] {
    put(parts::damage, {1 + sqlite_.integer("SELECT max(number) FROM damage WHERE lesson = ?", lesson_)},
        what.sentence, Blob{remains});
    replace();
  });
}

std::vector<std::string> LessonParts::damage() {
  std::vector<std::string> found;
  for (auto row = select(parts::damage, "ORDER BY number"); row.next();)
    found.push_back(row.sound() ? row.bytes(2) : say::damage_note_unreadable().sentence);
  return found;
}

}  // namespace ropelab
