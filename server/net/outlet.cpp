#include "server/net/outlet.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace ropelab {
namespace {

constexpr int flags = MSG_DONTWAIT | MSG_NOSIGNAL;
constexpr std::size_t most_joined_bytes = 1024;  // Copying so few costs less than the kernel's gathering.
constexpr std::size_t wrapping_bytes = 128;  // The memory that even an empty parcel takes, such as a pong.

// RFC 6455, section 5.2: a whole binary message, unmasked.
std::string head_for(std::size_t size) {
  const int size_bytes = size < 126 ? 0 : size <= 0xffff ? 2 : 8;
  std::string head{'\x82', static_cast<char>(size_bytes == 0 ? size : size_bytes == 2 ? 126 : 127)};
  for (int byte = size_bytes; byte-- > 0;) head += static_cast<char>(size >> (8 * byte));
  return head;
}

ssize_t send_both(int socket, std::string_view first, std::string_view second) {
  if (first.size() + second.size() <= most_joined_bytes) {
    std::array<char, most_joined_bytes> joined;
    std::ranges::copy(second, std::ranges::copy(first, joined.data()).out);
    return send(socket, joined.data(), first.size() + second.size(), flags);
  }
  std::array parts{iovec{const_cast<char*>(first.data()), first.size()},
                   iovec{const_cast<char*>(second.data()), second.size()}};
  msghdr message{};
  message.msg_iov = parts.data();
  message.msg_iovlen = parts.size();
  return sendmsg(socket, &message, flags);
}

}  // namespace

void Outlet::put_message(Packet packet) {
  std::string head = head_for(packet->size());
  put({std::move(head), std::move(packet)});
}

void Outlet::put_bytes(std::string bytes) {
  put({{}, std::make_shared<const std::string>(std::move(bytes))});
}

void Outlet::put(Parcel parcel) {
  if (queued_bytes_ == 0) write(parcel);
  if (parcel.left() == 0) return;
  parcel.since = std::chrono::steady_clock::now();
  queued_bytes_ += parcel.left() + wrapping_bytes;
  queue_.push_back(std::move(parcel));
}

void Outlet::flush() {
  while (!queue_.empty()) {
    Parcel& first = queue_.front();
    queued_bytes_ -= first.left();
    write(first);
    queued_bytes_ += first.left();
    if (first.left() > 0) return;
    queued_bytes_ -= wrapping_bytes;
    queue_.pop_front();
  }
}

void Outlet::write(Parcel& parcel) {
  const std::size_t of_head = std::min(parcel.sent, parcel.head.size());
  const ssize_t taken = send_both(socket_, std::string_view(parcel.head).substr(of_head),
                                  std::string_view(*parcel.body).substr(parcel.sent - of_head));
  if (taken >= 0) {
    parcel.sent += taken;
  } else if (errno != EAGAIN && errno != EINTR) {
    failed_ = true;
  }
}

}  // namespace ropelab
