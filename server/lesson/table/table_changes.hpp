#pragma once

#include "proto/data_table.pb.h"

namespace ropelab {

using Deletions = google::protobuf::RepeatedPtrField<proto::Deletion>;

// Returns the id of the column or row that was put, or of the deletion. A Refusal leaves `deletions` as they
// were, but not the table.
std::uint32_t change_table(proto::DataTable& table, Deletions& deletions, const proto::TableChange& change);

}  // namespace ropelab
