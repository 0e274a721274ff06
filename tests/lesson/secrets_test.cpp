// What is hidden stays so through slips, copies, other readings and the table.
#include "lessons/library.hpp"
#include "server/lesson/bench/rules.hpp"
#include "sync/recording.hpp"
#include "tests/lesson/ruled_bench.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string two_loads = R"(version: 1
    equipment { id: 'other' at { x: 1 y: 0.02 } weight { mass: 3 } }
    equipment { id: 'load' at { y: 0.02 } weight { mass: 7 } })";

class Secrecy : public RuledBench {
 protected:
  static const proto::Slips& slips(Guest& guest) {
    return guest.latest[proto::ServerMessage::kSlips].slips();
  }

  std::set<double> replayed_masses(Guest& guest) {
    std::set<double> masses;
    RecordingReader replay;
    replay.add(must(guest, "read_recording {}").recording());
    while (replay.next()) {
      for (const proto::Piece& each : replay.frame().snapshot().scene().equipment())
        masses.insert(each.weight().mass());
    }
    return masses;
  }
};

TEST_F(Secrecy, LetterCaseDoesNotMatter) {
  Guest& host = open(two_loads + " rules { hidden: ['Load.Weight.MASS', 'Scene.Gravity'] locked: 'OTHER' }");
  Guest& ada = student();
  EXPECT_EQ(mass(ada, "load"), 0);
  EXPECT_EQ(mass(ada, "other"), 3);
  EXPECT_THAT(refusal(ada, weigh("other", 1)), HasSubstr("has locked"));
  EXPECT_THAT(slips(host).slips(), IsEmpty());
}

TEST_F(Secrecy, ASlipHidesAllThatItCouldHaveMeantUntilItIsMended) {
  Guest& host = open(two_loads + " rules { hidden: 'load.block.mass' }");
  Guest& ada = student();
  EXPECT_EQ(mass(ada, "load"), 0);
  EXPECT_THAT(slips(host).slips(0).meant(), ElementsAre("load.weight.mass"));

  must(host, rules("hidden: 'laod.weight.mass' locked: 'othr.weight.size'"));
  EXPECT_EQ(mass(ada, "load") + mass(ada, "other"), 0);
  EXPECT_THAT(slips(host).slips(0).meant(), ElementsAre("load.weight.mass", "other.weight.mass"));
  EXPECT_FALSE(slips(host).slips(1).hides());
  EXPECT_EQ(ada.counts[proto::ServerMessage::kSlips], 0);
  EXPECT_THAT(refusal(ada, change("id: 'load' weight { size: 0.1 }", "weight.size")),
              HasSubstr("has locked"));
  EXPECT_THAT(refusal(ada, "export_scene {}"), HasSubstr("hidden values"));
  EXPECT_THAT(replayed_masses(ada), ElementsAre(0));

  crash();
  Guest& back = rejoin(ada);
  EXPECT_EQ(mass(back, "load"), 0);
  Guest& host_again = teacher();
  must(host_again, rules("hidden: 'load.weight.mass'"));
  EXPECT_EQ(mass(back, "load") + mass(back, "other"), 3);
  EXPECT_THAT(slips(host_again).slips(), IsEmpty());
}

TEST_F(Secrecy, TheLibraryHasNoSlips) {
  for (const LibraryPlan& each : library()) {
    for (const proto::Step& step : each.plan.steps())
      EXPECT_EQ(slips_in(step.scene()).DebugString(), "") << each.name << ": " << step.title();
  }
}

TEST_F(Secrecy, NoNewPieceMakesASlipMatch) {
  for (const std::string rule : {"laod.weight.mass", "weight1.weight.mass", "*.block.mass"}) {
    const std::string hiding = " rules { hidden: '" + rule + "' }";
    open(two_loads + hiding);
    Guest& ada = student();
    for (const std::string added :
         {"at { x: 2 y: 1 } weight", "id: 'LAOD' at { x: 3 y: 1 } weight", "at { x: 4 y: 1 } block"}) {
      const std::string id = must(ada, "edit { place { piece { " + added + " { mass: 1 } } } }").pieces(0);
      EXPECT_EQ(mass(ada, "load"), 0) << rule;
      must(ada, "remove { piece: '" + id + "' }");
      EXPECT_EQ(mass(ada, "load"), 0) << rule;
    }
    for (int step = 0; step < 6; ++step) {
      must(ada, "undo {}");
      EXPECT_EQ(mass(ada, "load"), 0) << rule;
    }
  }
}

