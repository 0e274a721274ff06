// One teacher's classes of 30 after a year of weekly homework, and how long each page waits for its data.
// CLASSES and WEEKS set the size, which is 10 and 40 otherwise.
#include <benchmark/benchmark.h>

#include <list>

#include "scene/questions.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/common/stored.hpp"
#include "tests/bench/server_in_hand.hpp"

namespace ropelab {
namespace {

using namespace std::chrono_literals;
using proto::ServerMessage;

constexpr int class_size = 30;
constexpr int other_commands = 100;  // Of each student in each homework. Their seat remembers the answers.
constexpr int tries = 10;

int size_from(const char* variable, int usual) {
  const char* given = std::getenv(variable);
  return given ? std::stoi(given) : usual;
}

void expect(bool seen, const char* what) {
  if (!seen) throw std::runtime_error(what);
}

class SchoolYear : public ServerInHand {
 public:
  // The first class does one homework through the server. The rest are copies of that, without recordings.
  SchoolYear(int classes, int weeks) : weeks_(weeks) {
    join(desk_, "desk", "teacher_key: 'key'");
    std::string names;
    for (int i = 0; i < class_size; ++i) names += " new_students: 'Student " + std::to_string(i) + "'";
    for (int i = 0; i < classes; ++i) {
      now += 100ms;
      classes_.push_back(ask(desk_, "keep_class { name: 'Class'" + names + " }").school_class());
    }
    const std::string first = do_homework(classes_.front());
    Disk disk(database_thread, [this] { return now; });
    const LessonRecord done =
        disk.ask([&](Database& database) { return database.load_lesson(first).value(); });
    ask(desk_, "delete_lesson { code: '" + first + "' }");
    for (int week = 0; week < weeks; ++week) {
      disk.run([&](Database& database) {
        database.transaction([&] {
          for (const ClassRecord& each : database.classes().of_teacher(1))
            homework_.push_back(add_copy(database, done, each));
        });
      });
    }
  }

  // The slowest of some tries in milliseconds, each at another class or homework.
  double slowest(void (SchoolYear::*open)(Person&, int)) {
    std::chrono::duration<double, std::milli> longest{};
    for (int i = 0; i < tries; ++i) {
      now += 1s;
      Person& person = people_.emplace_back();
      const auto start = std::chrono::steady_clock::now();
      (this->*open)(person, i);
      longest = std::max<decltype(longest)>(longest, std::chrono::steady_clock::now() - start);
      if (person.session != 0) shard.disconnect(person.session);
      settle();
    }
    return longest.count();
  }

  void open_desk(Person& teacher, int /*place*/) {
    join(teacher, "desk", "teacher_key: 'key'");
    expect(teacher.latest[ServerMessage::kDesk].desk().classes_size() == std::ssize(classes_),
           "classes are missing");
  }

  void open_class(Person& /*unused*/, int place) {
    const auto& read = ask(desk_, "read_class { code: '" + class_at(place).code() + "' }").school_class();
    expect(read.lessons().at(weeks_ - 1).handed_in() == class_size, "work is missing");
  }

  void open_gradebook(Person& /*unused*/, int place) {
    const auto& book = ask(desk_, "read_gradebook { code: '" + class_at(place).code() + "' }").gradebook();
    const proto::Standing& last = book.rows().at(class_size - 1).standings().at(weeks_ - 1);
    expect(last.answered() > 0 && last.answered() == last.questions(), "answers are missing");
  }

  void open_home(Person& student, int place) {
    join(student, class_at(place).code(),
         "personal_code: '" + class_at(place).students(0).personal_code() + "'");
    expect(student.latest[ServerMessage::kHome].home().lessons_size() == weeks_, "homework is missing");
  }

  // Nobody has been in it, so its 31 benches are read and built first.
  void open_grid(Person& teacher, int place) {
    join(teacher, homework_.at(place * homework_.size() / tries), "teacher_key: 'key'");
    teacher.number = teacher.latest[ServerMessage::kWelcome].welcome().last_command();
    ask(teacher, "watch_marks { on: true }");
    next_frame();
    expect(teacher.latest[ServerMessage::kMarks].marks().rows_size() == class_size, "the grid is missing");
  }

