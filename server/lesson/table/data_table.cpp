#include "server/lesson/table/data_table.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "base/limits.hpp"
#include "base/numbered.hpp"
#include "server/lesson/common/stored.hpp"
#include "server/lesson/table/table_changes.hpp"

namespace ropelab {

DataTable::DataTable(const std::string& stored_bytes) : data_(stored<proto::DataTable>(stored_bytes)) {
  deletions_.mutable_deletions()->Swap(data_.mutable_deletions());
}

std::uint32_t DataTable::change(proto::TableChange change, const Writer& writer) {
  if (change.has_put_row()) *change.mutable_put_row() = as_written_by(writer, data_, change.put_row());
  proto::DataTable changed = data_;
  const std::uint32_t id = change_table(changed, *deletions_.mutable_deletions(), change);
  hide_results(changed);
  data_ = std::move(changed);
  ++version_;
  return id;
}

void DataTable::set_hidden(const SourceTest& wanted, bool hidden) {
  data_.mutable_deletions()->Swap(deletions_.mutable_deletions());
  if (ropelab::set_hidden(data_, columns_filled_from(data_, wanted), hidden)) ++version_;
  data_.mutable_deletions()->Swap(deletions_.mutable_deletions());
}

proto::Column* DataTable::planned_as(const proto::Column& column) {
  const auto found = std::ranges::find(*data_.mutable_columns(), column.planned(), &proto::Column::planned);
  return column.planned() == 0 || found == data_.mutable_columns()->end() ? nullptr : &*found;
}

void DataTable::adopt(const proto::Column& column) {
  for (proto::Column& own : *data_.mutable_columns()) {
    if (own.label() != column.label() || own.unit() != column.unit() || planned_as(column)) continue;
    if (column.planned() != 0) own.set_planned(column.planned());
    if (own.source().empty()) own.set_source(column.source());
    ++version_;
  }
}

void DataTable::offer(const proto::Column& column) {
  adopt(column);
  const bool label_taken = std::ranges::count(data_.columns(), column.label(), &proto::Column::label) > 0;
  // A full table must not hold the lesson up.
  if (planned_as(column) || (label_taken && column.planned() == 0) ||
      data_.columns_size() >= limits::table_columns)
    return;
  free_label(column.label());
  data_.set_last_id(data_.last_id() + 1);
  (*data_.add_columns() = column).set_id(data_.last_id());
  ++version_;
}

void DataTable::revise(const proto::Column& column) {
  proto::Column* own = planned_as(column);
  if (!own) return;
  if (own->label() != column.label()) {
    free_label(column.label());
    relabel(*own, column.label());
  }
  own->set_source(column.source());
  ++version_;
}

// Formulas go on meaning the same column.
void DataTable::relabel(proto::Column& column, const std::string& label) {
  for (proto::Column& each : *data_.mutable_columns()) {
    boost::replace_all(*each.mutable_source(), "[" + column.label() + "]", "[" + label + "]");
  }
  column.set_label(label);
}

void DataTable::free_label(const std::string& label) {
  const auto is_taken = [&](const std::string& wanted) {
    return std::ranges::count(data_.columns(), wanted, &proto::Column::label) > 0;
  };
  for (proto::Column& column : *data_.mutable_columns()) {
    if (column.label() == label)
      relabel(column, numbered_if_taken(label, limits::table_text_characters, is_taken));
  }
}

void DataTable::skip_ids_to(std::uint32_t last_id) { data_.set_last_id(std::max(data_.last_id(), last_id)); }

proto::DataTable DataTable::shown(bool to_teacher) const {
  proto::DataTable table = data_;
  for (proto::Row& row : *table.mutable_rows()) {
    for (proto::Cell& cell : *row.mutable_cells()) {
      if (cell.hidden() && !to_teacher) cell.clear_value();
    }
  }
  return table;
}

std::optional<std::string> DataTable::take_unsaved() {
  if (std::exchange(saved_version_, version_) == version_) return std::nullopt;
  return data_.SerializeAsString() + deletions_.SerializeAsString();  // Joined messages merge.
}

}  // namespace ropelab
