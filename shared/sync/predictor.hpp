#pragma once

#include <array>
#include <vector>

#include "sync/bit_coder.hpp"

namespace ropelab {

// Codes a frame's integers as the error of a guess from the frames before. The n-th integer of the
// m-th track is guessed from the same place in earlier frames, by a polynomial of degree 0 to 3,
// whichever has lately done best. All of it is exact in a JavaScript number too.
class Predictor {
 public:
  static constexpr std::int64_t largest = std::int64_t{1} << 40;

  void start_frame() { tracks_used_ = 0; }
  // Start a track after each list that can change its length, so that later places stay put.
  void start_track();

  std::int64_t code(BitCoder& bits, std::int64_t value);
  std::string code(BitCoder& bits, const std::string& text);  // In full only the first time.

 private:
  static constexpr int degrees = 4;

  struct Place {
    std::array<std::int64_t, degrees> guesses{};  // The first is the last value.
    std::array<std::int64_t, degrees> errors{};   // About 16 times each guess's mean error.
    std::int64_t last_error = 0;
    int age = 0;  // Frames seen, up to 2.

    void learn(std::int64_t value);
  };

  // How the number of binary digits in an error differs from what was expected, and how its sign
  // follows the last: one rounding that errs upwards makes the next guess too high.
  struct Model {
    Odds same;
    Odds more;
    std::array<Odds, 2> further;
    Odds same_sign;
  };

  Model& model_for(const Place& place, int degree, int expected_digits);
  static std::int64_t code_error(BitCoder& bits, std::int64_t error, int expected_digits, Model& model,
                                 std::int64_t last_error = 0);

  std::vector<std::vector<Place>> tracks_;
  std::size_t tracks_used_ = 0;
  std::size_t places_used_ = 0;
  std::array<Model, 6 + 4 * 2 * degrees> models_{};
  Odds unchanged_;
  std::vector<std::string> texts_{""};
};

}  // namespace ropelab