TEST_F(Secrecy, RulesGoAndComeBackWithTheirPiece) {
  Guest& host = open(two_loads + " rules { hidden: 'load.weight.mass' locked: 'other.weight.mass' }");
  Guest& ada = runner(host);
  Guest& bo = student("Bo");
  run(host, 0.2s);
  must(ada, "remove { piece: 'load' }");
  EXPECT_THAT(scene(host).rules().hidden(), IsEmpty());
  EXPECT_EQ(mass(ada, "other"), 3);
  EXPECT_THAT(replayed_masses(ada), ElementsAre(0, 3));
  must(bo, "remove { piece: 'other' }");
  must(ada, "undo {}");
  EXPECT_EQ(mass(ada, "load"), 0);
  must(host, "reset {}");
  EXPECT_EQ(mass(ada, "load"), 0);
  EXPECT_THAT(scene(host).rules().locked(), IsEmpty());
}

TEST_F(Secrecy, WhatWasOnceHiddenIsNoSlipInAnotherScene) {
  Guest& host = open(two_loads + " rules { hidden: 'load.weight.mass' }");
  Guest& ada = runner(host);
  must(host, "load_scene { scene { " + atwood + " } }");
  run(host, 0.5s);
  must(ada, "carry_on { ms: 1000000 }");
  EXPECT_EQ(mass(ada, "heavy"), 4);
  EXPECT_THAT(slips(host).slips(), IsEmpty());
}

TEST_F(Secrecy, CopiesAndOffcutsKeepTheirRules) {
  Guest& host = open(atwood + " rules { hidden: ['cord.tension', 'heavy.weight.mass'] locked: 'wheel' }");
  Guest& ada = student();
  run(host, 0.2s);
  must(ada, "edit { duplicate { pieces: ['wheel', 'light', 'heavy', 'cord'] } }");
  must(host, "reset {}");
  EXPECT_TRUE(reads(host, "cord1.tension_a") && !reads(ada, "cord1.tension_a"));
  EXPECT_EQ(mass(ada, "heavy1") + mass(ada, "light1"), 2);
  EXPECT_THAT(refusal(ada, "remove { piece: 'wheel1' }"), HasSubstr("has locked"));
  must(ada, "undo {}");
  EXPECT_EQ(scene(host).rules().hidden_size() + scene(host).rules().locked_size(), 3);

  must(ada, cut_by_heavy);
  EXPECT_TRUE(reads(host, "cord_2.tension_b") && !reads(ada, "cord_2.tension_b"));
  must(ada, weigh("light", 1));
  must(host, "reset {}");
  EXPECT_THAT(scene(host).rules().hidden(), ElementsAre("cord.tension", "heavy.weight.mass"));
}

TEST_F(Secrecy, ATensionTakesWithItWhatSpellsItOut) {
  Guest& host = open(atwood + R"(
      equipment { id: 'nail' at { x: 3 y: 3 } anchor {} }
      equipment { id: 'meter' at { x: 3 y: 2.94 } force_meter {} }
      equipment { id: 'upper' rope { b_at { x: 3 y: 2 } } }
      equipment { id: 'lower' rope {} }
      equipment { id: 'bob' at { x: 3 y: 1 } weight { mass: 1 } }
      connections { a: 'meter.a' b: 'nail.eye' } connections { a: 'upper.a' b: 'meter.b' }
      connections { a: 'upper.b' b: 'lower.a' } connections { a: 'lower.b' b: 'bob.top' })",
                     true);
  Guest& ada = student();
  const auto unread = [&] {
    std::string names;
    for (const std::string name : {"cord.tension_a", "wheel.force", "wheel.torque", "nail.force",
                                   "meter.force", "upper.tension_a", "lower.tension_a"})
      names += reads(ada, name) ? "" : name + " ";
    return names;
  };
  must(host, rules("hidden: 'cord.tension'"));
  EXPECT_EQ(unread(), "cord.tension_a wheel.force wheel.torque ");
  must(host, rules("hidden: 'lower.tension'"));
  EXPECT_EQ(unread(), "nail.force upper.tension_a lower.tension_a ");
  must(host, rules("hidden: 'meter.force'"));
  EXPECT_EQ(unread(), "nail.force meter.force upper.tension_a lower.tension_a ");
}

class HiddenCells : public RuledBench {
 protected:
  // Their ids count from 1.
  void add_columns(Guest& guest, const std::vector<std::string>& sources) {
    for (std::size_t i = 0; i < sources.size(); ++i)
      must(guest, "change_table { put_column { label: 'c" + std::to_string(i) + "' source: '" + sources[i] +
                      "' } }");
  }

