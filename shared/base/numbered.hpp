#pragma once

#include <algorithm>
#include <string>

namespace ropelab {

// `name` if it is free, or else the first of "Zoë 2", "Zoë 3" and so on that is, cut to so many characters.
std::string numbered_if_taken(const std::string& name, std::size_t most_characters, const auto& is_taken) {
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  std::string stem = name;
  std::string ending;
  for (int number = 2; is_taken(stem + ending); ++number) {
    ending = " " + std::to_string(number);
    while (std::ranges::count_if(stem, starts_character) + ending.size() > most_characters) stem.pop_back();
  }
  return stem + ending;
}

}  // namespace ropelab
