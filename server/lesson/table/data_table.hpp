#pragma once

#include <optional>

#include "server/lesson/table/hidden_cells.hpp"

namespace ropelab {

// A bench's measurements. It outlasts every reset, scene and step. A call that throws a Refusal has changed
// nothing.
class DataTable {
 public:
  explicit DataTable(const std::string& stored_bytes);

  // Returns the id of the column or row that was put, or of the deletion.
  std::uint32_t change(proto::TableChange change, const Writer& writer);
  void set_hidden(const SourceTest& wanted, bool hidden);  // All that is in the columns with those sources.
  void offer(const proto::Column& column);   // Adds it, unless it is here already or there is no room.
  void revise(const proto::Column& column);  // Gives a plan's column its new label and source, if it is here.
  void adopt(const proto::Column& column);   // One with its label and unit is that plan's column from now on.
  void skip_ids_to(std::uint32_t last_id);

  const proto::DataTable& data() const { return data_; }
  proto::DataTable shown(bool to_teacher) const;
  std::uint64_t version() const { return version_; }

  bool has_unsaved() const { return saved_version_ != version_; }
  std::optional<std::string> take_unsaved();

 private:
  proto::Column* planned_as(const proto::Column& column);
  void relabel(proto::Column& column, const std::string& label);
  void free_label(const std::string& label);

  proto::DataTable data_;
  proto::DataTable deletions_;  // Apart, so that a change need not copy them.
  std::uint64_t version_ = 1;
  std::uint64_t saved_version_ = 1;
};

}  // namespace ropelab