  std::string put(Guest& guest, const std::string& cells, const std::string& row = "0") {
    return std::to_string(
        must(guest, "change_table { put_row { id: " + row + " " + cells + " } }").table_id());
  }

  static std::string ones(int columns) {
    std::string cells;
    for (int id = 1; id <= columns; ++id) cells += "cells { column: " + std::to_string(id) + " number: 1 } ";
    return cells;
  }

  // A sign for each column.
  static std::string shown(Guest& guest, int row = 0) {
    std::string signs(guest.table().columns_size(), '-');
    for (const proto::Cell& cell : guest.table().rows(row).cells())
      signs.at(cell.column() - 1) = cell.has_number() ? 'n' : cell.hidden() ? '?' : '-';
    return signs;
  }
};

TEST_F(HiddenCells, AreThoseThatWouldTellASecret) {
  Guest& host = open(atwood + " rules { hidden: ['cord.tension', 'heavy.weight.mass'] }");
  Guest& ada = student();
  add_columns(host,
              {"cord.tension_a", "cord.strand1.mean", "wheel.force.area", "light.ay", "heavy.set.mass",
               "heavy.py.slope", ".kinetic", "=2*a", "=[c7]+1",  //
               "light.set.mass", "heavy.vy.slope", "light.py", "cord.length", ".gravity", "", "=J*1e3"});
  put(host, ones(16));
  EXPECT_EQ(shown(ada), "?????????nnnnnnn");
  EXPECT_EQ(shown(host), "nnnnnnnnnnnnnnnn");
  must(host, "load_scene { ready_scene: 'atwood' }");
  crash();
  EXPECT_EQ(shown(rejoin(ada)), "?????????nnnnnnn");
}

TEST_F(HiddenCells, IncludeASlopeAgainstASecret) {
  Guest& host = open(atwood + " rules { hidden: 'cord.tension' }");
  add_columns(host, {"light.y.slope@cord.tension_a", "cord.tension_a.area@light.y", "light.y.slope@heavy.y"});
  put(host, ones(3));
  EXPECT_EQ(shown(student()), "??n");
}

TEST_F(HiddenCells, IncludeWhatTheTeachersHandFeelsOfAHiddenMass) {
  Guest& host = open(atwood + " rules { hidden: 'heavy.weight.mass' }");
  add_columns(host, {".hand1_force", ".hand1_work.slope", ".stopwatch"});
  put(host, ones(3));
  EXPECT_EQ(shown(student()), "??n");
}

TEST_F(HiddenCells, OutlastWhatAStudentsPageSends) {
  Guest& host = open(atwood + " rules { hidden: 'cord.tension' }");
  Guest& ada = student();
  add_columns(host, {"cord.tension_a", "", "=A*B"});
  const std::string row = put(host, ones(3));
  put(ada, "cells { column: 1 } cells { column: 2 number: 5 hidden: true } cells { column: 3 }", row);
  EXPECT_THAT(refusal(ada, "change_table { put_row { id: " + row + " " + ones(1) + " } }"),
              HasSubstr("new row"));
  must(ada, "change_table { put_column { id: 1 label: 'mine' } }");
  put(host, ones(3), row);
  const auto deletion = must(ada, "change_table { delete_row: " + row + " }").table_id();
  must(ada, "change_table { restore: " + std::to_string(deletion) + " }");
  EXPECT_EQ(shown(ada), "?n?");
  EXPECT_EQ(shown(host), "nnn");
}

TEST_F(HiddenCells, IncludeAResultWhoseFormulaWasChangedWhileItWasOnItsWay) {
  Guest& host = open(atwood + " rules { hidden: 'cord.tension' }");
  Guest& ada = student();
  add_columns(host, {"cord.tension_a", "=A"});
  const std::string row = put(host, ones(1));
  must(ada, "change_table { put_column { id: 2 label: 'mine' } }");
  put(host, "cells { column: 2 number: 1 hidden: true }", row);
  EXPECT_EQ(shown(ada), "??");
}

TEST_F(HiddenCells, IncludeThoseOfARowThatArrivesAfterItsSecretHasLeftTheBench) {
  const std::string step = "steps { scene { " + atwood;
  Guest& host = open_plan(step + " rules { hidden: 'heavy.weight.mass' } } } " + step + " } }");
  Guest& ada = student();
  add_columns(host, {"heavy.set.mass", ""});
  host.stalled = true;
  must(host, "go_to_step { step: 1 }");
  must(host, "bench: 0 change_table { put_row { " + ones(2) + " } }");
  host.stalled = false;
  next_frame();
  must(host, "bench: 0 change_table { put_row { " + ones(2) + " } }");
  must(host, "remove { piece: 'heavy' }");
  put(host, ones(2));
  EXPECT_EQ(shown(ada, 0) + shown(ada, 1) + shown(ada, 2), "?nnn?n");
}

