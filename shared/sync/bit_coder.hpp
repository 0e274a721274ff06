// Binary arithmetic coding, so that a bit which is nearly certain takes nearly no room.
// Both directions have the same call, so one description of a format serves to write and to read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/refusal.hpp"
#include "say/frames.hpp"

namespace ropelab {

// The chance that a bit is 1, in 4096ths, learnt from the bits so far.
struct Odds {
  void learn(bool bit) { chance = bit ? chance + ((4096 - chance) >> 4) : chance - (chance >> 4); }

  std::uint32_t chance = 2048;
};

class BitCoder {
 public:
  BitCoder() = default;  // To write.
  explicit BitCoder(std::string_view bytes) : reading_(true), input_(bytes) {
    for (int i = 0; i < 4; ++i) take_byte();
  }

  bool reading() const { return reading_; }

  // Writes `bit` and returns it, or ignores it and returns the bit read.
  bool code(bool bit, Odds odds = {}) {
    const std::uint32_t middle = low_ + ((high_ - low_) >> 12) * odds.chance;
    if (reading_) bit = window_ <= middle;
    (bit ? high_ : low_) = bit ? middle : middle + 1;
    while ((low_ ^ high_) >> 24 == 0) {
      reading_ ? take_byte() : output_.push_back(static_cast<char>(low_ >> 24));
      low_ <<= 8;
      high_ = high_ << 8 | 0xff;
    }
    return bit;
  }

  bool code_and_learn(bool bit, Odds& odds) {
    bit = code(bit, odds);
    odds.learn(bit);
    return bit;
  }

  // One more byte, followed by the zeros that a reader assumes, falls between the bounds. It is never zero.
  std::string finish() { return std::move(output_) + static_cast<char>((low_ >> 24) + 1); }

 private:
  void take_byte() {
    if (taken_ >= input_.size() + 3) throw Refusal(say::delta_cut_short());
    window_ = window_ << 8 | (taken_ < input_.size() ? static_cast<std::uint8_t>(input_[taken_]) : 0);
    ++taken_;
  }

  bool reading_ = false;
  std::uint32_t low_ = 0;
  std::uint32_t high_ = UINT32_MAX;
  std::uint32_t window_ = 0;
  std::string_view input_;
  std::size_t taken_ = 0;
  std::string output_;
};

}  // namespace ropelab
