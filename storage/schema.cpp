#include "storage/schema.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "say/database.hpp"
#include "storage/migrations.hpp"

namespace ropelab {
namespace {

struct SchemaRow {
  std::string type, name, table, sql;

  std::string text() const { return type + name + table + sql; }
};

struct Model {
  std::set<std::string> shape;
  std::map<std::int64_t, SchemaRow> rows;
};

// A line for each column, reference and index. SQLite's versions differ in the SQL that they keep.
std::set<std::string> shape_of(Sqlite& sqlite) {
  std::set<std::string> shape;
  auto row = sqlite.query(R"(
      SELECT json_array(s.name, c.cid, c.name, c.type, c."notnull", c.dflt_value, c.pk)
        FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table'
      UNION SELECT json_array(s.name, r."table", r."from", r.on_delete)
        FROM sqlite_schema s, pragma_foreign_key_list(s.name) r WHERE s.type = 'table'
      UNION SELECT json_array(s.name, i.seqno, i.name)
        FROM sqlite_schema s, pragma_index_info(s.name) i WHERE s.type = 'index')");
  while (row.next()) shape.insert(row.bytes(0));
  return shape;
}

std::map<std::int64_t, SchemaRow> rows_of(Sqlite& sqlite) {
  std::map<std::int64_t, SchemaRow> rows;
  for (auto row = sqlite.query("SELECT rowid, type, name, tbl_name, sql FROM sqlite_schema"); row.next();)
    rows[row.integer(0)] = {row.bytes(1), row.bytes(2), row.bytes(3), row.bytes(4)};
  return rows;
}

const Model& model_of(std::int64_t format) {
  static const auto models = [] {
    Sqlite sqlite("", Sqlite::Access::memory);
    std::vector<Model> all;
    for (int each = 0; each <= newest_format(); ++each) {
      migrate(sqlite, format_steps().first(each));
      all.push_back({shape_of(sqlite), rows_of(sqlite)});
    }
    return all;
  }();
  return models.at(format);
}

bool differ_in_one_byte(const std::string& a, const std::string& b) {
  return a.size() == b.size() &&
         std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::not_equal_to()) == 1;
}

// The row's id, and what it should hold.
std::optional<std::pair<std::int64_t, SchemaRow>> slip_in(const std::filesystem::path& file) try {
  Sqlite sqlite(file, Sqlite::Access::read);
  sqlite.script("PRAGMA writable_schema = ON");  // It then reads even a list that it cannot parse.
  const std::int64_t format = sqlite.integer("PRAGMA user_version");
  if (sqlite.integer("PRAGMA application_id") != application_id || format < 0 || format > newest_format())
    return std::nullopt;
  const auto found = rows_of(sqlite);
  for (const auto& [model_id, wanted] : model_of(format).rows) {
    const std::string text = wanted.text();
    if (std::ranges::any_of(found, [&](const auto& row) { return row.second.text() == text; })) continue;
    for (const auto& [id, row] : found) {
      if (differ_in_one_byte(row.text(), text)) return std::pair(id, wanted);
    }
  }
  return std::nullopt;
} catch (const StorageError&) {
  return std::nullopt;  // Opening the file will say what is wrong.
}

}  // namespace

void check_format(Sqlite& sqlite) {
  const bool empty = sqlite.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (!empty && sqlite.integer("PRAGMA application_id") != application_id)
    throw StorageError(say::database_foreign());
  const std::int64_t format = sqlite.integer("PRAGMA user_version");
  if (format < 0 || (format == 0 && !empty)) throw Damage(say::format_number_damaged());
  if (format > newest_format()) throw StorageError(say::format_too_new(format, newest_format()));
  if (!std::ranges::includes(shape_of(sqlite), model_of(format).shape) ||
      sqlite.integer("SELECT count(*) - count(DISTINCT rootpage) FROM sqlite_schema WHERE rootpage > 0") >
          0) {
    throw Damage(say::table_list_damaged());
  }
}

bool mend_schema(const std::filesystem::path& file) {
  const auto slip = slip_in(file);
  if (!slip) return false;
  const auto& [id, row] = *slip;
  Sqlite sqlite(file, Sqlite::Access::write);
  sqlite.script("PRAGMA writable_schema = ON");
  sqlite.run("UPDATE sqlite_schema SET type = ?, name = ?, tbl_name = ?, sql = nullif(?, '') WHERE rowid = ?",
             row.type, row.name, row.table, row.sql, id);
  return true;
}

}  // namespace ropelab
