#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "ropelab/connection_lost.hpp"

namespace ropelab {

// A student's seat in a lesson. Units are SI, and y is up. Calls block; make them from one thread at a time.
// What the server turns down throws a std::runtime_error that says why, and changes nothing.
class Student {
 public:
  enum class Mode {
    player,      // Shows the server's last frame.
    own_engine,  // Also simulates on from that frame, unless the teacher has hidden values.
  };

  // `server` is such as "http://10.0.0.5:8080". Returns with the bench in view.
  Student(const std::string& server, const std::string& code, const std::string& nickname,
          Mode mode = Mode::player);
  Student(Student&&) noexcept;
  Student& operator=(Student&&) noexcept;
  ~Student();

  // Lets real time pass, and keeps up with the bench. A hand lets go after 4 s without a call to this.
  void wait(std::chrono::duration<double> time);
  void rejoin();  // Takes the same seat again, after a ConnectionLost.

  double time() const;  // The bench's. Each frame corrects an own engine, so it may then step back a little.
  bool playing() const;
  bool simulating() const;  // The own engine is in use.
  std::vector<std::string> pieces() const;
  // Such as "heavy.vy", "bar.b.vx" or "scene.thermal". A gate's is NaN until enough has passed.
  double read(const std::string& name) const;

  void grab(const std::string& piece, double x, double y);  // Takes its nearest point.
  void move(double x, double y);
  void release();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ropelab
