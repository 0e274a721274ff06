#include "server/lesson/bench/data_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "server/lesson/names.hpp"

namespace ropelab {
namespace {

void check_limit(std::size_t count, std::size_t limit, const std::string& what) {
  if (count > limit) throw Refusal("A table can hold at most " + std::to_string(limit) + " " + what + ".");
}

void check_text(const std::string& text) {
  check_limit(count_characters(text), limits::table_text_characters, "characters in one place");
}

auto find_by_id(auto& list, std::uint32_t id, const std::string& what) {
  const auto found = std::ranges::find_if(list, [id](const auto& each) { return each.id() == id; });
  if (found == list.end()) throw Refusal("That " + what + " is no longer in the table.");
  return found;
}

auto& find_or_add(proto::DataTable& table, auto& list, std::uint32_t id, const std::string& what) {
  if (id != 0) return *find_by_id(list, id, what);
  table.set_last_id(table.last_id() + 1);
  auto& added = *list.Add();
  added.set_id(table.last_id());
  return added;
}

void empty_cell(proto::Row& row, std::uint32_t column) {
  const auto found = std::ranges::find(row.cells(), column, &proto::Cell::column);
  if (found != row.cells().end()) row.mutable_cells()->erase(found);
}

std::uint32_t put_column(proto::DataTable& table, const proto::Column& given) {
  for (const std::string* text : {&given.label(), &given.unit(), &given.source()}) check_text(*text);
  proto::Column& column = find_or_add(table, *table.mutable_columns(), given.id(), "column");
  const std::uint32_t id = column.id();
  column = given;
  column.set_id(id);
  return id;
}

std::uint32_t put_row(proto::DataTable& table, const proto::Row& given) {
  check_limit(given.cells_size(), limits::table_columns, "columns");
  proto::Row& row = find_or_add(table, *table.mutable_rows(), given.id(), "row");
  for (const proto::Cell& cell : given.cells()) {
    find_by_id(table.columns(), cell.column(), "column");
    check_text(cell.text());
    if (!std::isfinite(cell.number())) throw Refusal("A number in the table must be finite.");
    empty_cell(row, cell.column());
    if (cell.value_case() != proto::Cell::VALUE_NOT_SET) *row.add_cells() = cell;
  }
  return row.id();
}

std::uint32_t apply(proto::DataTable& table, const proto::TableChange& change) {
  switch (change.change_case()) {
    case proto::TableChange::kPutColumn:
      return put_column(table, change.put_column());
    case proto::TableChange::kPutRow:
      return put_row(table, change.put_row());
    case proto::TableChange::kDeleteColumn:
      table.mutable_columns()->erase(find_by_id(table.columns(), change.delete_column(), "column"));
      for (proto::Row& row : *table.mutable_rows()) empty_cell(row, change.delete_column());
      return 0;
    case proto::TableChange::kDeleteRow:
      table.mutable_rows()->erase(find_by_id(table.rows(), change.delete_row(), "row"));
      return 0;
    case proto::TableChange::kClear:
      table.clear_rows();
      if (change.clear().columns_too()) table.clear_columns();
      return 0;
    case proto::TableChange::CHANGE_NOT_SET:
      break;
  }
  throw Refusal("The command names no change to the table.");
}

}  // namespace

std::uint32_t change_table(proto::DataTable& table, const proto::TableChange& change) {
  proto::DataTable changed = table;
  const std::uint32_t id = apply(changed, change);
  check_limit(changed.columns_size(), limits::table_columns, "columns");
  check_limit(changed.rows_size(), limits::table_rows, "rows");
  check_limit(changed.ByteSizeLong(), limits::table_bytes, "bytes");
  table = std::move(changed);
  return id;
}

}  // namespace ropelab
