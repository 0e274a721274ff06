#include "scene/json_slips.hpp"

#include <algorithm>
#include <optional>
#include <regex>

#include "scene/text.hpp"

namespace ropelab {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view word_ends = " \t\r\n,:;=[]{}\"";
constexpr std::size_t longest_word = 40;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// What stands outside quotes, between two marks.
struct Word {
  std::size_t start = 0;
  std::string text;
  char before = 0;  // The nearest marks, past any blanks.
  char after = 0;
};

Word word_at(const std::string& text, std::size_t at) {
  const auto ends_word = [&](std::size_t i) {
    const bool between_digits = i > 0 && is_digit(text[i - 1]) && is_digit(text[i + 1]);
    return word_ends.find(text[i]) != std::string_view::npos && !(text[i] == ',' && between_digits);
  };
  std::size_t start = at;
  std::size_t end = at;
  while (start > 0 && !ends_word(start - 1)) --start;
  while (end < text.size() && !ends_word(end)) ++end;
  Word word{start, text.substr(start, std::min(end - start, longest_word))};
  const std::size_t before = start > 0 ? text.find_last_not_of(blanks, start - 1) : std::string::npos;
  const std::size_t after = text.find_first_not_of(blanks, end);
  if (before != std::string::npos) word.before = text[before];
  if (after != std::string::npos) word.after = text[after];
  return word;
}

// The same number as JSON spells it, if it is one.
std::optional<std::string> respelled(const std::string& word) {
  static const std::regex number(R"((?:\+|(-|−|–))?(?=[.,]?\d)0*(\d*)(?:[.,](\d*))?([eE][-+]?\d+)?)");
  std::smatch part;
  if (!std::regex_match(word, part, number)) return std::nullopt;
  return (part[1].matched ? "-" : "") + (part.length(2) > 0 ? part.str(2) : "0") +
         (part.length(3) > 0 ? "." + part.str(3) : "") + part.str(4);
}

std::optional<std::string> cause_in_number(const std::string& word) {
  static const std::regex thousands(R"(-?[1-9]\d{0,2},\d{3})");
  const std::optional<std::string> fixed = respelled(word);
  if (fixed == word) return std::nullopt;
  if (std::regex_match(word, thousands)) {
    std::string whole = word;
    std::erase(whole, ',');
    return word + " can be read two ways; write " + whole + " or " + *fixed;
  }
  if (fixed && word.find(',') != std::string::npos)
    return word + " has a comma; write decimals with a point, as " + *fixed;
  if (fixed) return "JSON cannot read the number " + word + "; write " + *fixed;
  return in_quotes(word) + " is not a plain number; write one such as 0.25, in SI units and without the unit";
}

std::optional<std::string> cause_in(const Word& word) {
  static const std::regex endless("[-+]?(nan|inf|infinity)");
  static const std::regex numeric(R"((\+|-|−|–)?\.?\d.*)");
  const std::string lowered = ascii_lower(word.text);
  if (word.text.empty()) return std::nullopt;
  if (word.text.starts_with('/') || word.text.starts_with('#')) return "JSON allows no comments";
  if (word.text.starts_with("```")) return "JSON allows no ``` lines round it; take them out";
  for (const char* quote : {"'", "`", "“", "”", "„", "‘", "’", "«"}) {
    if (word.text.starts_with(quote)) return "JSON takes only straight double quotes (\")";
  }
  if (std::regex_match(lowered, endless))
    return word.text + " is not a finite number; write one such as 0.25";
  if (std::regex_match(word.text, numeric)) return cause_in_number(word.text);
  if (lowered == "none" || lowered == "undefined")
    return "JSON has no " + word.text + "; leave the field out";
  if (lowered == "true" || lowered == "false" || lowered == "null") {
    if (lowered == word.text) return std::nullopt;
    return "JSON cannot read " + word.text + "; write " + lowered;
  }
  if (is_digit(word.before))
    return in_quotes(word.text) + " follows a number; write the number alone, in SI units";
  if (word.before == 0) return std::nullopt;
  return std::string(word.after == ':' ? "a field's name" : "text") + " needs double quotes; write " +
         in_quotes(word.text);
}

}  // namespace

JsonSlip explain_syntax(const std::string& text, std::size_t offset, const std::string& token,
                        const std::string& what) {
  const auto said = [&](const char* words) { return what.find(words) != std::string::npos; };
  if (said("UTF-8")) return {offset, "this is not UTF-8 text; save the file as UTF-8"};
  if (said("overflow")) return {offset, in_quotes(token) + " is too large a number"};
  if (offset > text.size()) return {offset, "the file ends before the JSON does"};
  if (said("invalid string: control character"))
    return {offset, R"(text in quotes must stay on one line; close it with ", or write \n or \t)"};
  if (said("invalid string")) return {offset, R"(a backslash in text starts an escape; write \\ for one)"};

  const char found = text[offset - 1];
  const Word word = said("unexpected string literal") ? Word{} : word_at(text, offset - 1);
  if (const auto cause = cause_in(word)) return {word.start + 1, *cause};
  if (word.before == ',' && word.text.empty() && (found == '}' || found == ']'))
    return {offset, std::string("JSON allows no comma before ") + found + "; take that comma out"};
  if (word.before == ',' && word.text.empty() && found == ',') return {offset, "two commas; take one out"};
  if (said("unexpected number literal; expected string"))
    return {offset, "found a number where a field's name belongs; write decimals with a point, as in 0.25"};
  if (said("expected ':'")) return {offset, "a colon (:) belongs after the field's name"};
  if (word.before == ':' && word.text.empty()) return {offset, "a value is missing after the colon"};
  if (said("expected '}'") || said("expected ']'")) {
    const std::string bracket = said("expected '}'") ? "}" : "]";
    return {offset, "a comma or a closing " + bracket + " is missing before this"};
  }
  const auto dash = what.find(" - ");
  const std::string cause = dash == std::string::npos ? "" : what.substr(dash + 3);
  return {offset, "this is not JSON: " + cause.substr(0, cause.find("; last read"))};
}

}  // namespace ropelab
