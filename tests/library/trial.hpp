// One step of a lesson on a real bench, worked as its task says.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <variant>

#include "edit/editor.hpp"
#include "edit/sliders.hpp"
#include "geometry.hpp"
#include "server/lesson/bench/rules.hpp"
#include "tests/lesson/messages.hpp"
#include "tests/textbook/series.hpp"

namespace ropelab {

inline constexpr double g = 9.8;

class Trial {
 public:
  // `scene` is the step's own, or the last one before it.
  Trial(proto::Step step, const proto::Scene& scene)
      : world(scene), step_(std::move(step)), editor_(world.capture()) {}

  // Edits, hands and cuts in a step for groups must be allowed by the scene's rules, unless this is called
  // first. It is for showing more than the task asks for.
  Trial& as_teacher() {
    step_.set_setting(proto::Step::DEMONSTRATION);
    return *this;
  }
  Trial& edit(const std::string& in_text_form) {
    editor_.apply(world, 1, allowed("edit { " + in_text_form + " }").edit());
    return *this;
  }
  // Takes hold, moves along a path for so long, and holds on.
  Trial& drag(const std::string& id, const std::function<Point(double share)>& path, double seconds) {
    world.grab(1, id, allowed(text("grab { piece: '", id, "' at ", vec(path(0)), " }")).grab().at());
    for (int frame = 1; frame <= 30 * seconds; ++frame) {
      world.move(1, from_text<proto::Pointer>("at " + vec(path(frame / (30 * seconds)))).at());
      run(1.0 / 30);
    }
    return *this;
  }
  Trial& cut(Point from, Point to) {
    const proto::Cut cut = allowed("cut { " + stroke({from, to}) + "}").cut();
    EXPECT_EQ(world.cut({cut.stroke().begin(), cut.stroke().end()}), 1);
    return *this;
  }
  // As in set("heavy", "weight", "mass", 0.6).
  Trial& set(const std::string& id, const std::string& kind, const std::string& field, double value) {
    return edit(text("change { piece { id: '", id, "' ", kind, " { ", field, ": ", value, " } } fields: '",
                     kind, ".", field, "' }"));
  }
  // Moves one of the step's sliders, which resets the bench.
  Trial& vary(double value, int slider = 0) {
    reset();
    editor_.apply(world, 1, slider_edit(step_.display().vary().at(slider), value, editor_.setup()));
    return *this;
  }
  // Drags a piece, and lets it snap to what is there.
  Trial& carry(const std::string& id, Point to) {
    return edit(text("move { piece: '", id, "' snap: true to ", vec(to), " }"));
  }
  Trial& draw(const std::vector<Point>& points) { return edit("draw_rope { " + stroke(points) + "}"); }
  Trial& reset() {
    editor_.reset(world);
    return *this;
  }
  Trial& run(double seconds) {
    for (int step = 0; step < std::lround(seconds * steps_per_second); ++step) world.step();
    return *this;
  }

  double read(const std::string& name) const {
    return named_reading(name, world.capture(), world.readings());
  }
  double rpm(const std::string& id) const { return read(id + ".omega") * 30 / pi; }
  Point at(const std::string& id) const { return {read(id + ".x"), read(id + ".y")}; }
  // Runs on, at the 30 points a second that a student's graph has.
  Series graph(const std::string& name, double seconds) {
    Series series;
    for (int point = 1; point <= seconds * 30; ++point) series.add(point / 30.0, run(1.0 / 30).read(name));
    return series;
  }
  // Runs on, and gives the area under a reading's graph.
  double area(const std::string& name, double seconds) {
    double sum = 0;
    for (int step = 0; step < std::lround(seconds * steps_per_second); ++step) {
      const double before = read(name);
      sum += (before + run(1.0 / steps_per_second).read(name)) / 2;
    }
    return sum / steps_per_second;
  }
  // Runs on until something is so, and gives the time since the reset.
  double until(const std::function<bool()>& seen) {
    do world.step();
    while (!seen() && world.steps() < 20 * steps_per_second);
    EXPECT_TRUE(seen()) << "it never happened";
    return static_cast<double>(world.steps()) / steps_per_second;
  }

  const proto::Step& step() const { return step_; }
  // The step's notes or explanation must give this figure, to so many digits.
  double quoted(double value, int digits = 3) const {
    if (drawn) return value;
    std::ostringstream figure;
    figure.precision(digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value) * (1 + 1e-4)))));
    // A half, such as 17.15, is rounded up whichever side of it the last digits fall.
    figure << ' ' << std::fixed << std::abs(value) * (1 + 1e-6);
    EXPECT_THAT(
        step_.notes() + ' ' + step_.question().solution().explanation(),
        testing::AnyOf(testing::HasSubstr(figure.str()), testing::HasSubstr(" −" + figure.str().substr(1))));
    return value;
  }

  World world;
  bool drawn = false;  // An unknown has a group's value, so the notes' figures are not for this bench.

 private:
  proto::Command allowed(const std::string& in_text_form) const {
    auto command = from_text<proto::Command>(in_text_form);
    if (step_.setting() == proto::Step::GROUPS) check_allowed(command, world.scene());
    return command;
  }

  proto::Step step_;
  Editor editor_;
};

// What the engine says to a step's question: a number, or the words of a choice.
using Finding = std::variant<double, std::string>;
// By the lesson's name and the step's title.
using Checks = std::map<std::pair<std::string, std::string>, std::function<Finding(Trial&)>>;

inline bool alike(double a, double b) { return std::abs(a - b) <= 0.002 * std::max(std::abs(a), 0.1); }
inline std::string choice_if(bool seen, const std::string& words) { return seen ? words : "something else"; }

// The least value in a range that is enough, found by trying.
inline double least(double low, double high, const std::function<bool(double)>& enough) {
  for (int tries = 0; tries < 12; ++tries) (enough((low + high) / 2) ? high : low) = (low + high) / 2;
  return high;
}

Checks kinematics_checks();
Checks force_checks();
Checks energy_checks();
Checks impulse_checks();
Checks motion_checks();
Checks machine_checks();
Checks recoil_checks();
Checks rotation_checks();
Checks wave_checks();
Checks linkage_checks();

}  // namespace ropelab
