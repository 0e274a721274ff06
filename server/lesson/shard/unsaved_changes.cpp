#include "server/lesson/shard/unsaved_changes.hpp"

#include <algorithm>
#include <utility>

namespace ropelab {
namespace {

void inherit(std::optional<std::string>& newer, std::optional<std::string>& older) {
  if (!newer) newer = std::move(older);
}

template <typename Item>
void inherit(std::vector<Item>& newer, std::vector<Item>& older) {
  std::ranges::move(newer, std::back_inserter(older));
  newer = std::move(older);
}

template <typename Record>
Record& entry_for(std::vector<Record>& records, std::uint32_t id) {
  const auto place = std::ranges::lower_bound(records, id, {}, &Record::id);
  return place != records.end() && place->id == id ? *place : *records.insert(place, {.id = id});
}

}  // namespace

void UnsavedChanges::add(LessonRecord newer) {
  LessonRecord& all = record_ ? *record_ : record_.emplace();
  all.heading = std::move(newer.heading);
  all.retitled |= newer.retitled;
  if (newer.state) all.state = std::move(newer.state);
  if (newer.plan) all.plan = std::move(newer.plan);
  for (SeatRecord& seat : newer.seats) entry_for(all.seats, seat.id) = std::move(seat);
  for (StepBenchRecord& bench : newer.step_benches) {
    std::erase_if(all.step_benches,
                  [&](const auto& old) { return old.bench == bench.bench && old.step == bench.step; });
    all.step_benches.push_back(std::move(bench));
  }
  for (BenchRecord& bench : newer.benches) {
    BenchRecord& older = entry_for(all.benches, bench.id);
    inherit(bench.setup, older.setup);
    inherit(bench.data_table, older.data_table);
    inherit(bench.chunks, older.chunks);
    inherit(bench.marks, older.marks);
    older = std::move(bench);
  }
}

LessonRecord UnsavedChanges::take() { return std::exchange(record_, std::nullopt).value(); }

void UnsavedChanges::put_back(LessonRecord failed) {
  for (BenchRecord& bench : failed.benches) {
    bench.chunks.clear();
    bench.marks.clear();
  }
  if (auto newer = std::exchange(record_, std::move(failed))) add(std::move(*newer));
}

}  // namespace ropelab
