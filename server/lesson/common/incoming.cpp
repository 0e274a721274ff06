#include "server/lesson/common/incoming.hpp"

#include <google/protobuf/io/coded_stream.h>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/connections.hpp"
#include "server/lesson/common/translations.hpp"

namespace ropelab {

proto::ClientMessage parse_message(std::string_view bytes) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  input.SetRecursionLimit(limits::nesting_levels);
  proto::ClientMessage message;
  if (!message.ParseFromCodedStream(&input) || !input.ConsumedEntireMessage())
    throw Refusal(say::message_unreadable(limits::nesting_levels));
  if (!message.has_pointer()) message.DiscardUnknownFields();  // It is slow, and no pointer is stored.
  return message;
}

proto::ClientMessage take_message(Peer& sender, std::string_view bytes) {
  proto::ClientMessage message = parse_message(bytes);
  if (message.has_hello()) throw Refusal(say::hello_repeated());
  if (message.message_case() == proto::ClientMessage::MESSAGE_NOT_SET) throw Refusal(say::message_unknown());
  if (message.has_ping()) {
    proto::ServerMessage reply;
    reply.mutable_pong();
    sender.send(pack(reply));
  }
  if (message.has_translate()) {
    proto::ServerMessage reply;
    *reply.mutable_translations() = translations_for(message.translate());
    sender.send(pack(reply));
  }
  return message;
}

bool starts_with_pointer(std::string_view bytes) {
  constexpr int field_number_shift = 3;
  return !bytes.empty() && bytes.front() >> field_number_shift == proto::ClientMessage::kPointerFieldNumber;
}

}  // namespace ropelab