  void delete_student(Person& /*unused*/, int place) {
    ask(desk_, "delete_student { code: '" + class_at(place).code() +
                   "' student: " + std::to_string(1 + place) + " }");
  }

 private:
  const proto::SchoolClass& class_at(int place) const { return classes_[place % classes_.size()]; }

  void next_frame() {
    for (int i = 0; i < ticks_per_frame; ++i) {
      now = next_tick();
      shard.tick();
      settle();
    }
  }

  // The library's lesson on the Atwood machine, with a written question added to each step that asks one.
  std::string do_homework(const proto::SchoolClass& list) {
    proto::Plan plan = ask(desk_, "read_plan { name: 'atwood' }").plan();
    for (proto::Step& step : *plan.mutable_steps()) {
      if (!step.has_question()) continue;
      proto::Question& written = *step.add_more_questions();
      written.set_text("Explain.");
      written.set_written(true);
    }
    const std::string name = ask(desk_, "keep_plan { plan { " + plan.ShortDebugString() + " } }").plan_name();
    std::string code =
        ask(desk_, "open_lesson { homework {} plan: '" + name + "' class_code: '" + list.code() + "' }")
            .code();
    for (const proto::Student& listed : list.students()) {
      Person& student = people_.emplace_back();
      join(student, code, "personal_code: '" + listed.personal_code() + "'");
      next_frame();
      work_through(student, proto::Plan(student.latest[ServerMessage::kPlan].plan()));
      shard.disconnect(student.session);
    }
    now += 1s;
    next_frame();
    return code;
  }

  void work_through(Person& student, const proto::Plan& plan) {
    for (int i = 0; i < other_commands; ++i) ask(student, "pause {}");
    now += 1s;
    for (int place = 0; place < plan.steps_size(); ++place) {
      ask(student, "go_to_step { step: " + std::to_string(place) + " }");
      for (const proto::Question* question : questions_of(plan.steps(place))) {
        const std::string answer = question->written() ? "text: '" + std::string(400, 'w') + "'" : "value: 1";
        ask(student, "respond { question: " + std::to_string(question->id()) + " " + answer + " }");
      }
    }
    ask(student, "hand_in {}");
  }

  static std::string add_copy(Database& database, LessonRecord lesson, const ClassRecord& school_class) {
    lesson.school_class = school_class;
    for (SeatRecord& seat : lesson.seats) {
      auto memory = stored<proto::SeatMemory>(seat.memory);
      memory.set_personal_code(school_class.students.at(memory.student() - 1).personal_code);
      seat.memory = memory.SerializeAsString();
    }
    do {
      lesson.heading.code = random_code();
    } while (!database.add_lesson(lesson, true));
    return lesson.heading.code;
  }

  int weeks_;
  Person desk_;
  std::list<Person> people_;
  std::vector<proto::SchoolClass> classes_;
  std::vector<std::string> homework_;  // Their codes.
};

void school_year(benchmark::State& state) {
  for ([[maybe_unused]] const auto pass : state) {
    SchoolYear year(size_from("CLASSES", 10), size_from("WEEKS", 40));
    state.counters["database_MB"] = year.stored_bytes() / 1e6;
    state.counters["desk_ms"] = year.slowest(&SchoolYear::open_desk);
    state.counters["class_ms"] = year.slowest(&SchoolYear::open_class);
    state.counters["gradebook_ms"] = year.slowest(&SchoolYear::open_gradebook);
    state.counters["home_ms"] = year.slowest(&SchoolYear::open_home);
    state.counters["grid_ms"] = year.slowest(&SchoolYear::open_grid);
    state.counters["delete_student_ms"] = year.slowest(&SchoolYear::delete_student);
  }
}

BENCHMARK(school_year)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace ropelab
