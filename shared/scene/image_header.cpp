#include "scene/image_header.hpp"

#include <ranges>

namespace ropelab {
namespace {

std::uint32_t number_in(const auto& bytes) {
  std::uint32_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

std::uint32_t big_endian(std::string_view file, std::size_t at, std::size_t bytes) {
  return number_in(file.substr(at, bytes));
}

std::uint32_t little_endian(std::string_view file, std::size_t at, std::size_t bytes) {
  const std::string_view part = file.substr(at, bytes);
  return number_in(std::ranges::subrange(part.rbegin(), part.rend()));
}

// Chunks, each of a length, a type, its data and a checksum. IHDR is the first, and IEND the last.
ImageHeader png_header(std::string_view file) {
  if (file.size() < 24 || file.substr(12, 4) != "IHDR") return {};
  for (std::size_t at = 8; at + 12 <= file.size(); at += std::size_t{12} + big_endian(file, at, 4)) {
    if (file.substr(at + 4, 4) == "IEND") return {big_endian(file, 16, 4), big_endian(file, 20, 4)};
  }
  return {};
}

// Segments, each of 0xFF, a marker and a length. The size is in the one that starts the frame.
ImageHeader jpeg_header(std::string_view file) {
  for (std::size_t at = 2; at + 9 <= file.size() && file[at] == '\xFF';) {
    const std::uint32_t marker = big_endian(file, at + 1, 1);
    if (marker >= 0xC0 && marker <= 0xC2) {  // Baseline, extended or progressive: browsers show no other.
      if (file.find("\xFF\xD9", at) == std::string_view::npos) return {};
      return {big_endian(file, at + 7, 2), big_endian(file, at + 5, 2)};
    }
    at += marker == 0xFF ? 1 : 2 + big_endian(file, at + 2, 2);  // 0xFF may be repeated as padding.
  }
  return {};
}

// RFC 9649. The first chunk is a lossy picture, a lossless one, or the canvas of an extended file.
ImageHeader webp_header(std::string_view file) {
  if (file.size() < 30 || little_endian(file, 4, 4) > file.size() - 8) return {};
  constexpr std::uint32_t low_14_bits = 0x3FFF;
  const std::string_view chunk = file.substr(12, 4);
  if (chunk == "VP8 ")
    return {little_endian(file, 26, 2) & low_14_bits, little_endian(file, 28, 2) & low_14_bits};
  if (chunk == "VP8X") return {little_endian(file, 24, 3) + 1, little_endian(file, 27, 3) + 1};
  if (chunk != "VP8L") return {};
  const std::uint32_t both = little_endian(file, 21, 4);
  return {(both & low_14_bits) + 1, (both >> 14U & low_14_bits) + 1};
}

}  // namespace

std::optional<ImageHeader> read_image_header(std::string_view file) {
  if (file.starts_with("\x89PNG\r\n\x1A\n")) return png_header(file);
  if (file.starts_with("\xFF\xD8\xFF")) return jpeg_header(file);
  if (file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP") return webp_header(file);
  return std::nullopt;
}

}  // namespace ropelab
