// Changes protobuf messages by their schema. Changing bytes alone seldom gets an input past the parser.
#pragma once

#include <google/protobuf/message.h>

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "proto/scene.pb.h"

namespace ropelab {

class Mutator {
 public:
  using Message = google::protobuf::Message;

  explicit Mutator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }

  // Its names, numbers and parts may turn up in later changes. It must stay alive, and unchanged.
  void learn_from(const Message& message);

  void mutate(Message& message);  // Sets, adds or clears one field, at any depth.
  void fill(Message& message, int depth = 0);
  std::string mutate(std::string bytes);

 private:
  using Field = const google::protobuf::FieldDescriptor*;

  void set(Message& message, Field field, int depth);
  double number(Field field, double old);
  std::string text(Field field, std::string old);

  std::mt19937 random_;
  std::map<const google::protobuf::Descriptor*, std::vector<const Message*>> parts_;
  std::map<Field, std::vector<double>> numbers_;
  std::map<Field, std::vector<std::string>> texts_;
  std::vector<std::string> ids_;
};

// One of the ready scenes, for any number.
const proto::Scene& seed_scene(std::size_t number);

// Stops the fuzzer, which then keeps the input.
void require(bool holds, const std::string& what);

// Each fuzzer defines these two. An empty input has yet to be given a beginning.
void try_input(const std::string& input);
std::string next_input(const std::string& input, Mutator& mutator);

}  // namespace ropelab
