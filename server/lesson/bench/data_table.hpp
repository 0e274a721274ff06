#pragma once

#include "proto/data_table.pb.h"

namespace ropelab {

// Returns the id of the column or row that was put, if any. A Refusal leaves the table as it was.
std::uint32_t change_table(proto::DataTable& table, const proto::TableChange& change);

}  // namespace ropelab
