// Joins a lesson of lift.json, pulls the rope until the load hangs, and prints the tension.
#include <iostream>
#include <ropelab/student.hpp>

using namespace std::chrono_literals;

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: lift http://HOST:PORT CODE");
  ropelab::Student ada(argv[1], argv[2], "Ada");

  ada.grab("cord", 0.1, 1);
  for (int centimetres = 1; centimetres <= 30; ++centimetres) {
    ada.move(0.1, 1 - centimetres / 100.0);
    ada.wait(30ms);
  }
  for (const double settled = ada.time() + 2; ada.time() < settled;) ada.wait(100ms);
  std::cout << "At " << ada.read("load.y") << " m, the tension is " << ada.read("cord.tension_a") << " N\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
