#include "server/lesson/commands/reports.hpp"

#include "say/papers.hpp"
#include "scene/pictures.hpp"
#include "server/lesson/state/paper_records.hpp"

namespace ropelab {
namespace {

// With any that the student has answered in, or that the teacher has marked.
std::set<int> places_reached(const Lesson& lesson, const Papers& papers, const Seat& seat,
                             const proto::Paper& paper) {
  const bool is_done = lesson.is_homework() && paper.standing().handed_in() != 0;
  std::set<int> places;
  for (int place = 0; place < lesson.plan.steps_size(); ++place) {
    if (is_done || std::cmp_less_equal(place, paper.standing().step()) ||
        has_been_at(seat, lesson.plan.steps(place).id()))
      places.insert(place);
  }
  auto item = papers.items().begin();
  for (const proto::Paper::Entry& entry : paper.entries()) {
    if (entry.verdict() != proto::UNANSWERED || entry.has_points() || !entry.comment().empty())
      places.insert(static_cast<int>(item->place));
    ++item;
  }
  return places;
}

// One that the teacher has skipped stays empty, so that the others keep their places.
proto::Plan reported_plan(const Lesson& lesson, const std::set<int>& reached) {
  proto::Plan plan;
  plan.set_title(lesson.plan.title());
  plan.set_markdown(lesson.plan.markdown());
  for (int place = 0; !reached.empty() && place <= *reached.rbegin(); ++place) {
    const proto::Step& from = lesson.plan.steps(place);
    proto::Step& step = *plan.add_steps();
    if (reached.contains(place) || lesson.is_self_paced()) step = from;
    step.set_id(from.id());
    step.clear_scene();
    step.clear_notes();
    step.clear_hints();
    for (proto::Question* question : mutable_questions_of(step)) question->clear_solution();
  }
  return plan;
}

void add_pictures_in_use(const proto::Plan& whole, proto::Report& report) {
  ShownWords words;
  words.add(report.plan());
  for (const proto::Paper::Entry& entry : report.paper().entries()) words.add(entry.solution());
  for (const proto::Picture* picture : words.pictures_from(whole))
    *report.mutable_plan()->add_pictures() = *picture;
}

// A student who has no group any more has their work where they last answered in one.
BenchId bench_of_work(const Lesson& lesson, const Seat& seat) {
  if (seat.record.bench != demonstration_bench || lesson.is_homework()) return seat.record.bench;
  std::pair<std::int64_t, BenchId> latest;
  for (const auto& [id, entry] : seat.memory.paper().entries()) {
    const bool was_own = entry.bench() != demonstration_bench && lesson.benches.contains(entry.bench());
    if (was_own) latest = std::max(latest, {entry.answered(), entry.bench()});
  }
  return latest.second;
}

const proto::Snapshot* setup_in_step(const Lesson& lesson, BenchId bench, StepId step) {
  if (lesson.state.progress().at(bench).step() == step) return &lesson.benches.at(bench).editor.setup();
  const proto::KeptBench& kept = lesson.kept.at(bench, step);
  return kept.has_left() ? &kept.left().setup() : nullptr;
}

struct ReportedSetup {
  int place;
  proto::Snapshot setup;
  Hidden hidden;
};

std::vector<ReportedSetup> reported_setups(const Lesson& lesson, const Seat& seat, BenchId own,
                                           const std::set<int>& reached, Reader reader) {
  std::vector<ReportedSetup> setups;
  for (const int place : lesson.plan.steps().empty() ? std::set{0} : reached) {
    const StepId step = lesson.id_of_step(place);
    const bool is_watched =
        step != 0 && !lesson.is_homework() && lesson.plan.steps(place).setting() != proto::Step::GROUPS;
    const BenchId bench = is_watched ? demonstration_bench : own;
    const proto::Snapshot* setup = setup_in_step(lesson, bench, step);
    if (!setup) continue;
    Hidden hidden;
    if (reader == Reader::student) {
      // A value that a later step hides is no secret from whoever saw it in this one.
      hidden = hidden_in(setup->scene());
      if (!has_been_at(seat, step)) hidden.merge(lesson.once_hidden(bench));
    }
    setups.push_back({place, *setup, std::move(hidden)});
  }
  return setups;
}

// A set-up that nobody has touched is only a scene, and takes a world to lay out.
void add_apparatus(const std::vector<ReportedSetup>& setups, proto::Report& report) {
  std::string before;
  for (const auto& [place, setup, hidden] : setups) {
    if (setup.scene().equipment().empty()) continue;
    proto::Snapshot snapshot = World(setup).capture();
    if (!hidden.empty()) veil(snapshot, hidden);
    if (const std::string bytes = snapshot.SerializeAsString(); std::exchange(before, bytes) == bytes)
      continue;
    proto::Report::Apparatus& apparatus = *report.add_apparatus();
    apparatus.set_step(place);
    *apparatus.mutable_snapshot() = std::move(snapshot);
  }
}

// The largest picture goes first, be it the plan's or of the apparatus. True if any had to.
bool cut_to_fit(proto::Report& report) {
  const auto size = [](const auto& part) { return part.ByteSizeLong(); };
  auto& apparatus = *report.mutable_apparatus();
  auto& pictures = *report.mutable_plan()->mutable_pictures();
  bool cut = false;
  for (; report.ByteSizeLong() > largest_answer_bytes; cut = true) {
    if (apparatus.empty() && pictures.empty()) throw Refusal(say::report_too_large(largest_answer_bytes));
    const auto drawn = std::ranges::max_element(apparatus, {}, size);
    const auto picture = std::ranges::max_element(pictures, {}, size);
    if (apparatus.empty() || (!pictures.empty() && size(*picture) > size(*drawn))) {
      pictures.erase(picture);
    } else {
      apparatus.erase(drawn);
    }
  }
  return cut;
}

const Seat& author_of_report(const Request& r) {
  const SeatId id = r.command.read_report().seat();
  if (r.seat.is_teacher()) return r.lesson.seats.marked(id);
  if (id != 0 && id != r.seat.id()) throw Refusal(say::anothers_report());
  return r.seat;
}

}  // namespace

void read_report(Request& r) {
  const Lesson& lesson = r.lesson;
  const Seat& seat = author_of_report(r);
  const Reader reader = r.seat.is_teacher() ? Reader::teacher : Reader::student;
  const Papers papers = papers_of(lesson);
  r.seat.read_in[seat.id()] = lesson.version();

  proto::Report report;
  report.set_name(seat.record.nickname);
  if (lesson.school_class) report.set_class_name(lesson.school_class->name);
  report.set_bench(bench_of_work(lesson, seat));
  *report.mutable_paper() = own_paper(lesson, papers, seat, reader);
  const std::set<int> reached = places_reached(lesson, papers, seat, report.paper());
  *report.mutable_plan() = reported_plan(lesson, reached);
  add_pictures_in_use(lesson.plan, report);
  std::vector<ReportedSetup> setups;
  if (!lesson.is_homework() || !seat.is_marked() || seat.record.bench != demonstration_bench) {
    *report.mutable_table() = lesson.benches.at(report.bench()).table.shown(reader == Reader::teacher);
    setups = reported_setups(lesson, seat, report.bench(), reached, reader);
  }

  const auto was_cut = std::make_shared<bool>();
  auto draw = [report = std::move(report), setups = std::move(setups), was_cut](Disk& /*disk*/) {
    proto::Answer answer;
    add_apparatus(setups, *answer.mutable_report() = report);
    *was_cut = cut_to_fit(*answer.mutable_report());
    return answer;
  };
  const auto tell = [was_cut, id = r.seat.id()](Lesson& later, proto::Answer&) {
    if (Peer* peer = later.seats.at(id).peer; peer && *was_cut) peer->notify(say::report_shortened());
  };
  r.disk_task = {.work = std::move(draw), .then = tell};
}

}  // namespace ropelab
