#include "server/lesson/table/hidden_cells.hpp"

#include <algorithm>
#include <map>
#include <regex>

#include "base/ascii.hpp"
#include "base/refusal.hpp"
#include "say/tables.hpp"

namespace ropelab {
namespace {

using ColumnIds = std::set<std::uint32_t>;

bool is_formula(const proto::Column& column) { return column.source().starts_with('='); }

// As on the page, a formula names a column by its letter, or by its label in brackets.
ColumnIds named_in(const std::string& formula, const proto::DataTable& table) {
  static const std::regex token(R"(\[[^\]]*\]|[\d.,]+(e[+-]?\d+)?|[a-z]+)", std::regex::icase);
  ColumnIds ids;
  for (std::sregex_iterator name(formula.begin(), formula.end(), token), end; name != end; ++name) {
    for (int i = 0; i < table.columns_size(); ++i) {
      const proto::Column& column = table.columns(i);
      const std::string letter(1, static_cast<char>('a' + i));
      if (name->str() == "[" + column.label() + "]" || ascii_lower(name->str()) == letter)
        ids.insert(column.id());
    }
  }
  return ids;
}

// By formula, every column that it uses, itself or through other formulas.
std::map<std::uint32_t, ColumnIds> inputs_of_formulas(const proto::DataTable& table) {
  std::map<std::uint32_t, ColumnIds> inputs;
  for (const proto::Column& column : table.columns()) {
    if (is_formula(column)) inputs[column.id()] = named_in(column.source(), table);
  }
  for (const auto& [through, its_inputs] : inputs) {
    for (auto& [formula, used] : inputs) {
      if (formula != through && used.contains(through)) used.insert(its_inputs.begin(), its_inputs.end());
    }
  }
  return inputs;
}

bool is_hidden_in(const proto::Row& row, std::uint32_t column) {
  const auto cell = std::ranges::find(row.cells(), column, &proto::Cell::column);
  return cell != row.cells().end() && cell->hidden();
}

}  // namespace

proto::Row as_written_by(const Writer& writer, const proto::DataTable& table, const proto::Row& given) {
  const auto old = std::ranges::find(table.rows(), given.id(), &proto::Row::id);
  proto::Row row;
  row.set_id(given.id());
  for (proto::Cell cell : given.cells()) {
    const auto column = std::ranges::find(table.columns(), cell.column(), &proto::Column::id);
    const bool typed = column != table.columns().end() && !is_formula(*column);
    const bool was_hidden = old != table.rows().end() && is_hidden_in(*old, cell.column());
    if (was_hidden && !writer.is_teacher) {
      // A page sends a row's results with each change, and has none for what it cannot see.
      if (!typed || cell.value_case() == proto::Cell::VALUE_NOT_SET) continue;
      throw Refusal(say::cell_hidden());
    }
    // The teacher's page says so of a result, since a student may have changed its formula meanwhile.
    cell.set_hidden(writer.is_teacher &&
                    (cell.hidden() || (typed && (was_hidden || writer.is_secret(column->source())))));
    *row.add_cells() = std::move(cell);
  }
  return row;
}

void hide_results(proto::DataTable& table) {
  const auto inputs = inputs_of_formulas(table);
  for (proto::Row& row : *table.mutable_rows()) {
    if (std::ranges::none_of(row.cells(), &proto::Cell::hidden)) continue;
    for (proto::Cell& cell : *row.mutable_cells()) {
      const auto used = inputs.find(cell.column());
      if (used != inputs.end() &&
          std::ranges::any_of(used->second, [&](auto id) { return is_hidden_in(row, id); }))
        cell.set_hidden(true);
    }
  }
}

ColumnIds columns_filled_from(const proto::DataTable& table, const SourceTest& wanted) {
  ColumnIds ids;
  const auto add = [&](const auto& columns) {
    for (const proto::Column& column : columns) {
      if (!is_formula(column) && wanted(column.source())) ids.insert(column.id());
    }
  };
  add(table.columns());
  for (const proto::Deletion& deletion : table.deletions()) add(deletion.columns());
  return ids;
}

bool set_hidden(proto::DataTable& table, const ColumnIds& columns, bool hidden) {
  ColumnIds with_results = columns;
  for (const auto& [formula, used] : inputs_of_formulas(table)) {
    if (std::ranges::find_first_of(used, columns) != used.end()) with_results.insert(formula);
  }
  bool changed = false;
  const auto set = [&](auto& rows) {
    for (proto::Row& row : rows) {
      for (proto::Cell& cell : *row.mutable_cells()) {
        if (!with_results.contains(cell.column()) || cell.hidden() == hidden) continue;
        cell.set_hidden(hidden);
        changed = true;
      }
    }
  };
  set(*table.mutable_rows());
  for (proto::Deletion& deletion : *table.mutable_deletions()) {
    set(*deletion.mutable_rows());
    set(*deletion.mutable_cells());
  }
  hide_results(table);  // Some may use another hidden cell too.
  return changed;
}

}  // namespace ropelab
