#include "tests/fuzz/mutator.hpp"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/stubs/logging.h>

#include <cmath>
#include <iostream>
#include <limits>

#include "lessons/ready_scenes.hpp"

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace ropelab {
namespace {

using Descriptor = google::protobuf::FieldDescriptor;
using Doubles = std::numeric_limits<double>;

constexpr int deepest_fill = 4;
constexpr double edges[] = {0,   1,   2,    0.001, 0.01, 0.1,    0.5,   6,     10,    20,
                            100, 200, 1000, 1e6,   1e9,  1e-300, 1e-12, 1e300, 4.3e9, 1.9e19};

// Calls `visit` with each field that is set, and the index if it repeats.
template <typename Visit>
void for_each_value(const Mutator::Message& message, Visit visit) {
  std::vector<const Descriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  for (const Descriptor* field : fields) {
    if (!field->is_repeated()) visit(field, -1);
    for (int i = 0; field->is_repeated() && i < message.GetReflection()->FieldSize(message, field); ++i) {
      visit(field, i);
    }
  }
}

void list_parts(Mutator::Message& message, std::vector<Mutator::Message*>& parts) {
  parts.push_back(&message);
  const auto& reflection = *message.GetReflection();
  for_each_value(message, [&](const Descriptor* field, int i) {
    if (!field->message_type()) return;
    list_parts(i < 0 ? *reflection.MutableMessage(&message, field)
                     : *reflection.MutableRepeatedMessage(&message, field, i),
               parts);
  });
}

std::int64_t whole(double number) { return std::abs(number) < 9e18 ? static_cast<std::int64_t>(number) : -1; }

}  // namespace

void Mutator::learn_from(const Message& message) {
  parts_[message.GetDescriptor()].push_back(&message);
  const auto& reflection = *message.GetReflection();
  for_each_value(message, [&](Field field, int i) {
    if (field->message_type()) {
      learn_from(i < 0 ? reflection.GetMessage(message, field)
                       : reflection.GetRepeatedMessage(message, field, i));
    } else if (i < 0 && field->type() == Descriptor::TYPE_DOUBLE) {
      numbers_[field].push_back(reflection.GetDouble(message, field));
    } else if (i < 0 && field->type() == Descriptor::TYPE_STRING) {
      texts_[field].push_back(reflection.GetString(message, field));
      if (field->name() == "id") ids_.push_back(texts_[field].back());
    }
  });
}

void Mutator::mutate(Message& message) {
  std::vector<Message*> parts;
  list_parts(message, parts);
  Message& part = *parts[below(parts.size())];
  if (part.GetDescriptor()->field_count() == 0) return;
  const auto& reflection = *part.GetReflection();
  std::vector<Field> present;
  reflection.ListFields(part, &present);
  const Field field = present.empty() || one_in(2)
                          ? part.GetDescriptor()->field(below(part.GetDescriptor()->field_count()))
                          : present[below(present.size())];

  if (const int size = field->is_repeated() ? reflection.FieldSize(part, field) : 0; size > 0 && one_in(2)) {
    reflection.SwapElements(&part, field, below(size), size - 1);
    if (!one_in(3)) reflection.RemoveLast(&part, field);
  } else if (one_in(8)) {
    reflection.ClearField(&part, field);
  } else {
    set(part, field, 0);
  }
}

void Mutator::fill(Message& message, int depth) {
  const auto& type = *message.GetDescriptor();
  if (const auto& known = parts_[&type]; !known.empty() && !one_in(4)) {
    return message.CopyFrom(*known[below(known.size())]);
  }
  if (depth > deepest_fill) return;
  for (int i = 0; i < type.real_oneof_decl_count(); ++i) {
    set(message, type.oneof_decl(i)->field(below(type.oneof_decl(i)->field_count())), depth);
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const Field field = type.field(i);
    if (field->real_containing_oneof()) continue;
    for (auto times = field->is_repeated() ? below(4) : std::size_t{!one_in(4)}; times > 0; --times) {
      set(message, field, depth);
    }
  }
}

// A repeated field gets one more.
void Mutator::set(Message& message, Field field, int depth) {
  using Reflection = google::protobuf::Reflection;
  const Reflection& reflection = *message.GetReflection();
  const bool adds = field->is_repeated();
  const auto put = [&](auto add, auto assign, auto value) {
    (reflection.*(adds ? add : assign))(&message, field, std::move(value));
  };
  const auto integer = [&] { return one_in(3) ? whole(number(field, 0)) : static_cast<int>(below(4)); };
  switch (field->cpp_type()) {
    case Descriptor::CPPTYPE_MESSAGE:
      return fill(
          adds ? *reflection.AddMessage(&message, field) : *reflection.MutableMessage(&message, field),
          depth + 1);
    case Descriptor::CPPTYPE_STRING:
      return put(&Reflection::AddString, &Reflection::SetString,
                 text(field, adds ? "" : reflection.GetString(message, field)));
    case Descriptor::CPPTYPE_DOUBLE:
      return put(&Reflection::AddDouble, &Reflection::SetDouble,
                 number(field, adds ? 0 : reflection.GetDouble(message, field)));
    case Descriptor::CPPTYPE_FLOAT:
      return put(&Reflection::AddFloat, &Reflection::SetFloat, number(field, 0));
    case Descriptor::CPPTYPE_BOOL:
      return put(&Reflection::AddBool, &Reflection::SetBool, one_in(2));
    case Descriptor::CPPTYPE_ENUM:
      return put(&Reflection::AddEnumValue, &Reflection::SetEnumValue, integer());
    case Descriptor::CPPTYPE_INT32:
      return put(&Reflection::AddInt32, &Reflection::SetInt32, integer());
    case Descriptor::CPPTYPE_UINT32:
      return put(&Reflection::AddUInt32, &Reflection::SetUInt32, integer());
    case Descriptor::CPPTYPE_INT64:
      return put(&Reflection::AddInt64, &Reflection::SetInt64, integer());
    case Descriptor::CPPTYPE_UINT64:
      return put(&Reflection::AddUInt64, &Reflection::SetUInt64, integer());
  }
}

double Mutator::number(Field field, double old) {
  const double sign = one_in(4) ? -1 : 1;
  const double fraction = std::uniform_real_distribution(-1.0, 1.0)(random_);
  if (one_in(30)) return one_in(2) ? Doubles::quiet_NaN() : sign * Doubles::infinity();
  if (const auto& known = numbers_[field]; !known.empty() && one_in(3)) return known[below(known.size())];
  if (one_in(3)) return sign * edges[below(std::size(edges))];
  if (old != 0 && one_in(2)) return sign * old * std::pow(4, fraction);
  return old + fraction * (one_in(2) ? 0.1 : 2);
}

std::string Mutator::text(Field field, std::string old) {
  constexpr const char* ports[] = {"a",   "b",     "top",   "bottom", "centre", "left", "right",
                                   "eye", "teeth", "shaft", "rim",    "axle",   "hook", "hole0"};
  if (field->type() == Descriptor::TYPE_BYTES) return mutate(std::move(old));
  if (const auto& known = texts_[field]; !known.empty() && one_in(2)) return known[below(known.size())];
  if (ids_.empty() || one_in(8)) {
    std::string made = mutate(std::move(old));
    std::erase_if(made, [](unsigned char byte) { return byte > 127; });  // The parser wants UTF-8.
    return one_in(4) ? made + "李ë" : made;
  }
  const bool port = field->name() == "a" || field->name() == "b" ? !one_in(8) : one_in(8);
  return ids_[below(ids_.size())] + (port ? std::string(".") + ports[below(std::size(ports))] : "");
}

std::string Mutator::mutate(std::string bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 1 + below(64));
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
  return bytes;
}

const proto::Scene& seed_scene(std::size_t number) {
  return ready_scenes()[number % ready_scenes().size()].scene;
}

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::cerr << "Failed: " << what << '\n';
  std::abort();
}

}  // namespace ropelab

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  google::protobuf::SetLogHandler(nullptr);
  ropelab::try_input({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  ropelab::Mutator mutator(seed);
  const bool afresh = size < 2 || mutator.one_in(50);
  return ropelab::next_input({data, afresh ? 0 : size}, mutator).copy(data, most);
}
