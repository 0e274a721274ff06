// How a Phrase gets into a message.
#pragma once

#include <exception>

#include "base/phrase.hpp"
#include "proto/messages.pb.h"

namespace ropelab {

// It holds what the sentence shows and no more, so a number has only as many digits.
proto::Phrase to_message(const Phrase& phrase);

Phrase cause_of(const std::exception& error);  // A library's has only its own words.

void set_refusal(proto::Answer& answer, const Phrase& why);
proto::Answer refusing(const Phrase& why);

}  // namespace ropelab
