#include "server/lesson/common/translations.hpp"

#include <google/protobuf/util/json_util.h>

#include <map>
#include <stdexcept>

#include "base/embedded_file.hpp"
#include "base/refusal.hpp"
#include "say/languages.hpp"

namespace ropelab {

std::span<const EmbeddedFile> translated_library_files();

namespace {

constexpr int most_texts_to_translate = 500;

std::map<std::string, proto::Translations> read_translated_libraries() {
  std::map<std::string, proto::Translations> libraries;
  for (const auto& [name, bytes] : translated_library_files()) {
    proto::Translations library;
    if (!google::protobuf::util::JsonStringToMessage(std::string(bytes), &library).ok())
      throw std::logic_error("the translated library " + std::string(name) + " cannot be read");
    libraries.emplace(library.language(), library);
  }
  return libraries;
}

}  // namespace

proto::Translations translations_for(const proto::Translate& asked) {
  if (asked.texts_size() > most_texts_to_translate)
    throw Refusal(say::too_many_texts_to_translate(most_texts_to_translate));
  static const auto libraries = read_translated_libraries();
  proto::Translations reply;
  reply.set_language(asked.language());
  const auto library = libraries.find(asked.language());
  if (library == libraries.end()) return reply;
  const auto& known = library->second.texts();
  for (const std::string& english : asked.texts()) {
    const auto found = known.find(english);
    if (found != known.end()) (*reply.mutable_texts())[english] = found->second;
  }
  return reply;
}

}  // namespace ropelab
