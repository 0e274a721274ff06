// Changing a plan under a class, and keeping it.
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;

class ChangingPlans : public Planned {
 protected:
  // Ada has answered 20 N, and has recorded 2 kg.
  void SetUp() override {
    host = &open_plan(R"(
        steps { title: 'Perdict' setting: GROUPS question { text: 'Tenson?' unit: 'N' }
                columns { label: 'Mas' unit: 'kg' } }
        steps { setting: GROUPS question { text: 'Way?' choices: 'Left' choices: 'Right' } })");
    ada = &student("Ada");
    must(*ada, "respond { value: 20 }");
    must(*ada, "change_table { put_row { cells { column: 1 number: 2 } } }");
  }

  static proto::Question& question(proto::Plan& plan, int step = 0) {
    return *plan.mutable_steps(step)->mutable_question();
  }
  proto::Responses responses() { return must(*host, "read_responses {}").responses(); }

  std::vector<std::string> labels() {
    std::vector<std::string> all;
    for (const proto::Column& column : ada->table().columns())
      all.push_back(column.label() + "/" + column.unit());
    return all;
  }

  std::vector<std::string> own_titles() {
    std::vector<std::string> titles;
    for (const auto& plan : greet("desk", "teacher_key: 'key'").desk().plans()) {
      if (plan.own()) titles.push_back(plan.title());
    }
    return titles;
  }

  Guest *host{}, *ada{};
};

TEST_F(ChangingPlans, AnswersAndColumnsStayThroughAnyRewordingOrMove) {
  must(*ada, "change_table { put_column { label: 'Twice' source: '=2*[Mas]' } }");
  edit(*host, [](proto::Plan& plan) {
    plan.mutable_steps(0)->set_title("Predict");
    plan.mutable_steps(0)->mutable_columns(0)->set_label("Mass");
    question(plan).set_text("Tension?");
    plan.mutable_steps()->SwapElements(0, 1);
  });
  crash();
  ada = &rejoin(*ada);
  EXPECT_EQ(ada->place().step(), 1);
  EXPECT_EQ(ada->place().response(), 20);
  EXPECT_THAT(labels(), ElementsAre("Mass/kg", "Twice/"));
  EXPECT_EQ(ada->table().columns(1).source(), "=2*[Mass]");
}

TEST_F(ChangingPlans, AnswersAreSetAsideUnderTheirOwnQuestionWhenItBecomesAnother) {
  const std::function<void(proto::Question&)> changes[] = {
      [](auto& asked) { asked.clear_id(); },
      [](auto& asked) { asked.set_unit("kN"); },
      [](auto& asked) { asked.MergeFrom(from_text<proto::Question>("choices: 'A' choices: 'B'")); },
      [](auto& asked) { asked.mutable_choices()->SwapElements(0, 1); },
  };
  for (int round = 0; const auto& change : changes) {
    const proto::Question old = ada->plan().steps(0).question();
    must(*ada, "respond { value: 1 }");
    edit(*host, [&](proto::Plan& plan) { change(question(plan)); });
    EXPECT_FALSE(ada->place().has_response());
    EXPECT_THAT(refusal(*ada, "respond { question: " + std::to_string(old.id()) + " }"),
                HasSubstr("changed that question"));
    const proto::Responses all = responses();
    EXPECT_EQ(all.responses_size(), 0);
    ASSERT_EQ(all.others_size(), ++round);
    EXPECT_EQ(all.others().rbegin()->question().DebugString(), old.DebugString());
    EXPECT_EQ(all.others().rbegin()->responses(0).value(), 1);
  }
}

TEST_F(ChangingPlans, ACopyOfAStepHasNoAnswersAndOneThatIsPutBackHasItsOwn) {
  proto::Step removed;
  edit(*host, [&](proto::Plan& plan) { *plan.add_steps() = removed = plan.steps(0); });
  EXPECT_EQ(responses().responses_size(), 1);
  edit(*host, [](proto::Plan& plan) { plan.mutable_steps()->DeleteSubrange(0, 1); });
  EXPECT_EQ(responses().responses_size(), 0);
  edit(*host, [&](proto::Plan& plan) { *plan.add_steps() = removed; });
  EXPECT_EQ(responses().responses(0).step(), 2);
  EXPECT_EQ(responses().others_size(), 0);
}