TEST_F(HiddenCells, FollowTheRuleButLeaveAStudentsOwnMeasurement) {
  Guest& host = open(atwood);
  Guest& ada = student();
  add_columns(host, {"heavy.set.mass", "=A/2"});
  put(ada, ones(2));
  const auto deletion = must(host, "change_table { delete_row: " + put(host, ones(2)) + " }").table_id();
  must(host, rules("hidden: 'heavy.weight.mass'"));
  must(ada, "change_table { restore: " + std::to_string(deletion) + " }");
  put(ada, ones(2));
  must(host, rules("hidden: ['heavy.weight.mass', 'cord.tension']"));
  must(ada, "remove { piece: 'heavy' }");
  EXPECT_EQ(shown(ada, 0) + shown(ada, 1) + shown(ada, 2), "????nn");
  must(ada, "undo {}");
  must(host, rules(""));
  EXPECT_EQ(shown(ada, 0) + shown(ada, 1) + shown(ada, 2), "nnnnnn");
}

TEST_F(HiddenCells, ReachTheGroupsWithASceneAndStayOutOfThePool) {
  Guest& host = open(atwood);
  Guest& ada = student();
  must(host, "form_groups { size: 1 }");
  add_columns(ada, {"heavy.set.mass", ""});
  put(ada, ones(2));
  must(host, rules("hidden: 'heavy.weight.mass'"));
  must(host, "send_scene {}");
  must(host, "spotlight { on: POOL }");
  pass(0.5s);
  EXPECT_EQ(shown(ada), "?n");
  EXPECT_EQ(ada.pool().rows(0).cells_size(), host.pool().rows(0).cells_size() - 1);
}

TEST_F(HiddenCells, LeaveAGroupTheRowsOfItsEarlierStep) {
  const std::string step = "steps { title: 'Step' setting: GROUPS scene { " + atwood;
  Guest& host = open_plan(step + " } } " + step + " rules { hidden: '*.tension' } } }");
  Guest& ada = student();
  add_columns(ada, {"cord.tension_a"});
  put(ada, ones(1));
  must(host, "go_to_step { step: 1 }");
  must(ada, "remove { piece: 'cord' }");
  must(host, "start_afresh {}");
  EXPECT_EQ(shown(ada), "n");
}

TEST(NewReadings, AreHiddenInTablesAndFramesWithWhatTheyWouldTell) {
  World world(from_text<proto::Scene>(R"(version: 1
      equipment { id: 'ball' at { y: 1 } ball { mass: 2 } drag { linear: 0.5 } }
      equipment { id: 'other' at { x: 1 y: 1 } ball { mass: 1 } }
      equipment { id: 'gate' at { y: 0.8 } angle_deg: 90 photogate {} })"));
  while (world.steps() < 80) world.step();
  struct Hiding {
    std::string rule;
    std::vector<std::string> gone;
    std::vector<std::string> kept;
  };
  for (const auto& [rule, gone, kept] : std::vector<Hiding>{
           {"ball.ball.mass",
            {"ball.py", "ball.kinetic", "ball.inertia", "ball.angular_momentum", "ball.drag", ".py", ".cx"},
            {"ball.top.vy", "other.inertia", "gate.gate_speed"}},
           {"ball.drag", {"ball.drag", "ball.ay"}, {"ball.py", "other.ay"}},
           {"ball.drag.linear", {"ball.drag", "ball.net_force"}, {"ball.kinetic"}},
           {"gate.motion", {"gate.gate_speed", "gate.count"}, {"ball.vy"}}}) {
    proto::Frame frame;
    *frame.mutable_snapshot() = world.capture();
    *frame.mutable_readings() = world.readings();
    const Secrets secrets(frame.snapshot(), {rule});
    veil(frame, {rule});
    const auto is_sent = [&](const std::string& source) {
      const std::string name = source.starts_with('.') ? "scene" + source : source;
      return find_reading(name, frame.snapshot(), frame.readings()).has_value();
    };
    for (const std::string& source : gone)
      EXPECT_TRUE(secrets.are_told_by(source + ".mean") && !is_sent(source)) << rule << " " << source;
    for (const std::string& source : kept)
      EXPECT_TRUE(!secrets.are_told_by(source) && is_sent(source)) << rule << " " << source;
  }
}

}  // namespace
}  // namespace ropelab
