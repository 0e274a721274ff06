// A lesson file, imported into a real database, and then opened, played, replayed and exported again.
#include "server/lesson/archive/file_framing.hpp"
#include "tests/archive/archive.hpp"
#include "tests/fuzz/fuzzed.hpp"

namespace ropelab {
namespace {

using proto::file::Entry;

class Transfer : public Fuzzed<Archive> {
 public:
  std::string file_of_a_lesson(const proto::Scene& scene, bool groups) {
    Guest& host = open(scene.DebugString(), true);
    Guest& ada = student();
    if (groups) ask(host, "form_groups { size: 1 }");
    ask(ada, "change_table { put_column { label: 'm' } }");
    ask(host, "change_plan { plan { version: 1 title: 'P' steps { title: 'S' question { text: 'Q' } } } }");
    ask(ada, "respond { value: 2 }");
    ask(host, "save_as { name: 'Kept' }");
    return exported();
  }

  void try_file(const std::string& file) {
    code = import(desk(), file).code();
    if (!code.empty()) use_lesson();
    see_out_the_dismissed();
  }

 private:
  void use_lesson() {
    Guest& host = teacher();
    if (host.closed) return;
    for (const char* command : {"end_lesson { resume: true }", "play {}", "watch_overview { on: true }"}) {
      ask(host, command);
    }
    Guest& ada = student();
    if (!ada.closed) ask(ada, "read_recording {}");
    for (const char* command :
         {"read_timeline {}", "read_recording {}", "read_responses {}", "read_plan {}", "carry_on { ms: 40 }",
          "carry_on { save: 1 }", "go_to_step {}", "reset_all {}"}) {
      if (!host.closed) ask(host, command);
    }
    next_frame();
    ask(desk(), "export_lesson " + coded());
  }
};

std::vector<Entry> entries_in(const std::string& file) try {
  FileReader reader;
  reader.add(file);
  std::vector<Entry> entries;
  while (auto entry = reader.next()) entries.push_back(std::move(*entry));
  return entries;
} catch (const Refusal&) {
  return {};
}

template <typename Message>
void change_as(std::string* bytes, Mutator& mutator) {
  Message message;
  if (!message.ParseFromString(*bytes)) return;
  const Message before = message;
  mutator.learn_from(before);
  mutator.mutate(message);
  *bytes = message.SerializeAsString();
}

// Most of an entry is other messages, as bytes.
void change(Entry& entry, Mutator& mutator) {
  if (mutator.one_in(4)) return mutator.mutate(entry);
  if (entry.has_chunk()) return change_as<proto::Chunk>(entry.mutable_chunk()->mutable_chunk(), mutator);
  if (entry.has_save()) return change_as<proto::Snapshot>(entry.mutable_save()->mutable_snapshot(), mutator);
  if (entry.lesson().benches().empty()) return mutator.mutate(entry);
  proto::file::Lesson& lesson = *entry.mutable_lesson();
  proto::file::Bench& bench = *lesson.mutable_benches(mutator.below(lesson.benches_size()));
  switch (mutator.below(6)) {
    case 0:
      return change_as<proto::Plan>(lesson.mutable_plan(), mutator);
    case 1:
      return change_as<proto::Snapshot>(bench.mutable_snapshot(), mutator);
    case 2:
      return change_as<proto::Snapshot>(bench.mutable_setup(), mutator);
    case 3:
      return change_as<proto::DataTable>(bench.mutable_data_table(), mutator);
    default:
      return change_as<proto::ClassState>(lesson.mutable_state(), mutator);
  }
}

}  // namespace

void try_input(const std::string& input) { Transfer().try_file(input); }

std::string next_input(const std::string& input, Mutator& mutator) {
  std::vector<Entry> entries = entries_in(input);
  if (entries.empty()) return Transfer().file_of_a_lesson(seed_scene(mutator.below(100)), mutator.one_in(2));
  if (mutator.one_in(20)) return mutator.mutate(input);
  const auto any = [&] { return entries.begin() + mutator.below(entries.size()); };
  if (mutator.one_in(20)) {
    entries.insert(any(), Entry(*any()));
  } else {
    change(mutator.one_in(2) ? entries.front() : *any(), mutator);
  }
  FileWriter writer;
  for (const Entry& entry : entries) writer.add(entry);
  return writer.take(writer.waiting());
}

}  // namespace ropelab
