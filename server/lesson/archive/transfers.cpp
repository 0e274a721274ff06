#include "server/lesson/archive/transfers.hpp"

#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/transfers.hpp"
#include "server/lesson/archive/own_lessons.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

constexpr auto longest_transfer_pause = std::chrono::minutes(10);

}  // namespace

proto::Answer Transfers::export_part(Database& database, TeacherId teacher,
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

proto::Answer Transfers::import_part(Disk& disk, TeacherId teacher, const proto::ImportLesson& request) {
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
    throw Refusal(say::import_refused(refusal.phrase()));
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
Transfers::Transfer Transfers::resume(TeacherId teacher, const std::string& next) {
  const auto found = std::ranges::find(transfers_, next, &Transfer::next);
  if (found == transfers_.end() || found->teacher != teacher || !std::holds_alternative<File>(found->file))
    throw Refusal(say::transfer_interrupted());
  Transfer transfer = std::move(*found);
  transfers_.erase(found);
  return transfer;
}

// Nobody says when they give up, so a teacher's oldest transfer makes way for the newest.
std::string Transfers::suspend(Database& database, Transfer transfer) {
  if (std::ranges::count(transfers_, transfer.teacher, &Transfer::teacher) == limits::transfers) {
    const auto oldest = std::ranges::find(transfers_, transfer.teacher, &Transfer::teacher);
    abandon(database, *oldest);
    transfers_.erase(oldest);
  }
  transfer.next = random_secret();
  transfer.waiting_since.reset();
  return transfers_.emplace_back(std::move(transfer)).next;
}

void Transfers::abandon(Database& database, const Transfer& transfer) try {
  if (const auto* file = std::get_if<Import>(&transfer.file))
    database.reserve().lend_to([&] { file->abandon(database); });
  database_thread_.sweep();
} catch (const StorageError&) {
  // It stays out of sight, and goes at the next start.
}

void Transfers::end_abandoned(Database& database, Time now) {
  for (Transfer& transfer : transfers_) transfer.waiting_since = transfer.waiting_since.value_or(now);
  while (!transfers_.empty() && now - *transfers_.front().waiting_since >= longest_transfer_pause) {
    abandon(database, transfers_.front());
    transfers_.pop_front();
  }
}

}  // namespace ropelab
