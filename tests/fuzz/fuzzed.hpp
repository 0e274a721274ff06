#pragma once

#include "tests/fuzz/mutator.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {

// A Classroom of the tests, with its real shard and database, where a failed expectation stops the fuzzer.
template <typename Fixture>
class Fuzzed : public Fixture {
 public:
  ~Fuzzed() override { require(!this->HasFailure(), "the expectation above"); }

 protected:
  // The server survives its own mistakes by sending people away to try again, so that counts as a failure.
  void see_out_the_dismissed() {
    for (Guest& guest : this->guests) {
      if (!guest.closed || guest.session == 0) continue;
      require(guest.goodbye().cause() != proto::Goodbye::RESTARTING, guest.goodbye().text());
      this->shard->disconnect(std::exchange(guest.session, 0));
    }
  }

 private:
  void TestBody() override {}
};

}  // namespace ropelab