TEST_F(ChangingPlans, AColumnInANewUnitIsANewColumn) {
  edit(*host, [](proto::Plan& plan) { plan.mutable_steps(0)->mutable_columns(0)->set_unit("g"); });
  EXPECT_THAT(labels(), ElementsAre("Mas 2/kg", "Mas/g"));
  EXPECT_EQ(ada->table().rows(0).cells(0).column(), ada->table().columns(0).id());
}

TEST_F(ChangingPlans, AColumnAppearsOnceAStepThatWasReachedHasIt) {
  edit(*host, [](proto::Plan& plan) { plan.mutable_steps(1)->add_columns()->set_label("Later"); });
  EXPECT_THAT(labels(), ElementsAre("Mas/kg"));
  edit(*host, [](proto::Plan& plan) { *plan.mutable_steps(0)->add_columns() = plan.steps(1).columns(0); });
  EXPECT_THAT(labels(), ElementsAre("Mas/kg", "Later/"));
}

TEST_F(ChangingPlans, APlansColumnPoolsUnderOneIdWhateverItIsCalled) {
  must(*host, "form_groups { size: 1 }");
  Guest& bo = student("Bo");
  must(bo, "change_table { put_column { id: 1 label: 'm' unit: 'kg' } }");
  must(bo, "change_table { put_row { cells { column: 1 number: 3 } } }");
  pass(0.3s);
  const std::uint32_t id = host->pool().columns(0).id();
  edit(*host, [](proto::Plan& plan) { plan.mutable_steps(0)->mutable_columns(0)->set_label("Mass"); });
  pass(0.3s);
  EXPECT_EQ(host->pool().columns(0).label(), "Mass");
  ASSERT_EQ(host->pool().rows_size(), 2);
  for (const proto::Row& row : host->pool().rows()) EXPECT_EQ(row.cells(0).column(), id);
}

TEST_F(ChangingPlans, TwoColumnsOfOneNameAreRefusedButAFileWithThemOpensWhole) {
  const auto twin = [](proto::Plan& plan) { plan.mutable_steps(1)->add_columns()->set_label("Mas"); };
  EXPECT_THAT(edit(*host, twin).refusal(),
              testing::AllOf(HasSubstr("step 2"), HasSubstr("two columns are named")));
  const std::string name = must(*host, R"(keep_plan { file: '{"version": 1, "steps": [{"columns": '
      '[{"label": "F", "source": "a.force"}, {"label": "F", "source": "b.force"}]}]}' })")
                               .plan_name();
  EXPECT_EQ(must(*host, "read_plan { name: '" + name + "' }").plan().steps(0).columns(1).label(), "F 2");
}

TEST_F(ChangingPlans, ABrokenOneChangesNothing) {
  const std::string before = must(*host, "read_plan {}").plan().DebugString();
  const auto broken = from_text<proto::Scene>("version: 1 equipment { id: 'w' weight { mass: -1 } }");
  EXPECT_THAT(
      edit(*host, [&](proto::Plan& plan) { *plan.mutable_steps(1)->mutable_scene() = broken; }).refusal(),
      testing::AllOf(HasSubstr("step 2"), HasSubstr("mass")));
  EXPECT_EQ(must(*host, "read_plan {}").plan().DebugString(), before);
}

