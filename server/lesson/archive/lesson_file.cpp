#include "server/lesson/archive/lesson_file.hpp"

#include "base/characters.hpp"
#include "say/damage.hpp"
#include "say/saving.hpp"
#include "say/transfers.hpp"
#include "scene/pictures.hpp"
#include "server/lesson/archive/disk_space.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/common/stored.hpp"
#include "server/lesson/state/class_list.hpp"

namespace ropelab {
namespace {

namespace file = proto::file;

constexpr std::size_t file_part_bytes = 256 << 10;
constexpr std::uint64_t furthest_ms = std::uint64_t{1} << 48;
constexpr int most_saves_on_a_bench = 2 * limits::saves;  // The teacher's and the students'.

// Without its secrets, and what means something only on this server.
std::string portable_state(const std::string& bytes) {
  auto state = stored<proto::ClassState>(bytes);
  state.clear_replay_token();
  state.clear_replay_code();
  state.clear_projector_token();
  state.clear_kept_as();
  state.clear_kept_revision();
  return state.SerializeAsString();
}

file::Lesson to_file(const LessonRecord& record) {
  file::Lesson lesson;
  lesson.set_title(record.heading.title);
  lesson.set_opened_unix_seconds(record.heading.opened_unix_seconds);
  lesson.set_ended(record.heading.ended);
  lesson.set_state(portable_state(record.state.value_or("")));
  lesson.set_plan(record.plan.value_or(""));
  for (const BenchRecord& from : record.benches) {
    file::Bench& bench = *lesson.add_benches();
    bench.set_id(from.id);
    bench.set_run(from.run);
    bench.set_playing(from.playing);
    bench.set_speed(from.speed);
    bench.set_snapshot(from.snapshot);
    bench.set_setup(from.setup.value_or(""));
    bench.set_data_table(from.data_table.value_or(""));
    bench.set_resting(from.idle_frame);
  }
  for (const StepBenchRecord& from : record.step_benches) {
    file::StepBench& bench = *lesson.add_step_benches();
    bench.set_bench(from.bench);
    bench.set_step(from.step);
    bench.set_kept(from.kept);
  }
  const auto names = names_of_seats(record.school_class.value_or(ClassRecord()));
  for (const SeatRecord& from : record.seats) {
    file::Seat& seat = *lesson.add_seats();
    seat.set_id(from.id);
    const auto memory = stored<proto::SeatMemory>(from.memory);
    seat.set_nickname(names.contains(memory.student()) ? names.at(memory.student()) : from.nickname);
    seat.set_role(from.role);
    seat.set_bench(from.bench);
    seat.set_last_command(from.last_command);
    seat.set_removed(from.removed);
    seat.set_paper(memory.paper().SerializeAsString());
  }
  return lesson;
}

// A checksum shows that a file is as it was written, but not that ropelab wrote it.
void require(bool sound, Phrase (*why)()) {
  if (!sound) throw Refusal(why());
}

std::string memory_with(const std::string& paper) {
  if (paper.empty()) return "";
  proto::SeatMemory memory;
  *memory.mutable_paper() = stored<proto::PaperRecord>(paper);
  for (const auto& [id, entry] : memory.paper().entries())
    require(entry.points() >= 0 && entry.points() <= limits::question_points, say::odd_seat_in_file);
  return memory.SerializeAsString();
}

LessonRecord from_file(const file::Lesson& lesson) {
  require(count_characters(lesson.title()) <= limits::title_characters, say::odd_title_in_file);
  require(lesson.opened_unix_seconds() >= 0 && lesson.opened_unix_seconds() >> 40 == 0,
          say::odd_date_in_file);
  require(lesson.benches_size() <= static_cast<int>(limits::benches), say::odd_list_of_benches_in_file);
  LessonRecord record{.heading = {.title = lesson.title(),
                                  .opened_unix_seconds = lesson.opened_unix_seconds(),
                                  .ended = lesson.ended()},
                      .state = portable_state(lesson.state()),
                      .plan = lesson.plan()};
  for (const file::Bench& bench : lesson.benches()) {
    require(bench.id() == record.benches.size() && bench.speed() >= limits::least_play_speed &&
                bench.speed() <= 1,
            say::odd_bench_in_file);
    stored<proto::Chunk>(bench.resting());
    record.benches.push_back({bench.id(), bench.run(), bench.playing(), bench.speed(), bench.snapshot(),
                              bench.setup(), bench.data_table(), bench.resting()});
  }
  for (const file::StepBench& bench : lesson.step_benches()) {
    require(bench.bench() < record.benches.size(), say::odd_steps_bench_in_file);
    stored<proto::KeptBench>(bench.kept());
    record.step_benches.push_back({bench.bench(), bench.step(), bench.kept()});
  }
  for (const file::Seat& seat : lesson.seats()) {
    require(seat.id() > (record.seats.empty() ? 0 : record.seats.back().id) && seat.id() <= INT32_MAX &&
                proto::Role_IsValid(seat.role()) &&
                count_characters(seat.nickname()) <= limits::name_characters &&
                record.seats.size() < limits::seats_ever,
            say::odd_seat_in_file);
    record.seats.push_back({seat.id(), random_secret(), seat.nickname(), seat.role(), seat.bench(),
                            seat.last_command(), seat.removed(), memory_with(seat.paper())});
  }
  const Lesson restored(record, "", Time());
  check_pictures(restored.plan);
  require(!restored.is_homework() || (!restored.plan.steps().empty() && !restored.state.has_stage()),
          say::lesson_inconsistent);
  return record;
}

}  // namespace

Export::Export(Database& database, LessonId lesson) : lesson_(lesson) {
  const std::size_t known_damage = database.damage_in(lesson).size();
  const LessonRecord record = database.load_lesson(lesson).value();
  if (record.damage.size() > known_damage) throw Damage(say::lesson_newly_damaged(record.damage.back()));
  file::Entry entry;
  *entry.mutable_lesson() = to_file(record);
  writer_.add(entry);
  for (const BenchRecord& bench : record.benches) {
    benches_.push_back({bench.id, bench.recorded_ms, database.recordings(lesson, bench.id).saves()});
  }
}

std::string Export::next_part(Database& database) {
  if (!database.past_lessons().is_kept(lesson_)) throw Refusal(say::lesson_deleted());
  while (!ended_ && writer_.waiting() < file_part_bytes) {
    const file::Entry entry = next_entry(database);
    writer_.add(entry);
    ended_ = entry.has_end();
  }
  return writer_.take(file_part_bytes);
}

file::Entry Export::next_entry(Database& database) {
  file::Entry entry;
  if (benches_.empty()) {
    entry.mutable_end();
    return entry;
  }
  Remaining& left = benches_.front();
  Recordings recordings = database.recordings(lesson_, left.bench);
  entry.set_bench(left.bench);

  const bool recorded_more = left.recorded_ms && left.next_ms <= *left.recorded_ms;
  if (auto chunk = recorded_more ? recordings.chunk_from(left.next_ms) : std::nullopt) {
    left.next_ms = chunk->end_ms + 1;
    entry.mutable_chunk()->set_start_ms(chunk->start_ms);
    entry.mutable_chunk()->set_end_ms(chunk->end_ms);
    entry.mutable_chunk()->set_chunk(std::move(chunk->bytes));
  } else if (left.next_save < left.saves.size()) {
    std::optional<SaveRecord> save = recordings.save(left.saves[left.next_save++].id);
    if (!save) return next_entry(database);  // It has been deleted since.
    entry.mutable_save()->set_name(save->name);
    entry.mutable_save()->set_ms(save->ms);
    entry.mutable_save()->set_snapshot(std::move(save->snapshot));
    entry.mutable_save()->set_setup(std::move(save->setup));
    entry.mutable_save()->set_seat(save->seat);
  } else {
    file::Marks& marks = *entry.mutable_marks();
    for (const auto& [kind, ms] : recordings.marks(-1)) {
      if (ms >= left.next_ms) break;
      file::Marks::Mark& mark = *marks.add_marks();
      mark.set_kind(kind);
      mark.set_ms(ms);
    }
    benches_.pop_front();
  }
  return entry;
}

void Import::add(Disk& disk, const std::string& part) {
  reader_.add(part);
  std::optional<file::Entry> entry = reader_.next();
  // The lesson gets a transaction of its own, so that its id is never one that was rolled back.
  if (entry && !heading_) {
    require(entry->has_lesson(), say::odd_start_in_file);
    LessonRecord record = from_file(entry->lesson());
    disk.run([&](Database& database) { take_lesson(database, record); });
    entry = reader_.next();
  }
  if (!entry) return;
  disk.run([&](Database& database) {
    database.transaction([&] {
      for (; entry; entry = reader_.next()) take(database, *entry);
      check_quota(database, teacher_, say::quota_full_for_import);
    });
  });
}

void Import::take_lesson(Database& database, LessonRecord& record) {
  check_quota(database, teacher_, say::quota_full_for_import);
  record.heading.teacher = teacher_;
  database.transaction([&] {
    do {
      record.heading.code = random_code(code_start_);
    } while (!database.add_lesson(record));
    database.past_lessons().hold_back(record.heading.id);
  });
  heading_ = record.heading;
  for (const BenchRecord& bench : record.benches) benches_[bench.id] = {};
}

void Import::take(Database& database, const file::Entry& entry) {
  bytes_ += entry.ByteSizeLong();
  if (bytes_ > limits::lesson_file_bytes)
    throw Refusal(say::import_too_large(limits::lesson_file_bytes >> 30));
  const auto bench = benches_.find(entry.bench());
  require(!ended_ && bench != benches_.end(), say::odd_order_in_file);
  Progress& progress = bench->second;
  Recordings recordings = database.recordings(heading_.value().id, entry.bench());

  if (entry.has_chunk()) {
    const file::Chunk& chunk = entry.chunk();
    require(progress.next_ms <= chunk.start_ms() && chunk.start_ms() <= chunk.end_ms() &&
                chunk.end_ms() < furthest_ms && proto::Chunk().ParseFromString(chunk.chunk()),
            say::odd_recording_in_file);
    recordings.put(ChunkRecord{chunk.start_ms(), chunk.end_ms(), chunk.chunk()});
    progress.next_ms = chunk.end_ms() + 1;
  } else if (entry.has_save()) {
    const file::Save& save = entry.save();
    require(++progress.saves <= most_saves_on_a_bench &&
                count_characters(save.name()) <= limits::save_name_characters && save.ms() < furthest_ms,
            say::odd_save_in_file);
    recordings.add({0, save.name(), save.ms(), save.snapshot(), save.setup(), save.seat()});
  } else if (entry.has_marks()) {
    for (const file::Marks::Mark& mark : entry.marks().marks()) {
      require(mark.ms() < progress.next_ms &&
                  (mark.kind() == first_motion_mark || proto::Mark::Kind_IsValid(mark.kind())),
              say::odd_mark_in_file);
      recordings.put(MarkRecord{mark.kind(), mark.ms()});
    }
  } else {
    require(entry.has_end(), say::odd_entry_in_file);
    ended_ = true;
  }
}

std::string Import::finish(Database& database) {
  if (!reader_.has_begun()) throw Refusal(say::import_not_a_lesson());
  if (!ended_) throw Refusal(say::import_cut_short());
  if (reader_.waiting() > 0) throw Refusal(say::import_damaged_after_end());
  database.past_lessons().keep(heading_.value().id);
  return heading_.value().code;
}

void Import::abandon(Database& database) const {
  if (heading_) database.past_lessons().discard(heading_->id);
}

}  // namespace ropelab
