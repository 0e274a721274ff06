// Shared links, and the private copies that they open.
#include <fstream>

#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

const std::string plan_to_share =
    "version: 1 title: 'Shared' sheet: 'SHEET-WORDS' "
    "steps { title: 'One' task: 'TASK-WORDS' notes: 'NOTE-WORDS' scene { " +
    atwood +
    " } question { text: 'How many?' solution { number: 7 explanation: 'Count them' } } } "
    "steps { title: 'Two' setting: GROUPS question { text: 'Why?' written: true solution { explanation: "
    "'Because' } } }";

class Sharing : public Planned {
 protected:
  Guest& own_desk() { return greet("desk", "teacher_key: 'key'"); }

  std::string share(const std::string& from = "scene { " + atwood + " }") {
    return must(own_desk(), "share { " + from + " }").link().token();
  }
  std::string keep(const std::string& plan) {
    return must(own_desk(), "keep_plan { plan { " + plan + " } }").plan_name();
  }
  std::string share_plan() { return share("plan: '" + keep(plan_to_share) + "'"); }

  Guest& knock(const std::string& token, const std::string& more = "",
               const std::string& address = "10.0.0.1") {
    Guest& guest = connect(token, address);
    say(guest, "hello { protocol: 1 delta_format: 1 share_token: '" + token + "' " + more + " }");
    guest.number = guest.welcome().last_command();
    return guest;
  }
  Guest& visit(const std::string& token, const std::string& more = "") {
    Guest& guest = knock(token, more);
    next_frame();
    return guest;
  }
  Guest& come_back(const std::string& token, Guest& guest) {
    return visit(token, "seat_token: '" + guest.welcome().seat_token() + "'");
  }
  void end(Guest& guest) { say(guest, "command { number: 999 end_lesson {} }"); }

  // Without the ticks between, which would take long.
  void skip(Time::duration time) {
    pass(1s);
    now += time;
    pass(1s);
  }

  bool is_on_disk(const std::string& words) {
    return std::ranges::any_of(std::filesystem::directory_iterator(folder.path()), [&](const auto& entry) {
      if (!entry.path().filename().string().starts_with("ropelab.db")) return false;
      std::ostringstream bytes;
      bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
      return bytes.str().find(words) != std::string::npos;
    });
  }

  static std::string why_sent_away(Guest& guest) { return guest.goodbye().phrase().code(); }
};

TEST_F(Sharing, ALinkIsMadeOnceListedForItsTeacherAndOutlastsACrash) {
  Guest& desk = own_desk();
  const proto::SharedLink link = must(desk, "share { ready_scene: 'gears' }").link();
  EXPECT_EQ(link.url(), "http://lab.example/s/" + link.token());
  EXPECT_EQ(link.source(), "gears");
  EXPECT_EQ(must(desk, "share { ready_scene: 'gears' }").link().token(), link.token());
  EXPECT_EQ(desk.desk().links_size(), 1);

  Guest& colleague = greet("desk", "teacher_key: 'other key'");
  EXPECT_EQ(colleague.desk().links_size(), 0);
  EXPECT_EQ(ask(colleague, "revoke_link { token: '" + link.token() + "' }").phrase().code(), "no_own_link");
  EXPECT_NE(must(colleague, "share { ready_scene: 'gears' }").link().token(), link.token());
  EXPECT_NE(refusal(colleague, "share { plan: '" + keep(plan_to_share) + "' }"), "");

  crash();
  EXPECT_EQ(own_desk().desk().links(0).token(), link.token());
  EXPECT_EQ(visit(link.token()).frame().snapshot().scene().title(), link.title());
}

TEST_F(Sharing, WhatCannotBeSharedIsRefusedWithItsCause) {
  Guest& desk = own_desk();
  EXPECT_EQ(ask(desk, "share {}").phrase().code(), "scene_not_named");
  for (const char* from :
       {"file: '{ nonsense'", "ready_scene: 'none'", "plan: 'own-9'", "scene { version: 99 }"})
    EXPECT_NE(refusal(desk, std::string("share { ") + from + " }"), "") << from;
  const auto numbered = [](std::size_t i) {
    return "share { scene { version: 1 title: '" + std::to_string(i) + "' } }";
  };
  for (std::size_t i = 0; i < limits::shared_links; ++i) must(desk, numbered(i));
  EXPECT_EQ(ask(desk, numbered(limits::shared_links)).phrase().code(), "too_many_links");
  must(desk, numbered(0));
}

