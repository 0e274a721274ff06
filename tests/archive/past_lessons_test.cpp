#include <random>

#include "server/lesson/archive/file_framing.hpp"
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Past : public Archive {
 protected:
  std::vector<std::string> titles(const std::string& search = "", const std::string& key = "key") {
    const proto::Answer answer = must(desk(key), "list_lessons { search: '" + search + "' }");
    std::vector<std::string> found;
    for (const proto::LessonSummary& lesson : answer.lessons()) found.push_back(lesson.title());
    return found;
  }

  void expect_nothing_stored() {
    // Nothing is read meanwhile, since a reader puts the rest of a sweep off for a minute.
    for (int sweep = 0; sweep < 100; ++sweep) settle();
    for (const char* table : {"lessons", "benches", "seats", "chunks", "marks", "saves", "class_states"}) {
      EXPECT_EQ(rows(table), 0) << table;
    }
  }

  // A desk on a second event loop.
  proto::Answer from_other_shard(const std::string& command) {
    Shard& other = others.emplace_back(
        *services, [this] { return now; }, thread.post(), thread.post());
    Guest& guest = guests.emplace_back();
    const SessionId session = other.connect(borrowed(guest), "desk", "10.0.0.2");
    for (const std::string& text :
         {std::string("hello { protocol: 1 teacher_key: 'key' }"), "command { number: 1 " + command + " }"}) {
      other.receive(session, from_text<proto::ClientMessage>(text).SerializeAsString());
      settle();
    }
    return guest.last_answer();
  }

  // With groups, a table, a link, a save and recordings.
  Guest& open_full_lesson() {
    Guest& host = open(atwood, true);
    Guest& ada = student("Zoë");
    pass(1s);
    must(host, "share_replay { on: true }");
    must(host, "form_groups { size: 1 }");
    must(ada, "play {}");
    pass(1s);
    must(ada, "cut { stroke { x: 0 y: 14 } stroke { x: 1 y: 14 } }");
    must(ada, "pause {}");
    must(host, "pause {}");
    must(ada, "save_as { name: 'Cut' }");
    return host;
  }

  std::list<Shard> others;
};

TEST_F(Past, LessonsAreFoundByTitleCodeAndSave) {
  must(open(atwood), "save_as { name: 'Zoë’s 100% run' }");
  const std::string first = code;
  open(gear_train);
  must(desk(), "rename_lesson" + coded("title: ' Übung:\\tgears '"));
  EXPECT_THAT(titles(), ElementsAre("Übung: gears", "Atwood"));
  EXPECT_THAT(titles("GEARS übung"), ElementsAre("Übung: gears"));
  for (const std::string& search : {first, std::string("ZOË"), std::string("%")}) {
    EXPECT_THAT(titles(search), ElementsAre("Atwood")) << search;
  }
  EXPECT_THAT(titles("gears atwood"), IsEmpty());
  EXPECT_THAT(titles("", "other key"), IsEmpty());
}

TEST_F(Past, AnotherTeachersLessonIsOutOfReach) {
  open(atwood);
  for (const std::string& command :
       {"rename_lesson" + coded("title: 'Mine'"), "delete_lesson" + coded(), "export_lesson" + coded()}) {
    EXPECT_THAT(refusal(desk("other key"), command), HasSubstr("no lesson with that code"));
    EXPECT_THAT(refusal(student(), command), HasSubstr("at the desk"));
  }
  EXPECT_THAT(refusal(desk(), "rename_lesson" + coded("title: ' '")), HasSubstr("Type a title"));
  EXPECT_THAT(titles(), ElementsAre("Atwood"));
}

TEST_F(Past, ALiveLessonTakesItsNewTitleAndKeepsIt) {
  open(atwood, true);
  Guest& ada = student();
  EXPECT_EQ(from_other_shard("rename_lesson" + coded("title: 'Monday'")).refusal(), "");
  pass(2s);
  EXPECT_EQ(ada.classroom().title(), "Monday");
  EXPECT_THAT(titles(), ElementsAre("Monday"));
}

TEST_F(Past, DeletingALiveLessonSendsEverybodyAwayAndLeavesNothing) {
  Guest& host = open_full_lesson();
  must(host, "play {}");
  pass(0.5s);
  EXPECT_EQ(from_other_shard("delete_lesson" + coded()).refusal(), "");
  EXPECT_TRUE(host.closed);
  EXPECT_EQ(host.goodbye().cause(), proto::Goodbye::REFUSED);
  EXPECT_THAT(host.goodbye().text(), HasSubstr("deleted"));
  pass(2s);
  EXPECT_THAT(student().goodbye().text(), HasSubstr("No lesson has that code"));
  EXPECT_EQ(services->metrics.lessons, 0);
  EXPECT_EQ(services->metrics.failed_saves, 0);
  expect_nothing_stored();
}

