// The rows of proto/reading_table.proto, and the topics by which rules hide them.
#pragma once

#include <map>

#include "schema/kinds.hpp"

namespace ropelab::schema {

using ReadingTable = std::map<std::string, proto::ReadingFacts, std::less<>>;  // By key.

const ReadingTable& piece_readings();
const ReadingTable& port_readings();
const ReadingTable& bench_readings();

// Those that a rule can name, by that word.
const std::map<std::string, Topic::Topic, std::less<>>& topics_in_rules();
const proto::TopicFacts& facts_of(Topic::Topic topic);

}  // namespace ropelab::schema
