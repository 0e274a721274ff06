#include "server/lesson/room/news.hpp"

#include <cmath>

namespace ropelab {
namespace {

const proto::ClassState::Tally& tally_of(const Room& room, std::uint32_t step) {
  const auto found = room.state.tallies().find(step);
  return found == room.state.tallies().end() ? proto::ClassState::Tally::default_instance() : found->second;
}

constexpr std::uint32_t group_column = 1;

std::optional<std::uint32_t> pooled_column(proto::DataTable& pool, const proto::Column& column) {
  for (const proto::Column& known : pool.columns()) {
    if (known.label() == column.label() && known.unit() == column.unit()) return known.id();
  }
  if (pool.columns_size() >= limits::table_columns) return std::nullopt;
  proto::Column& added = *pool.add_columns();
  pool.set_last_id(pool.last_id() + 1);
  added.set_id(pool.last_id());
  added.set_label(column.label());
  added.set_unit(column.unit());
  return added.id();
}

void add_cell(proto::Row& row, std::uint32_t column, double number) {
  if (std::ranges::count(row.cells(), column, &proto::Cell::column) > 0) return;
  proto::Cell& cell = *row.add_cells();
  cell.set_column(column);
  cell.set_number(number);
}

// Each group has an equal share of the bytes, so that none can crowd the others out.
void pour(const proto::DataTable& table, BenchId group, std::size_t share, proto::DataTable& pool) {
  std::map<std::uint32_t, std::optional<std::uint32_t>> columns;
  for (const proto::Column& column : table.columns()) columns[column.id()] = pooled_column(pool, column);
  std::size_t bytes = 0;
  for (const proto::Row& row : table.rows()) {
    proto::Row pooled;
    for (const proto::Cell& cell : row.cells()) {
      if (const auto column = columns[cell.column()]; column && cell.has_number())
        add_cell(pooled, *column, cell.number());
    }
    if (pooled.cells().empty()) continue;
    add_cell(pooled, group_column, group);
    pool.set_last_id(pool.last_id() + 1);
    pooled.set_id(pool.last_id());
    bytes += pooled.ByteSizeLong();
    if (bytes > share) return;
    *pool.add_rows() = std::move(pooled);
  }
}

}  // namespace

proto::Welcome welcome_for(const Room& room, const Seat& seat) {
  proto::Welcome welcome;
  welcome.set_seat(seat.id());
  welcome.set_seat_token(seat.record.token);
  welcome.set_role(seat.role());
  welcome.set_title(room.heading.title);
  welcome.set_last_command(seat.record.last_command);
  // A link that was passed on must not lead to a code that was changed to keep people out.
  if (seat.role() == proto::GUEST) return welcome;
  welcome.set_code(room.heading.code);
  welcome.set_join_url(room.join_url());
  return welcome;
}

proto::Roster roster_of(const Room& room) {
  proto::Roster roster;
  for (const Seat& seat : room.seats.all()) {
    if (!seat.is_student() && !seat.is_teacher() && !(seat.role() == proto::PREVIEW && seat.peer)) continue;
    proto::Seat& listed = *roster.add_seats();
    listed.set_id(seat.id());
    listed.set_nickname(seat.record.nickname);
    listed.set_role(seat.role());
    listed.set_present(seat.peer != nullptr);
    if (seat.is_student()) listed.set_group(seat.record.bench);
  }
  return roster;
}

proto::Roster nameless_teachers_of(const Room& room) {
  proto::Roster roster;
  for (const Seat& seat : room.seats.all()) {
    if (!seat.is_teacher()) continue;
    proto::Seat& listed = *roster.add_seats();
    listed.set_id(seat.id());
    listed.set_role(proto::TEACHER);
  }
  return roster;
}

proto::Classroom classroom_of(const Room& room, bool for_teacher, Time now) {
  const proto::ClassState& state = room.state;
  proto::Classroom classroom;
  classroom.set_code(room.heading.code);
  classroom.set_join_url(room.join_url());
  classroom.set_title(room.heading.title);
  classroom.set_ended(room.heading.ended);
  classroom.set_frozen(state.frozen());
  classroom.set_locked(state.locked());
  if (state.has_stage()) classroom.set_stage(state.stage());
  *classroom.mutable_control() = state.control();
  *classroom.mutable_spotlight() = state.spotlight();
  classroom.set_step(state.step());
  classroom.set_group_size(state.group_size());
  *classroom.mutable_groups() = state.groups();
  classroom.set_students(std::ranges::count_if(
      room.seats.all(), [](const Seat& seat) { return seat.is_student() && seat.peer; }));
  if (for_teacher) classroom.set_replay_token(state.replay_token());
  if (room.showing) {
    proto::ShowReplay& cue = *classroom.mutable_replay() = room.showing->cue;
    cue.set_ms(cue.ms() + std::llround(1000 * cue.speed() * seconds_between(room.showing->since, now)));
  }
  return classroom;
}

proto::Place place_of(const Room& room, const Seat& seat) {
  proto::Place place;
  place.set_bench(room.bench_of(seat));
  if (seat.is_student()) place.set_group(seat.record.bench);
  place.set_step(room.step_at(place.bench()));
  place.set_why_not(room.why_hands_off(seat));
  place.set_may_touch(place.why_not().empty());
  place.set_may_run(room.may_run(seat));
  place.set_solved(room.stations.at(place.bench()).solved());
  const auto& responses = tally_of(room, place.step()).responses();
  if (const auto given = responses.find(seat.id()); given != responses.end())
    place.set_response(given->second);
  return place;
}

proto::Plan plan_of(const Room& room, std::uint32_t step, bool for_teacher) {
  const proto::Plan& whole = room.plan;
  proto::Plan plan;
  plan.set_title(whole.title());
  plan.set_self_paced(whole.self_paced());
  if (for_teacher) {
    plan.set_topic(whole.topic());
    plan.set_summary(whole.summary());
    plan.set_sheet(whole.sheet());
  }
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(whole.steps_size()); ++i) {
    const proto::Step& from = whole.steps(static_cast<int>(i));
    proto::Step& told = *plan.add_steps();
    told.set_setting(from.setting());
    if (for_teacher || i <= step || whole.self_paced()) told.set_title(from.title());
    if (for_teacher || i <= step) *told.mutable_columns() = from.columns();  // They choose the usual plot.
    if (!for_teacher && i != step) continue;
    told.set_task(from.task());
    if (from.has_question()) *told.mutable_question() = from.question();
    if (from.has_question() && !for_teacher) told.mutable_question()->clear_solution();
    if (!for_teacher) continue;
    told.set_notes(from.notes());
    if (from.has_scene()) told.mutable_scene();  // Empty, but it says that the step brings one.
  }
  return plan;
}