TEST_F(Past, ALessonThatCannotBeRestoredCanStillBeRenamedAndDeleted) {
  open(atwood);
  crash();
  raw().script("UPDATE class_states SET state = x'ff'");
  EXPECT_THAT(teacher().goodbye().text(), HasSubstr("cannot be restored"));
  must(desk(), "rename_lesson" + coded("title: 'Broken'"));
  EXPECT_THAT(titles(), ElementsAre("Broken"));
  must(desk(), "delete_lesson" + coded());
  expect_nothing_stored();
}

TEST_F(Past, AnImportedLessonIsTheSameUnderANewCodeAndHasNoSecrets) {
  Guest& host = open_full_lesson();
  const std::string file = exported();
  const auto recorded = [&](Guest& reader) {
    return std::pair(bytes_of(replay(reader, 0)), bytes_of(replay(reader, 1)));
  };
  const auto original = recorded(host);
  const proto::Timeline line = timeline(host, 1);

  FileReader reader;
  reader.add(file);
  std::string plain;
  while (const auto entry = reader.next()) plain += entry->SerializeAsString();
  EXPECT_THAT(plain, HasSubstr("Zoë"));
  const std::string link = host.classroom().replay_token();
  for (const std::string& secret : {link, host.welcome().seat_token(), code}) {
    EXPECT_EQ(plain.find(secret), std::string::npos);
  }

  const std::string old_code = code;
  code = import(desk("other key"), file, 100).code();
  ASSERT_THAT(code, testing::AllOf(testing::SizeIs(6), testing::Ne(old_code)));
  EXPECT_THAT(titles("cut", "other key"), ElementsAre("Atwood"));
  Guest& other = desk("other key");
  EXPECT_TRUE(recorded(other) == original);
  const proto::Timeline copied = timeline(other, 1);
  EXPECT_EQ(kinds_in(copied), kinds_in(line));
  EXPECT_EQ(copied.last_run_ms(), line.last_run_ms());

  EXPECT_TRUE(join("replay_token: '" + link + "'").closed);
  Guest& heir = join("teacher_key: 'other key'");
  EXPECT_EQ(heir.frame().step(), host.frame().step());
  EXPECT_EQ(heir.roster().seats(1).nickname(), "Zoë");
  must(heir, "carry_on { bench: 1 save: " + std::to_string(copied.marks().rbegin()->save()) + " }");
  EXPECT_EQ(piece_ids(heir.frame()).size(), 5);
}

TEST_F(Past, ADamagedOrNewerFileIsRefusedWhole) {
  open_full_lesson();
  const std::string file = exported();
  must(desk(), "delete_lesson" + coded());
  Guest& at_desk = desk();
  const auto refused = [&](const std::string& bytes) { return import(at_desk, bytes, 1500).refusal(); };

  EXPECT_THAT(refused(""), HasSubstr("not an exported ropelab lesson"));
  EXPECT_THAT(refused(R"({"version": 1, "title": "A scene, and not a lesson"})"),
              HasSubstr("not an exported"));
  EXPECT_THAT(refused("ropelab lesson 9" + file.substr(16)),
              HasSubstr("a newer ropelab wrote it, in format 9"));
  EXPECT_THAT(refused(file + "x"), HasSubstr("damaged"));
  std::mt19937 random(6);
  for (int round = 0; round < 40; ++round) {
    std::string damaged = file;
    const std::size_t at = round == 0 ? file.size() - 1 : 17 + random() % (file.size() - 17);
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << random() % 8);
    EXPECT_THAT(refused(damaged), HasSubstr("damaged")) << at;
    EXPECT_THAT(refused(file.substr(0, at)), HasSubstr("cut short")) << at;
  }
  EXPECT_THAT(titles(), IsEmpty());
  expect_nothing_stored();
}

TEST_F(Past, AFileWithSoundChecksumsButUnsoundContentsIsRefusedWhole) {
  using Entries = std::vector<proto::file::Entry>;
  open_full_lesson();
  FileReader reader;
  reader.add(exported());
  must(desk(), "delete_lesson" + coded());
  Entries sound;
  while (auto entry = reader.next()) sound.push_back(*entry);
  const std::vector<void (*)(Entries&)> faults = {
      [](Entries& all) { all.erase(all.begin()); },
      [](Entries& all) { all.push_back(all[1]); },
      [](Entries& all) { all.insert(all.begin() + 1, all[0]); },
      [](Entries& all) { all.insert(all.begin() + 1, all[1]); },
      [](Entries& all) { all[1].set_bench(9); },
      [](Entries& all) { all[1].mutable_chunk()->set_chunk("\xff"); },
      [](Entries& all) { all[0].mutable_lesson()->mutable_benches()->RemoveLast(); },
      [](Entries& all) { all[0].mutable_lesson()->mutable_benches(0)->set_speed(NAN); },
      [](Entries& all) { all[0].mutable_lesson()->mutable_benches(0)->set_setup("\xff"); },
      [](Entries& all) { all[0].mutable_lesson()->mutable_seats(0)->set_bench(9); },
      [](Entries& all) { all[0].mutable_lesson()->mutable_seats(0)->set_role(99); },
  };
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Entries entries = sound;
    faults[i](entries);
    FileWriter writer;
    for (const auto& entry : entries) writer.add(entry);
    EXPECT_THAT(import(desk(), writer.take(SIZE_MAX)).refusal(), HasSubstr("cannot be imported")) << i;
  }
  expect_nothing_stored();
}

