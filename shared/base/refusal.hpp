#pragma once

#include <memory>
#include <stdexcept>

#include "base/phrase.hpp"

namespace ropelab {

// Bad input. The phrase is one line for the user that names the place and the cause, and whatever
// threw it has changed nothing.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(Phrase phrase)
      : std::runtime_error(phrase.sentence), phrase_(std::make_shared<const Phrase>(std::move(phrase))) {}

  const Phrase& phrase() const { return *phrase_; }

 private:
  std::shared_ptr<const Phrase> phrase_;  // Copying an exception must not throw.
};

}  // namespace ropelab
