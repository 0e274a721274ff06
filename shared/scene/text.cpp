#include "scene/text.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/ostreamwrapper.h>

#include <array>
#include <sstream>
#include <utility>

#include "base/refusal.hpp"
#include "say/files.hpp"

namespace ropelab {

std::string decode_text(std::string_view bytes) {
  using namespace rapidjson;
  // Each UTFType's name, and the bytes of its unit.
  constexpr auto encodings = std::to_array<std::pair<const char*, std::size_t>>(
      {{"UTF-8", 1}, {"UTF-16LE", 2}, {"UTF-16BE", 2}, {"UTF-32LE", 4}, {"UTF-32BE", 4}});
  const std::string padded = std::string(bytes) + "        ";  // The stream reads one unit ahead.
  MemoryStream raw(padded.data(), padded.size());
  AutoUTFInputStream<unsigned, MemoryStream> stream(raw);
  const auto [encoding, unit] = encodings.at(stream.GetType());
  // The JSON parser checks UTF-8, and can name the line.
  if (stream.GetType() == kUTF8) return std::string(bytes.substr(stream.Tell() - unit));

  std::ostringstream text;
  OStreamWrapper out(text);
  for (std::size_t at = stream.Tell() - unit; at < bytes.size(); at = stream.Tell() - unit) {
    if (!Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(stream, out) || stream.Tell() - unit > bytes.size())
      throw Refusal(say::file_badly_encoded(at + 1, encoding));
  }
  return text.str();
}

}  // namespace ropelab
