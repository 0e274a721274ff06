#include "server/lesson/news/pool.hpp"

#include "say/tables.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

constexpr std::uint32_t group_column = 1;
constexpr std::uint32_t own_column_bit = 1U << 31;
constexpr int row_bits = 26;
static_assert(limits::benches <= 1U << (32 - row_bits));

std::uint32_t pooled_id(const proto::Column& column) {
  if (column.planned() != 0) return group_column + column.planned();
  const std::string name = digest(column.label() + '\0' + column.unit());
  return own_column_bit | static_cast<std::uint32_t>(std::stoul(name.substr(0, 8), nullptr, 16));
}

std::optional<std::uint32_t> pooled_column(proto::DataTable& pool, const proto::Column& column) {
  const std::uint32_t id = pooled_id(column);
  for (const proto::Column& known : pool.columns()) {
    if (known.id() == id || (known.label() == column.label() && known.unit() == column.unit()))
      return known.id();
  }
  if (pool.columns_size() >= limits::table_columns) return std::nullopt;
  proto::Column& added = *pool.add_columns() = column;
  added.set_id(id);
  added.clear_source();
  return id;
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
    pooled.set_id(group << row_bits | row.id() % (1U << row_bits));
    bytes += pooled.ByteSizeLong();
    if (bytes > share) return;
    *pool.add_rows() = std::move(pooled);
  }
}

}  // namespace

proto::DataTable pool_of(const Lesson& lesson, bool for_teacher) {
  proto::DataTable pool;
  for (const proto::Group& group : lesson.state.groups()) {
    pour(lesson.benches.at(group.bench()).table.shown(for_teacher), group.bench(),
         limits::table_bytes / lesson.state.groups_size(), pool);
  }
  proto::Column& last = *pool.add_columns();
  last.set_id(group_column);
  last.set_label(say::group_column().sentence);
  return pool;
}

}  // namespace ropelab
