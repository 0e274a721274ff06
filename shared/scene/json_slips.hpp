#pragma once

#include <string>

#include "base/phrase.hpp"

namespace ropelab {

struct JsonSlip {
  std::size_t offset;  // Of the byte to point at, from 1.
  Phrase cause;
};

// The slips that people make get plain words and a fix, and the rest get the parser's. The parser stopped at
// byte `offset`, in `token`, and said `what`.
JsonSlip explain_syntax(const std::string& text, std::size_t offset, const std::string& token,
                        const std::string& what);

}  // namespace ropelab
