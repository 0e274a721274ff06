#include "schema/readings.hpp"

#include "base/ascii.hpp"
#include "proto/reading_table.pb.h"

namespace ropelab::schema {
namespace {

ReadingTable table_of(const google::protobuf::EnumDescriptor& keys) {
  ReadingTable table;
  for (int index = 0; index < keys.value_count(); ++index)
    table[ascii_lower(keys.value(index)->name())] = keys.value(index)->options().GetExtension(proto::reading);
  return table;
}

}  // namespace

const ReadingTable& piece_readings() {
  static const ReadingTable table = table_of(*proto::PieceReadingTable::Key_descriptor());
  return table;
}

const ReadingTable& port_readings() {
  static const ReadingTable table = table_of(*proto::PortReadingTable::Key_descriptor());
  return table;
}

const ReadingTable& bench_readings() {
  static const ReadingTable table = table_of(*proto::BenchReadingTable::Key_descriptor());
  return table;
}

const std::map<std::string, Topic::Topic, std::less<>>& topics_in_rules() {
  static const auto topics = [] {
    std::map<std::string, Topic::Topic, std::less<>> named;
    for (int number = 0; number < Topic::Topic_ARRAYSIZE; ++number) {
      const auto topic = static_cast<Topic::Topic>(number);
      if (facts_of(topic).in_rules()) named[ascii_lower(Topic::Topic_Name(topic))] = topic;
    }
    return named;
  }();
  return topics;
}

const proto::TopicFacts& facts_of(Topic::Topic topic) {
  return Topic::Topic_descriptor()->FindValueByNumber(topic)->options().GetExtension(proto::topic);
}

}  // namespace ropelab::schema
