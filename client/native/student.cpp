#include "ropelab/student.hpp"

#include "base/refusal.hpp"
#include "client/native/client.hpp"
#include "client/native/engine.hpp"
#include "say/common.hpp"
#include "scene/named_readings.hpp"

namespace ropelab {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds furthest_guess{1};  // Past its last frame, an own engine stops and waits.

proto::Hello greeting(const std::string& nickname, Student::Mode mode) {
  proto::Hello hello = Client::student(nickname);
  // Forces are best worked out from exact places.
  if (mode == Student::Mode::own_engine) hello.clear_delta_format();
  return hello;
}

}  // namespace

struct Student::State {
  State(const std::string& server, const std::string& code, const std::string& nickname, Mode mode)
      : client(server, code, greeting(nickname, mode)) {
    if (mode == Mode::own_engine) engine.emplace();
    catch_up();
  }

  void catch_up() {
    const proto::Frame& frame = client.frame();
    if (engine && (frame.sent_ms() != taken_ms || !engine->world())) {
      engine->take(frame);
      taken_ms = frame.sent_ms();
      guess.reset();
    }
    World* world = engine ? engine->world() : nullptr;
    if (!world || !frame.playing() || !client.moved()) return;

    const double speed = frame.has_speed() ? frame.speed() : 1;
    const Seconds ahead = std::min<Seconds>(Clock::now() - client.frame_arrival(), furthest_guess);
    const auto due = frame.step() + static_cast<std::uint64_t>(ahead.count() * speed * steps_per_second);
    if (world->steps() >= due) return;
    while (world->steps() < due) world->step();
    guess.emplace();
    *guess->mutable_snapshot() = world->capture();
    *guess->mutable_readings() = world->readings();
  }

  const proto::Frame& shown() const { return guess ? *guess : client.frame(); }

  void order(const proto::Command& command) {
    const proto::Answer answer = client.command(command);
    catch_up();
    if (!answer.refusal().empty()) throw Refusal(say::as_told(answer.refusal()));
  }

  Client client;
  std::optional<Engine> engine;
  std::uint64_t taken_ms = 0;
  std::optional<proto::Frame> guess;  // The engine's, once it has gone on from the last frame.
};

Student::Student(const std::string& server, const std::string& code, const std::string& nickname, Mode mode)
    : state_(std::make_unique<State>(server, code, nickname, mode)) {}
Student::Student(Student&&) noexcept = default;
Student& Student::operator=(Student&&) noexcept = default;
Student::~Student() = default;

void Student::wait(Seconds time) {
  const auto until = Clock::now() + std::chrono::round<Clock::duration>(time);
  while (state_->client.receive(until - Clock::now())) {
  }
  state_->catch_up();
}

void Student::rejoin() {
  state_->client.rejoin();
  state_->catch_up();
}

double Student::time() const {
  return static_cast<double>(state_->shown().snapshot().step()) / steps_per_second;
}

bool Student::playing() const { return state_->client.frame().playing(); }

bool Student::simulating() const { return state_->engine && state_->engine->world(); }

std::vector<std::string> Student::pieces() const {
  std::vector<std::string> ids;
  for (const proto::Piece& piece : state_->shown().snapshot().scene().equipment()) ids.push_back(piece.id());
  return ids;
}

double Student::read(const std::string& name) const {
  return named_reading(name, state_->shown().snapshot(), state_->shown().readings());
}

void Student::grab(const std::string& piece, double x, double y) {
  proto::Command command;
  command.mutable_grab()->set_piece(piece);
  command.mutable_grab()->mutable_at()->set_x(x);
  command.mutable_grab()->mutable_at()->set_y(y);
  state_->order(command);
}

void Student::move(double x, double y) { state_->client.point(x, y); }

void Student::release() {
  proto::Command command;
  command.mutable_release();
  state_->order(command);
}

}  // namespace ropelab
