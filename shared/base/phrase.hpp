#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ropelab {

// Something that is said to people. The functions in `say/*.hpp` make these from text/en/server/*.json.
struct Phrase {
  struct Blank;

  std::string_view code;  // Its key in the catalogue.
  std::vector<Blank> blanks;
  std::string sentence;  // In English.

  bool empty() const { return code.empty(); }
};

// What fills a blank: a text, a number or another phrase.
struct Filling {
  Filling(const std::string& text);
  Filling(std::string_view text);
  Filling(const char* text);
  Filling(double number);
  Filling(std::integral auto count);
  Filling(Phrase phrase);
  Filling(Phrase (*words)());

  std::variant<std::string, double, Phrase> value;
  std::string shown;
};

struct Phrase::Blank {
  std::string_view name;
  Filling filling;
};

// These destroy a Phrase, for which Clang needs Blank to be complete.
inline Filling::Filling(std::string_view text) : Filling(std::string(text)) {}
inline Filling::Filling(const char* text) : Filling(std::string(text)) {}
Filling::Filling(std::integral auto count)
    : value(static_cast<double>(count)), shown(std::to_string(count)) {}
inline Filling::Filling(Phrase (*words)()) : Filling(words()) {}

// Somebody's text, short and on one line. A blank that stands in quotes gets this by itself.
std::string excerpt(std::string_view text);

}  // namespace ropelab
