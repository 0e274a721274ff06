// Codes, secrets and nicknames.
#pragma once

#include <string>
#include <string_view>

namespace ropelab {

// No two look alike, and without vowels they spell no words.
inline constexpr std::string_view code_characters = "CDFHJKMNPRTVWXY34679";

std::string random_code(std::string_view start = "", std::size_t length = 6);
// A code's first character names its server, and with the second its event loop. A lesson keeps both for
// life.
inline std::string route_of(const std::string& code) { return code.substr(0, 2); }
std::string typed_code(std::string_view typed);  // Forgives lower case, spaces and dashes.

std::string random_secret();                               // A seat token or a teacher's key.
bool same_secret(std::string_view a, std::string_view b);  // In constant time.
// A key is handed out as "C.key" by node C, so that a client can tell a proxy where its desk is.
inline std::string key_prefix(char node) { return node ? std::string{node, '.'} : ""; }

std::string digest(std::string_view bytes);  // Short text that changes when they do.

std::wstring lower_case(const std::string& utf8);  // For comparing, in any alphabet.

std::string tidied(const std::string& typed);  // Without invisible characters and spare spaces.
// Tidied. Throws a Refusal if it is empty or too long.
std::string clean_nickname(const std::string& typed);
// `what` is "nickname", "name" or "title".
std::string clean_name(const std::string& typed, std::string_view what, std::size_t most_characters);

}  // namespace ropelab