proto::Poll poll_of(const Room& room, std::uint32_t step, bool for_teacher) {
  const proto::ClassState::Tally& tally = tally_of(room, step);
  proto::Poll poll;
  poll.set_step(step);
  poll.set_phase(tally.phase());
  for (const auto& [id, value] : tally.responses()) {
    if (const Seat* seat = room.seats.find(id); seat && seat->is_student()) poll.add_values(value);
  }
  poll.set_responded(poll.values_size());
  std::ranges::sort(*poll.mutable_values());
  if (!for_teacher && tally.phase() == proto::Poll::ASKING) poll.clear_values();
  if (step >= static_cast<std::uint32_t>(room.plan.steps_size())) return poll;
  const proto::Question& question = room.plan.steps(static_cast<int>(step)).question();
  if (question.has_solution() && (for_teacher || tally.phase() == proto::Poll::REVEALED)) {
    *poll.mutable_solution() = question.solution();
  }
  return poll;
}

proto::DataTable pool_of(const Room& room) {
  proto::DataTable pool;
  pool.set_last_id(group_column);
  for (const proto::Group& group : room.state.groups()) {
    pour(room.stations.at(group.bench()).bench.table(), group.bench(),
         limits::table_bytes / room.state.groups_size(), pool);
  }
  proto::Column& last = *pool.add_columns();
  last.set_id(group_column);
  last.set_label("Group");
  return pool;
}

}  // namespace ropelab