TEST_F(Sharing, ATeacherSharesTheBenchThatTheyAreAtAsItIsSetUpThen) {
  Guest& host = open(atwood);
  must(host, place_anchor("first"));
  const proto::SharedLink link = must(host, "share {}").link();
  EXPECT_EQ(link.url(), "http://lab.example/s/" + link.token());
  EXPECT_EQ(link.token()[0], code[0]);
  EXPECT_EQ(must(host, "share {}").link().token(), link.token());
  const auto shared = piece_ids(host.frame());
  must(host, place_anchor("later", 2));
  EXPECT_EQ(piece_ids(visit(link.token()).frame()), shared);
}

TEST_F(Sharing, EachVisitorHasABenchThatNobodyElseSeesAndThatIsNeverStored) {
  const std::string token = share();
  Guest& ada = visit(token);
  Guest& ben = visit(token);
  EXPECT_TRUE(ada.classroom().private_copy());
  EXPECT_EQ(ada.welcome().code(), "");
  for (const std::string& command :
       {place_anchor("ADAS-ANCHOR"), std::string("change_table { put_column { label: 'ADAS-COLUMN' } }"),
        std::string("export_scene {}"), std::string("play {}")})
    must(ada, command);
  pass(2s);
  EXPECT_NEAR(ada.frame().step(), 2 * steps_per_second, 30);
  EXPECT_EQ(ada.table().columns_size(), 1);
  EXPECT_EQ(ben.frame().step(), 0);
  EXPECT_EQ(ben.table().columns_size(), 0);
  EXPECT_EQ(piece_ids(ben.frame()).size() + 1, piece_ids(ada.frame()).size());
  EXPECT_EQ(ben.roster().seats_size(), 1);
  EXPECT_FALSE(is_on_disk("ADAS-"));
  EXPECT_EQ(own_desk().desk().lessons_size(), 0);
}

TEST_F(Sharing, OnlyTheSeatsTokenOrItsTicketLeadsBackToACopy) {
  const std::string token = share();
  const std::string ticket = "ticket: 'sixteen characters'";
  Guest& ada = visit(token, ticket);
  must(ada, "change_table { put_column { label: 'm' } }");
  EXPECT_EQ(visit(token, ticket).table().columns_size(), 1);
  EXPECT_EQ(ada.goodbye().cause(), proto::Goodbye::SUPERSEDED);
  EXPECT_EQ(come_back(token, ada).table().columns_size(), 1);
  EXPECT_EQ(services->metrics.copies, 1);

  for (const std::string& more :
       {std::string("teacher_key: 'key'"), std::string("teacher_key: 'key' role: PROJECTOR"),
        "personal_code: '" + ada.welcome().personal_code() + "'"}) {
    Guest& other = visit(token, more);
    EXPECT_EQ(other.welcome().role(), proto::STUDENT) << more;
    EXPECT_EQ(other.table().columns_size(), 0) << more;
  }
  EXPECT_EQ(why_sent_away(come_back(share("ready_scene: 'gears'"), ada)), "copy_gone");
  for (const std::string& room : {token, std::string()})
    EXPECT_TRUE(greet(room, "seat_token: '" + ada.welcome().seat_token() + "'").closed);
  EXPECT_EQ(why_sent_away(greet("desk", "teacher_key: 'key' share_token: '" + token + "'")), "link_wrong");
  crash();
  EXPECT_EQ(why_sent_away(come_back(token, ada)), "copy_gone");
}

TEST_F(Sharing, WhatNeedsTheDiskOrATeacherIsRefused) {
  Guest& ada = visit(share_plan());
  for (const char* command :
       {"save_as { name: 'x' }", "rename_save { name: 'x' }", "delete_saves {}", "read_timeline { bench: 1 }",
        "read_recording { bench: 1 }", "carry_on { bench: 1 ms: 0 }", "ask_for_help { on: true }"})
    EXPECT_EQ(ask(ada, command).phrase().code(), "not_in_copy") << command;
  for (const char* command : {"read_plan {}", "share {}", "visit {}", "read_responses {}"})
    EXPECT_EQ(ask(ada, command).phrase().code(), "only_the_teacher") << command;
  EXPECT_EQ(must(ada, "read_report {}").report().apparatus_size(), 1);
}

TEST_F(Sharing, AVisitorGoesThroughAPlanAloneAndGetsFeedbackButNoNotes) {
  const std::string name = keep(plan_to_share);
  const std::string token = share("plan: '" + name + "'");
  must(own_desk(), "delete_plan { name: '" + name + "' }");
  EXPECT_FALSE(is_on_disk("NOTE-WORDS") || is_on_disk("SHEET-WORDS"));

  Guest& ada = visit(token);
  EXPECT_EQ(ada.plan().steps(0).task(), "TASK-WORDS");
  must(ada, "play {}");
  must(ada, "respond { value: 6 }");
  EXPECT_EQ(ada.paper().entries(0).verdict(), proto::WRONG);
  EXPECT_FALSE(ada.paper().entries(0).has_solution());
  must(ada, "respond { value: 7 }");
  EXPECT_EQ(ada.paper().entries(0).verdict(), proto::RIGHT);
  EXPECT_EQ(ada.paper().entries(0).solution().explanation(), "Count them");
  go(ada, 1);
  must(ada, "respond { step: 1 text: 'No idea' }");
  EXPECT_FALSE(ada.paper().entries(1).has_solution());
  must(ada, "hand_in {}");
  EXPECT_EQ(ada.paper().entries(1).solution().explanation(), "Because");
  must(ada, "reset {}");
}

