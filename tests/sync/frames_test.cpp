#include "sync/frames.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "tests/storage/temporary_folder.hpp"
#include "tests/sync/made_up_frames.hpp"
#include "tests/sync/precision.hpp"

namespace ropelab {
namespace {

proto::Frame unpack(const Packet& packet) {
  proto::ServerMessage message;
  EXPECT_TRUE(message.ParseFromString(*packet));
  return message.frame();
}

proto::Frame without_ledger(proto::Frame frame) {
  frame.mutable_snapshot()->clear_thermal();
  frame.mutable_snapshot()->clear_work();
  frame.mutable_readings()->mutable_energy()->clear_thermal();
  frame.mutable_readings()->mutable_energy()->clear_work();
  return frame;
}

proto::Frame as_in_format_one(const proto::Frame& whole) {
  proto::Frame frame = without_ledger(whole);
  frame.clear_instants();
  for (proto::PieceState& state : *frame.mutable_snapshot()->mutable_pieces()) state.clear_timing();
  for (proto::PieceReadings& piece : *frame.mutable_readings()->mutable_pieces()) piece.clear_hefts();
  return frame;
}

class Frames : public testing::Test {
 protected:
  // Returns the frame as it went over the wire.
  proto::Frame send(const proto::Frame& frame, bool fleeting = true) {
    encoder.push(frame, fleeting);
    proto::Frame sent = unpack(encoder.update());
    decoder.take(sent);
    return sent;
  }

  void expect_exact(const proto::Frame& frame, bool fleeting = true) {
    send(frame, fleeting);
    EXPECT_EQ(decoder.frame().DebugString(), frame.DebugString());
  }

