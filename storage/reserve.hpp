#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>

#include "storage/errors.hpp"

namespace ropelab {

// A file that only holds room, since even starting and deleting take some on a full disk.
class Reserve {
 public:
  explicit Reserve(std::filesystem::path file) : file_(std::move(file)), wanted_(bytes()) {}

  void top_up();  // With no more than half of the room that there is.
  std::uintmax_t bytes() const;
  std::uintmax_t free_bytes() const;  // On its disk, beside it.

  // Repeats `work` with more and more of the room while the disk fails it, and then takes back what is left.
  auto lend_to(const std::invocable auto& work) {
    const Loan loan{*this};
    for (std::uintmax_t slice = first_slice;; slice *= 2) try {
        return work();
      } catch (const DiskFailure&) {
        if (!release(slice)) throw;
      }
  }

 private:
  static constexpr std::uintmax_t first_slice = 256 << 10;

  struct Loan {
    ~Loan() { reserve.take_back(); }
    Reserve& reserve;
  };

  bool release(std::uintmax_t slice);
  void take_back();

  std::filesystem::path file_;
  std::uintmax_t wanted_;
};

}  // namespace ropelab