TEST_F(Sharing, AQuestionThatIsSetAsHomeworkGetsNoFeedbackUntilThatIsEnded) {
  const std::string token = share_plan();
  Guest& desk = own_desk();
  const std::string school_class =
      must(desk, "keep_class { name: '9b' new_students: 'Ada' }").school_class().code();
  const std::string other = keep(
      "version: 1 title: 'Other' steps { title: 'Count' question { text: 'How many?' solution { number: 7 } "
      "} }");
  code = must(desk, "open_lesson { plan: '" + other + "' class_code: '" + school_class + "' homework {} }")
             .code();

  Guest& ada = visit(token);
  EXPECT_THAT(ada.notice(), HasSubstr("set as homework"));
  must(ada, "respond { value: 7 }");
  must(ada, "hand_in {}");
  EXPECT_EQ(ada.paper().entries(0).verdict(), proto::ANSWERED);
  EXPECT_FALSE(ada.paper().entries(0).has_solution());
  EXPECT_TRUE(ada.paper().entries(1).has_solution());

  must(teacher(), "end_lesson {}");
  Guest& ben = visit(token);
  must(ben, "respond { value: 7 }");
  EXPECT_EQ(ben.paper().entries(0).verdict(), proto::RIGHT);
}

TEST_F(Sharing, AScenesRulesHoldInItsCopy) {
  Guest& ada = visit(share("scene { " + atwood + " rules { hidden: 'heavy.weight.mass' withheld: TRAY } }"));
  EXPECT_NE(refusal(ada, place_anchor("mine")), "");
  EXPECT_EQ(ask(ada, "export_scene {}").phrase().code(), "export_has_hidden_values");
  const auto& pieces = ada.frame().snapshot().scene().equipment();
  const auto mass_of = [&](const char* id) {
    return std::ranges::find(pieces, id, &proto::Piece::id)->weight().mass();
  };
  EXPECT_GT(mass_of("light"), 0);
  EXPECT_FALSE(mass_of("heavy") > mass_of("light"));
}

TEST_F(Sharing, RevokingEndsItsCopiesAndWipesWhatItShared) {
  const std::string token = share("scene { version: 1 title: 'SHARED-WORDS' }");
  Guest& ada = visit(token);
  Guest& elsewhere = visit(share());
  ASSERT_TRUE(is_on_disk("SHARED-WORDS"));
  Guest& desk = own_desk();
  must(desk, "revoke_link { token: '" + token + "' }");
  EXPECT_EQ(why_sent_away(ada), "link_revoked");
  EXPECT_FALSE(elsewhere.closed);
  EXPECT_EQ(why_sent_away(come_back(token, ada)), "link_wrong");
  EXPECT_EQ(desk.desk().links_size(), 1);
  EXPECT_FALSE(is_on_disk("SHARED-WORDS"));
  EXPECT_NE(share("scene { version: 1 title: 'SHARED-WORDS' }"), token);
}

TEST_F(Sharing, ARevokedTeachersLinksStopWorking) {
  const std::string token = share();
  Guest& ada = visit(token);
  database_thread->submit([](Database& database) { database.teachers().revoke(1); });
  pass(3s);
  EXPECT_EQ(why_sent_away(ada), "link_revoked");
  EXPECT_EQ(why_sent_away(visit(token)), "link_wrong");
}

TEST_F(Sharing, DamageIsNamedAndSharingAgainMendsIt) {
  const std::string token = share();
  Database::open_beside_server(folder.path()).run("UPDATE link_contents SET content = x'00'");
  EXPECT_EQ(why_sent_away(visit(token)), "link_damaged");
  EXPECT_EQ(share(), token);
  EXPECT_FALSE(visit(token).closed);
  Database::open_beside_server(folder.path()).run("UPDATE links SET teacher = 2");
  EXPECT_EQ(why_sent_away(visit(token)), "link_wrong");
  EXPECT_EQ(greet("desk", "teacher_key: 'other key'").desk().links_size(), 0);
}