TEST_F(Past, AnImportThatIsNeverFinishedIsNeverSeen) {
  open_full_lesson();
  proto::Command most;
  most.mutable_import_lesson()->set_part(exported());
  must(desk(), "delete_lesson" + coded());
  const std::string next = ask(desk(), most).next();
  EXPECT_GT(rows("chunks"), 0);
  EXPECT_THAT(titles(), IsEmpty());
  const std::string rest = "import_lesson { last: true next: '" + next + "' }";
  EXPECT_THAT(refusal(desk("other key"), rest), HasSubstr("Start it again"));
  for (int i = 0; i < limits::transfers; ++i) ask(desk(), most);
  EXPECT_THAT(refusal(desk(), rest), HasSubstr("Start it again"));
  crash();
  expect_nothing_stored();
}

TEST_F(Past, AnAbandonedImportIsClearedButASlowOneIsNot) {
  open_full_lesson();
  const std::string file = exported();
  must(desk(), "delete_lesson" + coded());
  proto::Command part;
  for (const std::string& bytes : {file.substr(0, file.size() - 1), std::string(), std::string()}) {
    part.mutable_import_lesson()->set_part(bytes);
    part.mutable_import_lesson()->set_next(ask(desk(), part).next());
    pass(1s);
    now += 9min;
    pass(1s);
    EXPECT_GT(desk().desk().used_bytes(), 0);
  }
  now += 1min;
  pass(1s);
  expect_nothing_stored();
  EXPECT_THAT(ask(desk(), part).refusal(), HasSubstr("Start it again"));
}

TEST_F(Past, OpeningThatIsSentAgainOpensNoSecondLesson) {
  const auto opened = [&](const std::string& device, const std::string& scene = "gears") {
    Guest& at_desk = greet("desk", "teacher_key: 'key' device: '" + device + "'");
    return must(at_desk, "open_lesson { ready_scene: '" + scene + "' }").code();
  };
  code = opened("laptop");
  crash();
  EXPECT_EQ(opened("laptop"), code);
  const std::set<std::string> codes = {code, opened("tablet"), opened("laptop", "atwood"), opened(""),
                                       opened("")};
  EXPECT_EQ(codes.size(), 5);
  teacher();
  EXPECT_NE(opened("laptop"), code);
}

TEST_F(Past, TenLessonsRecordWhileALargeExportDownloadsSlowly) {
  // These ids do not compress.
  std::mt19937 random(1);
  std::string scene = gear_train;
  for (int i = 0; i < 200; ++i) {
    scene += " equipment { id: 'n";
    for (int digits = 0; digits < 5; ++digits) scene += std::to_string(random());
    scene += "' at { x: 5 y: 1 } anchor {} }";
  }
  Guest& host = open(scene, true);
  pass(1s);
  shard->disconnect(host.session);
  pass(1s);
  database_thread->submit([](Database& database) {
    Recordings recordings = database.recordings(1, 0);
    const ChunkRecord chunk = recordings.chunk_at(0).value();
    database.transaction([&] {
      for (std::uint64_t ms = 2000; ms <= 1'200'000; ms += 2000)
        recordings.put(ChunkRecord{ms, ms + chunk.end_ms, chunk.bytes});
    });
  });
  const std::string large = code;
  for (int i = 0; i < 10; ++i) open(gear_train, true);
  code = large;

  int parts = 0;
  const std::uint64_t saves = services->metrics.saves;
  const std::string file = exported([&] {
    pass(1s);
    ++parts;
    // This fails while any connection has a transaction open.
    Sqlite other = raw();
    EXPECT_EQ(other.integer("PRAGMA wal_checkpoint(TRUNCATE)"), 0);
  });
  EXPECT_GT(parts, 10);
  EXPECT_GE(services->metrics.saves, saves + parts);
  const auto length = timeline(desk()).length_ms();
  code = import(desk(), file).code();
  EXPECT_EQ(timeline(desk()).length_ms(), length);
  EXPECT_LT(std::filesystem::file_size(Database::file_in(folder.path()) += "-wal"), 8 << 20);

  const auto pages = raw().integer("PRAGMA page_count");
  must(desk(), "delete_lesson" + coded());
  for (int sweep = 0; sweep < 100; ++sweep) settle();
  EXPECT_LT(raw().integer("PRAGMA page_count"), pages * 0.6);
}

}  // namespace
}  // namespace ropelab
