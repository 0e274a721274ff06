#include "sync/predictor.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "say/frames.hpp"

namespace ropelab {
namespace {

constexpr int most_digits = 46;
constexpr std::int64_t longest_text = 1 << 12;

int digits_of(std::int64_t size) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size)));
}

void check(bool sound) {
  if (!sound) throw Refusal(say::delta_damaged());
}

}  // namespace

void Predictor::start_track() {
  if (++tracks_used_ > tracks_.size()) tracks_.emplace_back();
  places_used_ = 0;
}

std::int64_t Predictor::code(BitCoder& bits, std::int64_t value) {
  std::vector<Place>& track = tracks_[tracks_used_ - 1];
  if (++places_used_ > track.size()) track.emplace_back();
  Place& place = track[places_used_ - 1];

  // Most places never change.
  if (place.age == 2 && place.errors[0] == 0) {
    if (bits.code_and_learn(value == place.guesses[0], unchanged_)) return place.guesses[0];
  }

  int degree = 1;
  for (const int other : {0, 2, 3}) {
    if (place.errors[other] < place.errors[degree]) degree = other;
  }
  const int expected_digits = digits_of((place.errors[degree] + 8) / 16);
  place.last_error = code_error(bits, value - place.guesses[degree], expected_digits,
                                model_for(place, degree, expected_digits), place.last_error);
  value = place.guesses[degree] + place.last_error;
  check(std::abs(value) <= largest);
  place.learn(value);
  return value;
}

// Each guess is the one below it, plus what that one has just missed by.
void Predictor::Place::learn(std::int64_t value) {
  std::int64_t guess = value;
  for (int degree = 0; degree < degrees; ++degree) {
    const std::int64_t miss = value - std::exchange(guesses[degree], guess);
    if (age > 0) errors[degree] += 4 * std::abs(miss) - errors[degree] / 4;
    if (age > std::min(degree, 1)) guess += miss;
  }
  age = std::min(age + 1, 2);
}

// Small errors are mostly rounding, whose pattern depends on the guess.
Predictor::Model& Predictor::model_for(const Place& place, int degree, int expected_digits) {
  if (place.age < 2) return models_[place.age];
  if (expected_digits >= 2) return models_[std::min(expected_digits, 5)];
  const std::int64_t errors = place.errors[degree];
  const int size = (errors >= 4) + (errors >= 8) + (errors >= 12);
  return models_[6 + 2 * (degrees * size + degree) + (place.last_error != 0)];
}

std::int64_t Predictor::code_error(BitCoder& bits, std::int64_t error, int expected_digits, Model& model,
                                   std::int64_t last_error) {
  const std::int64_t size = std::abs(error);
  const int actual_digits = digits_of(size);
  int digits = expected_digits;
  if (!bits.code_and_learn(actual_digits == digits, model.same)) {
    const bool more = digits == 0 || bits.code_and_learn(actual_digits > digits, model.more);
    do {
      digits += more ? 1 : -1;
      check(digits <= most_digits);
    } while (digits > 0 && bits.code_and_learn(actual_digits != digits, model.further[more]));
  }
  if (digits == 0) return 0;

  std::int64_t coded = 1;
  for (int digit = digits - 2; digit >= 0; --digit) coded = 2 * coded + bits.code(size >> digit & 1);
  if (last_error == 0) return bits.code(error < 0) ? -coded : coded;
  const bool same_sign = bits.code_and_learn((error < 0) == (last_error < 0), model.same_sign);
  return same_sign == (last_error < 0) ? -coded : coded;
}

std::string Predictor::code(BitCoder& bits, const std::string& text) {
  const std::int64_t index = code(bits, std::ranges::find(texts_, text) - texts_.begin());
  check(index >= 0 && index <= std::ssize(texts_));
  if (index == std::ssize(texts_)) {
    Model model;
    const std::int64_t size = code_error(bits, std::ssize(text), 3, model);
    check(size >= 0 && size <= longest_text);
    std::string& added = texts_.emplace_back(text);
    added.resize(size);
    for (char& byte : added)
      byte = static_cast<char>(code_error(bits, static_cast<std::uint8_t>(byte), 7, model));
  }
  return texts_[index];
}

}  // namespace ropelab