TEST_F(Sharing, EachLimitOnCopiesIsNamed) {
  const std::string first = share("scene { version: 1 title: 'First' }");
  const std::string second = share("scene { version: 1 title: 'Second' }");
  const auto fill = [&](const std::string& token, const std::string& address) {
    std::size_t admitted = 0;
    while (!knock(token, "", address).closed) ++admitted;
    return std::pair(admitted, why_sent_away(guests.back()));
  };
  EXPECT_THAT(fill(first, "a"), testing::Pair(limits::copies_from_address, "copies_from_address_used_up"));
  EXPECT_THAT(fill(first, "b"),
              testing::Pair(limits::copies_of_link - limits::copies_from_address, "copies_of_link_used_up"));
  Guest& last = knock(second, "", "d");
  EXPECT_THAT(fill(second, "c"),
              testing::Pair(limits::copies - limits::copies_of_link - 1, "copies_used_up"));
  EXPECT_FALSE(open(atwood).closed);
  EXPECT_FALSE(come_back(second, last).closed);
  end(guests.back());
  EXPECT_FALSE(knock(second, "", "d").closed);
}

TEST_F(Sharing, AClassBehindOneAddressGetsThePlacesThatWereAbandoned) {
  const std::string token = share("scene { version: 1 }");
  std::vector<Guest*> earlier(limits::copies_from_address);
  for (Guest*& visitor : earlier) visitor = &knock(token);
  must(*earlier[0], place_anchor("mine"));
  for (Guest* guest : earlier | std::views::take(31)) shard->disconnect(guest->session);
  skip(10s);
  for (int i = 0; i < 30; ++i) EXPECT_FALSE(knock(token).closed) << i;
  EXPECT_TRUE(knock(token).closed);
  EXPECT_EQ(piece_ids(come_back(token, *earlier[0]).frame()).size(), 1);
  EXPECT_FALSE(earlier[31]->closed);
  skip(5min);
  EXPECT_FALSE(knock(token).closed);
  EXPECT_EQ(why_sent_away(*earlier[31]), "copy_gave_way");
}

TEST_F(Sharing, ACopyEndsWhenItHasLongBeenEmptyOrIdle) {
  const std::string token = share();
  Guest& ada = visit(token);
  Guest& idle = visit(token);
  Guest& busy = visit(token);
  shard->disconnect(ada.session);
  skip(14min);
  Guest& back = come_back(token, ada);
  EXPECT_FALSE(back.closed);
  shard->disconnect(back.session);
  skip(15min);
  EXPECT_EQ(why_sent_away(come_back(token, ada)), "copy_gone");
  must(busy, "reset {}");
  skip(100min);
  EXPECT_EQ(why_sent_away(idle), "copy_idle");
  EXPECT_FALSE(busy.closed);
  EXPECT_EQ(services->metrics.copies, 1);
}

TEST_F(Sharing, GuessingTokensIsSlowedButLocksNobodyOut) {
  const std::string token = share();
  for (int i = 0; i < limits::wrong_guesses; ++i)
    ASSERT_EQ(why_sent_away(knock("CD" + std::to_string(i))), "link_wrong");
  Guest& ada = knock(token);
  EXPECT_EQ(ada.counts.size(), 0);
  pass(1.1s);
  EXPECT_TRUE(ada.classroom().private_copy());
}

// Ten copies ask for 20 ms at every frame, and one for a twentieth of a millisecond.
TEST(VisitorsQueue, GivesAllCopiesHalfAWorkerAndTheLightOnesFirst) {
  Time now{1h};
  std::deque<Job> workers;
  VisitorsQueue queue;
  struct Copy {
    std::shared_ptr<VisitorsQueue::Account> account;
    Time::duration cost = 20ms;
    bool waits = false;
    int turns = 0;
  };
  std::vector<Copy> copies(11);
  copies.back().cost = 50us;
  for (Copy& copy : copies) {
    copy.account = std::make_shared<VisitorsQueue::Account>(
        [&] { return now; }, [&](Job job) { workers.push_back(std::move(job)); });
  }
  Time::duration used{};
  constexpr int frames = 900;
  for (int frame = 1; frame <= frames; ++frame) {
    queue.resume(now);
    for (Copy& copy : copies) {
      if (std::exchange(copy.waits, true)) continue;
      queue.post(copy.account, [&] {
        now += copy.cost;
        used += copy.cost;
        copy.waits = false;
        ++copy.turns;
      });
    }
    const Time next = Time(1h) + frame * 33ms;
    for (; !workers.empty() && now < next; workers.pop_front()) {
      ASSERT_EQ(workers.size(), 1);
      workers.front()();
    }
    now = std::max(now, next);
  }
  EXPECT_NEAR(std::chrono::duration<double>(used).count() / seconds_between(Time(1h), now), 0.5, 0.02);
  EXPECT_GT(copies.back().turns, 0.97 * frames);
  for (const Copy& copy : copies | std::views::take(10)) EXPECT_NEAR(copy.turns, 75, 10);
}

}  // namespace
}  // namespace ropelab
