#pragma once

#include <google/protobuf/util/message_differencer.h>

#include "proto/messages.pb.h"

namespace ropelab {

// How a decoded frame strays from the true one by more than docs/protocol.md allows; else empty.
inline std::string imprecision(const proto::Frame& decoded, const proto::Frame& truth) {
  namespace util = google::protobuf::util;
  util::DefaultFieldComparator tolerances;
  tolerances.set_float_comparison(util::DefaultFieldComparator::APPROXIMATE);
  tolerances.SetDefaultFractionAndMargin(1.3e-4, 5.1e-4);
  const auto allow = [&](const google::protobuf::Descriptor* type, const std::vector<std::string>& fields,
                         double margin) {
    for (const auto& name : fields)
      tolerances.SetFractionAndMargin(type->FindFieldByName(name), 0, margin * 1.01);
  };
  allow(proto::BodyState::descriptor(), {"x", "y", "angle"}, 0.000125);
  allow(proto::BodyState::descriptor(), {"vx", "vy"}, 0.00025);
  allow(proto::BodyState::descriptor(), {"omega"}, 0.0025);
  allow(proto::Slack::descriptor(), {"along", "x", "y"}, 0.0005);
  allow(proto::Slack::descriptor(), {"vx", "vy"}, 0.25);
  allow(proto::Timing::descriptor(), {"broken_at", "broken_before", "broken_earlier"}, 5e-7);
  for (const auto* field : {proto::Heft::descriptor()->field(0), proto::Heft::descriptor()->field(1),
                            proto::Timing::descriptor()->FindFieldByName("blocked_for"),
                            proto::Timing::descriptor()->FindFieldByName("speed")})
    tolerances.SetFractionAndMargin(field, 5.1e-7, 1e-18);

  std::string differences;
  {
    util::MessageDifferencer differencer;
    differencer.set_field_comparator(&tolerances);
    differencer.set_message_field_comparison(util::MessageDifferencer::EQUIVALENT);
    differencer.ReportDifferencesToString(&differences);
    differencer.Compare(truth, decoded);
  }
  return differences;
}

}  // namespace ropelab
