#include "server/lesson/table/table_changes.hpp"

#include <algorithm>
#include <cmath>

#include "base/characters.hpp"
#include "base/limits.hpp"
#include "base/numbered.hpp"
#include "base/refusal.hpp"
#include "say/tables.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

void check_limit(std::size_t count, std::size_t limit, Phrase (*too_many)(Filling)) {
  if (count > limit) throw Refusal(too_many(limit));
}

void check_text(const std::string& text) {
  check_limit(count_characters(text), limits::table_text_characters, say::table_text_too_long);
}

void check_size(const proto::DataTable& table) {
  check_limit(table.columns_size(), limits::table_columns, say::too_many_columns);
  check_limit(table.rows_size(), limits::table_rows, say::too_many_rows);
  check_limit(table.ByteSizeLong(), limits::table_bytes, say::table_too_large);
}

auto with_id(auto& list, std::uint32_t id) {
  return std::ranges::find_if(list, [id](const auto& each) { return each.id() == id; });
}

auto find_by_id(auto& list, std::uint32_t id, Phrase (*gone)()) {
  const auto found = with_id(list, id);
  if (found == list.end()) throw Refusal(gone());
  return found;
}

std::uint32_t next_id(proto::DataTable& table) {
  table.set_last_id(table.last_id() + 1);
  return table.last_id();
}

auto& find_or_add(proto::DataTable& table, auto& list, std::uint32_t id, Phrase (*gone)()) {
  if (id != 0) return *find_by_id(list, id, gone);
  auto& added = *list.Add();
  added.set_id(next_id(table));
  return added;
}

bool has_label(const proto::DataTable& table, const std::string& label) {
  return !label.empty() && std::ranges::count(table.columns(), label, &proto::Column::label) > 0;
}

std::optional<proto::Cell> take_cell(proto::Row& row, std::uint32_t column) {
  const auto found = std::ranges::find(row.cells(), column, &proto::Cell::column);
  if (found == row.cells().end()) return std::nullopt;
  proto::Cell cell = *found;
  row.mutable_cells()->erase(found);
  return cell;
}

std::uint32_t put_column(proto::DataTable& table, const proto::Column& given) {
  for (const std::string* text : {&given.label(), &given.unit(), &given.source()}) check_text(*text);
  proto::Column& column = find_or_add(table, *table.mutable_columns(), given.id(), say::column_gone);
  if (given.label() != column.label() && has_label(table, given.label()))
    throw Refusal(say::column_name_taken(given.label()));
  if (given.unit() != column.unit()) column.clear_planned();  // Its numbers no longer go with other groups'.
  column.set_label(given.label());
  column.set_unit(given.unit());
  column.set_source(given.source());
  return column.id();
}

std::uint32_t put_row(proto::DataTable& table, const proto::Row& given) {
  check_limit(given.cells_size(), limits::table_columns, say::too_many_columns);
  proto::Row& row = find_or_add(table, *table.mutable_rows(), given.id(), say::row_gone);
  for (const proto::Cell& cell : given.cells()) {
    const proto::Column& column = *find_by_id(table.columns(), cell.column(), say::column_gone);
    if (cell.has_unit() && cell.unit() != column.unit())
      throw Refusal(say::column_unit_changed(column.label(), cell.unit()));
    check_text(cell.text());
    if (!std::isfinite(cell.number())) throw Refusal(say::cell_not_finite());
    take_cell(row, cell.column());
    if (cell.value_case() != proto::Cell::VALUE_NOT_SET) (*row.add_cells() = cell).clear_unit();
  }
  return row.id();
}

proto::Deletion take_out(proto::DataTable& table, const proto::TableChange& change) {
  proto::Deletion deletion;
  if (change.has_delete_row()) {
    const auto row = find_by_id(table.rows(), change.delete_row(), say::row_gone);
    *deletion.add_rows() = *row;
    table.mutable_rows()->erase(row);
  } else if (change.has_delete_column()) {
    const auto column = find_by_id(table.columns(), change.delete_column(), say::column_gone);
    *deletion.add_columns() = *column;
    table.mutable_columns()->erase(column);
    for (proto::Row& row : *table.mutable_rows()) {
      const auto cell = take_cell(row, change.delete_column());
      if (!cell) continue;
      proto::Row& taken = *deletion.add_cells();
      taken.set_id(row.id());
      *taken.add_cells() = *cell;
    }
  } else {
    deletion.mutable_rows()->Swap(table.mutable_rows());
    if (change.clear().columns_too()) deletion.mutable_columns()->Swap(table.mutable_columns());
  }
  deletion.set_id(next_id(table));
  return deletion;
}

// The newest always stays.
std::uint32_t remember(Deletions& deletions, proto::Deletion deletion) {
  const std::uint32_t id = deletion.id();
  deletions.Add(std::move(deletion));
  std::size_t bytes = 0;
  for (const proto::Deletion& each : deletions) bytes += each.ByteSizeLong();
  while (deletions.size() > limits::table_deletions ||
         (deletions.size() > 1 && bytes > limits::table_bytes)) {
    bytes -= deletions[0].ByteSizeLong();
    deletions.erase(deletions.begin());
  }
  return id;
}

// Ids rise as things are added, so they give the order too.
void sort_by_id(auto& list) {
  std::sort(list.pointer_begin(), list.pointer_end(), [](auto* a, auto* b) { return a->id() < b->id(); });
}

void put_cells_back(google::protobuf::RepeatedPtrField<proto::Row>& rows, const proto::Deletion& deletion) {
  for (const proto::Row& taken : deletion.cells()) {
    if (const auto row = with_id(rows, taken.id()); row != rows.end())
      row->mutable_cells()->MergeFrom(taken.cells());
  }
}

void put_back(proto::DataTable& table, const proto::Deletion& deletion) {
  for (proto::Column column : deletion.columns()) {
    const auto is_taken = [&](const std::string& label) { return has_label(table, label); };
    column.set_label(numbered_if_taken(column.label(), limits::table_text_characters, is_taken));
    if (std::ranges::count(table.columns(), column.planned(), &proto::Column::planned) > 0)
      column.clear_planned();
    *table.add_columns() = std::move(column);
  }
  // A cell whose column is deleted too stays in its row, in case that comes back.
  table.mutable_rows()->MergeFrom(deletion.rows());
  put_cells_back(*table.mutable_rows(), deletion);
  sort_by_id(*table.mutable_columns());
  sort_by_id(*table.mutable_rows());
}

}  // namespace

std::uint32_t change_table(proto::DataTable& table, Deletions& deletions, const proto::TableChange& change) {
  if (change.change_case() == proto::TableChange::CHANGE_NOT_SET)
    throw Refusal(say::table_change_not_named());
  if (change.has_put_column() || change.has_put_row()) {
    const std::uint32_t id =
        change.has_put_row() ? put_row(table, change.put_row()) : put_column(table, change.put_column());
    check_size(table);
    return id;
  }
  if (!change.has_restore()) return remember(deletions, take_out(table, change));

  const auto deletion = with_id(deletions, change.restore());
  if (deletion == deletions.end()) throw Refusal(say::deletion_gone());
  put_back(table, *deletion);
  check_size(table);
  for (proto::Deletion& other : deletions) put_cells_back(*other.mutable_rows(), *deletion);
  deletions.erase(deletion);
  return 0;
}

}  // namespace ropelab