TEST_F(ChangingPlans, KeepingTwiceFromALessonGivesOnePlanAndAppliesIt) {
  code = must(greet("desk", "teacher_key: 'key'"), "open_lesson { plan: 'levers' }").code();
  host = &teacher();
  ada = &student();
  for (const std::string title : {"First", "Second"}) {
    const auto change = [&](proto::Plan& plan) {
      plan.set_title(title);
      plan.mutable_steps(0)->add_columns()->set_label(title);
    };
    EXPECT_EQ(edit(*host, change, true).refusal(), "");
    EXPECT_EQ(ada->classroom().title(), title);
    EXPECT_THAT(own_titles(), ElementsAre(title, "Plan"));
  }
  EXPECT_THAT(labels(), ElementsAre("First/", "Second/"));
}

TEST_F(ChangingPlans, TheLaterOfTwoTabsOverwritesNothing) {
  const proto::Answer stale = must(*host, "read_plan {}");
  edit(*host, [](proto::Plan& plan) { plan.set_title("Sooner"); });
  const std::string later = "plan { version: 1 title: 'Later' steps {} } revision: '";
  EXPECT_TRUE(ask(*host, "change_plan { " + later + stale.revision() + "' }").outdated());
  EXPECT_EQ(must(*host, "read_plan {}").plan().title(), "Sooner");

  Guest& desk = greet("desk", "teacher_key: 'key'");
  const std::string name = "name: '" + stale.plan_name() + "' ";
  const std::string revision = must(desk, "read_plan { " + name + "}").revision();
  const std::string keep =
      "keep_plan { " + name + "revision: '" + revision + "' plan { version: 1 steps {} title: ";
  for (int sent = 0; sent < 2; ++sent) {
    EXPECT_FALSE(must(desk, keep + "'Sooner' } }").kept_beside());
    EXPECT_TRUE(must(desk, keep + "'Later' } }").kept_beside());
  }
  EXPECT_THAT(own_titles(), ElementsAre("Later (other version)", "Sooner"));
}

TEST_F(ChangingPlans, AQuickQuestionStandsBesideTheStepsOwnAndKeepsItsAnswers) {
  must(*host, "gather { bench: 1 }");
  const std::string before =
      ada->classroom().DebugString() + ada->plan().DebugString() + ada->poll().DebugString();
  must(*host, "ask_question { question { text: 'g?' solution { number: 9.8 } } }");
  const std::string id = "question: " + std::to_string(ada->quick_poll().question().id());
  EXPECT_THAT(ada->quick_poll().DebugString(), testing::Not(HasSubstr("9.8")));
  must(*ada, "respond { value: 9.8 " + id + " }");
  must(*host, "set_poll { phase: REVEALED " + id + " }");
  EXPECT_EQ(ada->quick_poll().solution().number(), 9.8);
  EXPECT_EQ(ada->place().quick_response(), 9.8);
  EXPECT_EQ(ada->place().response(), 20);
  EXPECT_EQ(ada->classroom().DebugString() + ada->plan().DebugString() + ada->poll().DebugString(), before);

  go(*host, 1);
  EXPECT_FALSE(ada->quick_poll().has_question());
  EXPECT_TRUE(responses().others(0).quick() && responses().others(0).responses(0).right());
  EXPECT_THAT(refusal(*host, "ask_question { question {} }"), HasSubstr("no text"));
}

TEST_F(ChangingPlans, AnAnswerThatWaitedForTheNetworkStillCountsButNoneComesEarly) {
  const auto to = [&](int step) {
    return "respond { value: 1 question: " + std::to_string(host->plan().steps(step).question().id()) + " }";
  };
  EXPECT_NE(refusal(*ada, to(1)), "");
  go(*host, 1);
  must(*ada, to(0));
  EXPECT_EQ(responses().responses(0).value(), 1);
}

TEST_F(ChangingPlans, ARemovedStudentLeavesThePollButNotTheResults) {
  must(*host, "remove_student { seat: " + ada->seat() + " }");
  EXPECT_EQ(host->poll().responded(), 0);
  crash();
  host = &teacher();
  EXPECT_EQ(responses().responses(0).nickname(), "Ada");
  EXPECT_TRUE(responses().responses(0).removed());
}

}  // namespace
}  // namespace ropelab
