// Which of a table's cells students are not sent. A cell stays hidden when its piece or its scene has gone.
#pragma once

#include <functional>
#include <set>

#include "proto/data_table.pb.h"

namespace ropelab {

using SourceTest = std::function<bool(const std::string& source)>;

// Whoever writes in a table. Only a teacher can know what is secret, so what a student writes is their own
// measurement.
struct Writer {
  bool is_teacher = false;
  SourceTest is_secret;
};

// The row to put in place of the one that was sent. A student's leaves hidden cells as they are.
proto::Row as_written_by(const Writer& writer, const proto::DataTable& table, const proto::Row& given);

void hide_results(proto::DataTable& table);  // Of formulas that use a hidden cell.

std::set<std::uint32_t> columns_filled_from(const proto::DataTable& table, const SourceTest& wanted);
// Hides or shows all the cells of those columns, among the deletions too. False if none changed.
bool set_hidden(proto::DataTable& table, const std::set<std::uint32_t>& columns, bool hidden);

}  // namespace ropelab
