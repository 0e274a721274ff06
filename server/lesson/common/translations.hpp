#pragma once

#include "proto/translation.pb.h"

namespace ropelab {

// Only what is asked for by its whole English, so nobody learns a solution or a note that they were not sent.
// A language that the server lacks has no translations.
proto::Translations translations_for(const proto::Translate& asked);

}  // namespace ropelab