  MadeUpFrames frames;
  FrameEncoder encoder;
  FrameDecoder decoder;
};

TEST_F(Frames, DeltasCarryEveryFieldAndNeverDrift) {
  const std::size_t whole = send(frames.at(0)).ByteSizeLong();
  for (int i = 1; i < 300; ++i) {
    const proto::Frame sent = send(frames.at(i));
    ASSERT_TRUE(sent.has_delta());
    ASSERT_EQ(imprecision(decoder.frame(), frames.at(i)), "") << i;
    if (i == 6) {
      EXPECT_LT(sent.ByteSizeLong(), whole / 5);
    }
  }
}

TEST_F(Frames, DeltasHoldTheLargestWorldAndTheSmallestPart) {
  for (int i = 0; i < 60; ++i) {
    proto::Frame frame = frames.at(i);
    proto::BodyState& body = *frame.mutable_snapshot()->mutable_pieces(0)->mutable_bodies(0);
    body.set_x(-1000.123 - 33.3333 * i);
    body.set_y(5e7 + 0.777 * i * i);
    body.set_vx(-1000.0001);
    proto::Timing& timing = *frame.mutable_snapshot()->mutable_pieces(1)->mutable_timing();
    timing.set_broken_at(86'400.1234567);
    timing.set_blocked_for(1.234567e-5);
    proto::Readings& readings = *frame.mutable_readings();
    readings.mutable_pieces(0)->mutable_hefts(0)->set_mass(1e5);
    readings.mutable_pieces(1)->mutable_hefts(0)->set_inertia(1e-8);
    readings.mutable_pieces(0)->mutable_forces(0)->set_kind(proto::Force::DRAG);
    readings.mutable_pieces(0)->mutable_forces(0)->mutable_force()->set_x(2.4e10);
    readings.mutable_energy()->set_kinetic(5e10);
    ASSERT_EQ(send(frame).has_delta(), i > 0);
    ASSERT_EQ(imprecision(decoder.frame(), frame), "") << i;
  }
}

TEST_F(Frames, HeftsAndTimingsThatStayTheSameTakeNoRoom) {
  const auto bytes_with = [&](int hefts) {
    proto::Frame frame = hefts > 0 ? frames.at(0) : as_in_format_one(frames.at(0));
    for (int i = 0; i < hefts; ++i)
      frame.mutable_readings()->mutable_pieces(0)->add_hefts()->set_mass(i + 0.3);
    encoder.start_afresh();
    for (int i = 0; i < 5; ++i) send(frame);
    return send(frame).delta().size();
  };
  EXPECT_LE(bytes_with(200), bytes_with(0) + 1);
}

TEST_F(Frames, ANewcomerFollowsFromAnyFrame) {
  std::vector<FrameDecoder> newcomers;
  for (int i = 0; i < 40; ++i) {
    const proto::Frame sent = send(frames.at(i));
    for (FrameDecoder& each : newcomers)
      ASSERT_EQ(each.take(sent).DebugString(), decoder.frame().DebugString());
    if (i % 9 == 3) newcomers.emplace_back().take(unpack(encoder.whole()));
  }
}

TEST_F(Frames, AClientThatReadsNoDeltasGetsSnapshots) {
  send(frames.at(0));
  send(frames.at(1));
  EXPECT_EQ(unpack(encoder.exact_update()).DebugString(), frames.at(1).DebugString());
}

TEST_F(Frames, AFrameWithoutMotionKeepsTheStateAndMovesTheClock) {
  send(frames.at(0));
  proto::Frame idle;
  idle.set_step(240);
  EXPECT_EQ(send(idle).DebugString(), idle.DebugString());
  EXPECT_FALSE(decoder.moved());
  EXPECT_EQ(decoder.frame().snapshot().step(), 240);
  EXPECT_EQ(decoder.frame().readings().DebugString(), frames.at(0).readings().DebugString());
  EXPECT_EQ(unpack(encoder.whole()).DebugString(), decoder.frame().DebugString());
  EXPECT_THROW(FrameDecoder().take(idle), Refusal);
}

TEST_F(Frames, WhatADeltaCannotOrShouldNotHoldIsSentExactly) {
  send(frames.at(0));
  send(frames.at(1));
  expect_exact(frames.at(2), false);
  expect_exact(MadeUpFrames(1e12).at(3));
  proto::Frame edited = frames.at(4);
  edited.mutable_snapshot()->mutable_scene()->set_gravity(1);
  expect_exact(edited);
  expect_exact(frames.at(5));
  EXPECT_TRUE(send(frames.at(6)).has_delta());
  EXPECT_EQ(imprecision(decoder.frame(), frames.at(6)), "");
}

TEST_F(Frames, ADamagedDeltaIsRefusedOrReadButDoesNoHarm) {
  send(frames.at(0));
  const FrameDecoder before = decoder;
  const proto::Frame sound = send(frames.at(1));
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 500; ++i) {
    proto::Frame damaged = sound;
    damaged.mutable_delta()->at(random() % sound.delta().size()) ^= static_cast<char>(1 + random() % 255);
    FrameDecoder reader = before;
    try {
      reader.take(damaged);
    } catch (const Refusal&) {
      ++refused;
      ASSERT_EQ(reader.frame().DebugString(), before.frame().DebugString());
    }
  }
  EXPECT_GT(refused, 0);
}

TEST_F(Frames, ALedgerThatIsLeftOutDoesNotReadAsZero) {
  for (int i = 0; i < 9; ++i) {
    const bool known = i / 3 != 1;
    const proto::Frame frame = known ? frames.at(i) : without_ledger(frames.at(i));
    EXPECT_EQ(send(frame).has_delta(), i > 0);
    EXPECT_EQ(decoder.frame().readings().energy().has_work(), known);
    EXPECT_EQ(imprecision(decoder.frame(), frame), "");
  }
}

// Such a reader takes no note of the bytes that mark later formats.
TEST_F(Frames, AReaderOfFormatOneGetsAllThatItKnows) {
  FrameDecoder old_reader;
  old_reader.take(send(frames.at(0)));
  for (int i = 1; i < 300; ++i) {
    if (i % 50 == 0) encoder.start_afresh();
    proto::Frame sent = send(frames.at(i));
    ASSERT_EQ(sent.delta().ends_with('\0'), i == 1 || i % 50 == 0);
    while (sent.delta().ends_with('\0')) sent.mutable_delta()->pop_back();
    ASSERT_EQ(old_reader.take(sent).DebugString(), as_in_format_one(decoder.frame()).DebugString());
  }
}

// After raising the format's number, run this once with ROPELAB_WRITE_FIXTURES=1 to add its file.
TEST_F(Frames, TodaysFormatHasItsFile) {
  const std::string file = ROPELAB_TESTS_DIR "/sync/delta_format_" + std::to_string(delta_format) + ".bin";
  if (std::getenv("ROPELAB_WRITE_FIXTURES") != nullptr && !std::filesystem::exists(file)) {
    proto::Chunk pairs;
    for (int i = 0; i < 16; ++i) {
      *pairs.add_frames() = send(frames.at(i));
      *pairs.add_frames() = decoder.frame();
    }
    std::ofstream(file, std::ios::binary) << pairs.SerializeAsString();
  }
  EXPECT_TRUE(std::filesystem::exists(file));
}

// Recordings hold deltas, so a format must never change. Each file is a Chunk in which a frame as sent is
// followed by what it decodes to; the page's tests read them too. One decoder reads them all, since a
// recording goes on across an upgrade.
TEST_F(Frames, EveryFormatStillReads) {
  for (const std::uint32_t format : {1U, 2U, delta_format, 1U}) {
    proto::Chunk pairs;
    ASSERT_TRUE(pairs.ParseFromString(
        contents_of(ROPELAB_TESTS_DIR "/sync/delta_format_" + std::to_string(format) + ".bin")));
    ASSERT_EQ(pairs.frames_size(), 32);
    for (int i = 0; i < pairs.frames_size(); i += 2) {
      EXPECT_EQ(imprecision(decoder.take(pairs.frames(i)), pairs.frames(i + 1)), "");
      EXPECT_EQ(decoder.frame().readings().energy().has_thermal(), format > 1);
    }
  }
}

}  // namespace
}  // namespace ropelab
