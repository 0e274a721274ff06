#include "server/lesson/archive/archivist.hpp"

#include <spdlog/spdlog.h>

#include <sstream>
#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "server/lesson/archive/playback.hpp"
#include "server/lesson/archive/room_on_disk.hpp"
#include "server/lesson/names.hpp"

namespace ropelab {
namespace {

constexpr std::size_t listed_lessons = 500;
constexpr auto longest_transfer_pause = std::chrono::minutes(10);
constexpr auto least_jump = std::chrono::minutes(10);  // Of the date, that is noted at once.

LessonId own_lesson(Database& database, TeacherId teacher, const std::string& code) {
  if (const auto lesson = database.past_lessons().find(teacher, typed_code(code))) return *lesson;
  throw Refusal("You have no lesson with that code.");
}

proto::Answer read_own_recording(Disk& disk, TeacherId teacher, const proto::ReadRecording& request) {
  const LessonId lesson =
      disk.ask([&](Database& database) { return own_lesson(database, teacher, request.code()); });
  proto::Answer answer;
  *answer.mutable_recording() = recording_part(disk, lesson, request);
  return answer;
}

}  // namespace

void list_lessons(Database& database, TeacherId teacher, const std::string& search,
                  google::protobuf::RepeatedPtrField<proto::LessonSummary>& list) {
  if (count_characters(search) > limits::title_characters) {
    throw Refusal("A search can have at most " + std::to_string(limits::title_characters) + " characters.");
  }
  std::wistringstream typed(lower_case(search));
  std::vector<std::wstring> words;
  for (std::wstring word; typed >> word;) words.push_back(word);
  const PastLessons::Filter has_all = [&](const std::string& text) {
    const std::wstring known = lower_case(text);
    return std::ranges::all_of(words, [&](const auto& word) { return known.find(word) != known.npos; });
  };
  for (const LessonHeading& heading :
       database.past_lessons().list(teacher, listed_lessons, words.empty() ? nullptr : has_all)) {
    proto::LessonSummary& listed = *list.Add();
    listed.set_code(heading.code);
    listed.set_title(heading.title);
    listed.set_opened_unix_seconds(heading.opened_unix_seconds);
    listed.set_ended(heading.ended);
    listed.set_bytes(database.past_lessons().bytes_of_lesson(heading.id));
  }
}

Errand::Work Archivist::work_for(const proto::Command& command, TeacherId teacher) {
  const auto by = [&](auto method, const auto& request) {
    return on_disk([=, this](Database& database) { return (this->*method)(database, teacher, request); });
  };
  switch (command.action_case()) {
    case proto::Command::kListLessons:
      return on_disk([teacher, search = command.list_lessons().search()](Database& database) {
        proto::Answer answer;
        list_lessons(database, teacher, search, *answer.mutable_lessons());
        return answer;
      });
    case proto::Command::kReadRecording:
      return [teacher, request = command.read_recording()](Disk& disk) {
        return read_own_recording(disk, teacher, request);
      };
    case proto::Command::kReadTimeline:
      return on_disk([teacher, request = command.read_timeline()](Database& database) {
        proto::Answer answer;
        *answer.mutable_timeline() =
            timeline_of(database.recordings(own_lesson(database, teacher, request.code()), request.bench()));
        return answer;
      });
    case proto::Command::kRenameLesson:
      return by(&Archivist::rename, command.rename_lesson());
    case proto::Command::kDeleteLesson:
      return deleting([this, teacher, request = command.delete_lesson()](Database& database) {
        remove(database, teacher, request);
      });
    case proto::Command::kExportLesson:
      return by(&Archivist::export_part, command.export_lesson());
    case proto::Command::kImportLesson:
      return [this, teacher, request = command.import_lesson()](Disk& disk) {
        return import_part(disk, teacher, request);
      };
    default:
      return nullptr;
  }
}

proto::Answer Archivist::rename(Database& database, TeacherId teacher, const proto::RenameLesson& request) {
  const std::string title = clean_name(request.title(), "title", limits::title_characters);
  const LessonId lesson = own_lesson(database, teacher, request.code());
  database.past_lessons().rename(lesson, title);
  announce({lesson, title});
  return {};
}

void Archivist::remove(Database& database, TeacherId teacher, const proto::DeleteLesson& request) {
  const LessonId lesson = own_lesson(database, teacher, request.code());
  database.past_lessons().discard(lesson);
  announce({lesson});
}

proto::Answer Archivist::export_part(Database& database, TeacherId teacher,
                                     const proto::ExportLesson& request) {
  Transfer transfer = request.next().empty()
                          ? Transfer{teacher, Export(database, own_lesson(database, teacher, request.code()))}
                          : resume<Export>(teacher, request.next());
  auto& file = std::get<Export>(transfer.file);
  proto::Answer answer;
  answer.set_file(file.next_part(database));
  if (!file.finished()) answer.set_next(suspend(database, std::move(transfer)));
  return answer;
}

proto::Answer Archivist::import_part(Disk& disk, TeacherId teacher, const proto::ImportLesson& request) {
  Transfer transfer = request.next().empty()
                          ? Transfer{teacher, Import(teacher, code_start_)}
                          : disk.ask([&](Database&) { return resume<Import>(teacher, request.next()); });
  auto& file = std::get<Import>(transfer.file);
  const auto give_up = [&](Database& database) { abandon(database, transfer); };
  proto::Answer answer;
  try {
    file.add(disk, request.part());
    if (request.last()) answer.set_code(disk.ask([&](Database& database) { return file.finish(database); }));
  } catch (const Refusal& refusal) {
    disk.run(give_up);
    throw Refusal(std::string("The file cannot be imported: ") + refusal.what() + ".");
  } catch (const StorageError&) {
    disk.run(give_up);
    throw;
  }
  if (!request.last()) {
    answer.set_next(disk.ask([&](Database& database) { return suspend(database, std::move(transfer)); }));
  }
  return answer;
}

// Each `next` works once, so no part can be skipped or repeated.
template <typename File>
Archivist::Transfer Archivist::resume(TeacherId teacher, const std::string& next) {
  const auto found = std::ranges::find(transfers_, next, &Transfer::next);
  if (found == transfers_.end() || found->teacher != teacher || !std::holds_alternative<File>(found->file)) {
    throw Refusal("The transfer was interrupted. Start it again.");
  }
  Transfer transfer = std::move(*found);
  transfers_.erase(found);
  return transfer;
}

// Nobody says when they give up, so a teacher's oldest transfer makes way for the newest.
std::string Archivist::suspend(Database& database, Transfer transfer) {
  if (std::ranges::count(transfers_, transfer.teacher, &Transfer::teacher) == limits::transfers) {
    const auto oldest = std::ranges::find(transfers_, transfer.teacher, &Transfer::teacher);
    abandon(database, *oldest);
    transfers_.erase(oldest);
  }
  transfer.next = random_secret();
  transfer.waiting_since.reset();
  return transfers_.emplace_back(std::move(transfer)).next;
}

void Archivist::abandon(Database& database, const Transfer& transfer) try {
  if (const auto* file = std::get_if<Import>(&transfer.file))
    database.reserve().lend_to([&] { file->abandon(database); });
  store_.sweep();
} catch (const StorageError&) {
  // It stays out of sight, and goes at the next start.
}

void Archivist::listen(Listener listener) {
  const std::lock_guard lock(mutex_);
  listeners_.push_back(std::move(listener));
}

void Archivist::announce(const Change& change) {
  const std::lock_guard lock(mutex_);
  for (const Listener& listener : listeners_) listener(change);
}

void Archivist::keep_for(int days) { keep_days_ = days; }

void Archivist::clear_out(Database& database, Time now, std::chrono::sys_seconds date) {
  for (Transfer& transfer : transfers_) transfer.waiting_since = transfer.waiting_since.value_or(now);
  while (!transfers_.empty() && now - *transfers_.front().waiting_since >= longest_transfer_pause) {
    abandon(database, transfers_.front());
    transfers_.pop_front();
  }
  age_lessons(database, now, date);
}

void Archivist::age_lessons(Database& database, Time now, std::chrono::sys_seconds date) try {
  const auto ran = std::chrono::floor<std::chrono::seconds>(now - last_ageing_.value_or(now));
  // The date also jumps when a laptop wakes.
  const bool jumped = !last_ageing_ || std::chrono::abs(date - date_of_ageing_ - ran) >= least_jump;
  if (!jumped && ran < Calendar::longest_lag) return;
  last_ageing_ = now;
  date_of_ageing_ = date;

  const int days = keep_days_;
  // Even a clock that stays wrong then takes no more than a quarter of any lesson's time.
  std::chrono::seconds most_for_a_gap = Calendar::longest_gap;
  if (days > 0) most_for_a_gap = std::min<std::chrono::seconds>(most_for_a_gap, std::chrono::hours(6) * days);
  Reserve& reserve = database.reserve();
  reserve.lend_to([&] { database.calendar().advance(ran, date, most_for_a_gap); });
  if (days == 0) return;
  const auto discard = [&] { return database.past_lessons().discard_unused(days); };
  for (const LessonId lesson : reserve.lend_to(discard)) {
    spdlog::info("Lesson {} is deleted, since it has not been used for {} days", lesson, days);
    announce({lesson});
  }
  store_.sweep();
} catch (const StorageError& error) {
  spdlog::error("Cannot look for old lessons: {}", error.what());
}

}  // namespace ropelab
