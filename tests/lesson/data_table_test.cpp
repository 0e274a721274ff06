#include "server/lesson/table/data_table.hpp"

#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

class DataTables : public testing::Test {
 protected:
  DataTables() {
    change("put_column { label: 'mass' unit: 'kg' }");
    change("put_column { label: '=1+1' }");
    change("put_row { cells { column: 1 number: -9.81 } cells { column: 2 text: '-x' } }");
  }

  std::uint32_t change(const std::string& text) {
    return kept.change(from_text<proto::TableChange>(text), {});
  }

  void expect_refused(const std::string& text, const std::string& cause) {
    const std::string before = table.SerializeAsString();
    EXPECT_THAT([&] { change(text); }, testing::ThrowsMessage<Refusal>(HasSubstr(cause)));
    EXPECT_EQ(table.SerializeAsString(), before);
  }

  void restore(std::uint32_t deletion) { change("restore: " + std::to_string(deletion)); }

  DataTable kept{""};
  const proto::DataTable& table = kept.data();
};

TEST_F(DataTables, PuttingARowSetsOnlyTheCellsGiven) {
  EXPECT_EQ(change("put_row { id: 3 cells { column: 1 number: 0 } }"), 3);
  EXPECT_EQ(table.rows(0).ShortDebugString(),
            R"(id: 3 cells { column: 2 text: "-x" } cells { column: 1 number: 0 })");
  change("put_row { id: 3 cells { column: 2 } }");
  EXPECT_EQ(table.rows(0).ShortDebugString(), "id: 3 cells { column: 1 number: 0 }");
}

TEST_F(DataTables, AColumnIsRenamedInPlaceAndDeletedWithItsCells) {
  change("put_column { id: 1 label: 'm' unit: 'g' }");
  EXPECT_EQ(table.columns(0).unit(), "g");
  change("delete_column: 2");
  EXPECT_EQ(table.rows(0).ShortDebugString(), "id: 3 cells { column: 1 number: -9.81 }");
}

TEST_F(DataTables, IdsAreNeverUsedAgain) {
  change("clear {}");
  EXPECT_EQ(table.columns_size(), 2);
  EXPECT_EQ(change("put_row {}"), 5);
  expect_refused("delete_row: 3", "no longer in the table");
  change("delete_row: 5");
  change("clear { columns_too: true }");
  EXPECT_EQ(table.ShortDebugString(), "last_id: 7");
}

TEST_F(DataTables, WhatIsDeletedComesBackInItsPlaceInAnyOrder) {
  change("put_row { cells { column: 1 number: 2 } cells { column: 2 number: 3 } }");
  const auto contents = [&] {
    std::string text;
    for (const proto::Row& row : table.rows()) {
      for (const proto::Column& column : table.columns()) {
        const auto cell = std::ranges::find(row.cells(), column.id(), &proto::Cell::column);
        text += column.label() + (cell == row.cells().end() ? "" : cell->DebugString());
      }
    }
    return text;
  };
  const std::string whole = contents();
  std::array order = {0, 1, 2};
  do {
    const std::array deletions = {change("delete_row: 3"), change("delete_column: 1"), change("clear {}")};
    kept = DataTable(kept.take_unsaved().value());
    for (const int next : order) restore(deletions.at(next));
    EXPECT_EQ(contents(), whole) << order[0] << order[1] << order[2];
    expect_refused("restore: " + std::to_string(deletions[0]), "back already");
  } while (std::ranges::next_permutation(order).found);
  EXPECT_EQ(kept.shown(true).deletions_size(), 0);
}

TEST_F(DataTables, ANumberThatWaitedIsNotTakenForAnotherUnit) {
  change("put_row { id: 3 cells { column: 1 number: 0.25 unit: 'kg' } }");
  EXPECT_FALSE(table.rows(0).cells(1).has_unit());
  change("put_column { id: 1 label: 'mass' unit: 'g' }");
  expect_refused("put_row { cells { column: 1 number: 0.25 unit: 'kg' } }", "no longer in \"kg\"");
}

TEST_F(DataTables, NoTwoColumnsShareAName) {
  expect_refused("put_column { label: 'mass' }", "already has a column named");
  expect_refused("put_column { id: 2 label: 'mass' }", "already has a column named");
  const std::uint32_t deletion = change("delete_column: 1");
  change("put_column { label: 'mass' }");
  restore(deletion);
  EXPECT_EQ(table.columns(0).label(), "mass 2");
}

TEST_F(DataTables, BadChangesAreRefusedWhole) {
  expect_refused("", "names no change");
  expect_refused("put_row { cells { column: 1 number: 1 } cells { column: 9 number: 1 } }", "column");
  expect_refused("put_row { cells { column: 1 number: inf } }", "finite");
  expect_refused("put_column { label: '" + std::string(101, 'x') + "' }", "100 characters");
}

TEST_F(DataTables, AreBounded) {
  for (int i = 2; i < limits::table_columns; ++i) change("put_column {}");
  expect_refused("put_column {}", "24 columns");
  for (int i = 1; i < limits::table_rows; ++i) change("put_row {}");
  expect_refused("put_row {}", "500 rows");

  change("clear {}");
  std::string wordy = "put_row {";
  for (const proto::Column& column : table.columns()) {
    wordy += " cells { column: " + std::to_string(column.id()) + " text: '" + std::string(100, 'x') + "' }";
  }
  const auto fill = [&] {
    for (int i = 0; i < limits::table_rows; ++i) change(wordy + "}");
  };
  EXPECT_THAT(fill, testing::ThrowsMessage<Refusal>(HasSubstr("262144 bytes")));
}

TEST_F(Classroom, TheTableIsSharedAndOutlastsAResetAndACrash) {
  Guest& host = open(atwood);
  Guest& ada = student();
  const auto column = must(ada, "change_table { put_column { label: 'a' unit: 'm/s²' } }").table_id();
  must(ada, "change_table { put_row { cells { column: " + std::to_string(column) + " number: 3.27 } } }");
  must(host, "reset {}");
  EXPECT_EQ(host.table().rows(0).cells(0).number(), 3.27);
  crash();
  proto::DataTable found = student().table();
  found.set_last_id(host.table().last_id());
  EXPECT_EQ(found.DebugString(), host.table().DebugString());
}

}  // namespace
}  // namespace ropelab
