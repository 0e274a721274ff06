// What students' answers come to, and how much of that they may know. It follows from what is stored and the
// date alone, so a gradebook need build no bench.
#pragma once

#include <chrono>
#include <deque>

#include "base/phrase.hpp"
#include "proto/class_state.pb.h"
#include "scene/questions.hpp"
#include "storage/records.hpp"

namespace ropelab {

enum class Reader { student, teacher };

// One student, as far as their paper goes.
struct Candidate {
  std::uint32_t seat;
  BenchId bench;  // Their own, or 0.
  const proto::PaperRecord& record;

  const proto::PaperRecord::Entry& entry(std::uint32_t question) const;
};

// `own` is the right number at the student's bench, if it has its own.
bool is_right(const proto::Question& question, std::optional<double> own, double value);
const proto::ClassState::Tally& tally_of(const proto::ClassState& state, std::uint32_t question);

// The papers of one lesson at one moment. The plan and the state must outlast it.
class Papers {
 public:
  // A question; or a puzzle, which counts as a question with its step's id and title.
  struct Item {
    std::uint32_t place;  // Its step's.
    const proto::Question* question;
    bool puzzle;
    bool counts;  // Towards the total.
  };

  Papers(const proto::Plan& plan, const proto::ClassState& state, std::chrono::sys_seconds date);
  Papers(const Papers&) = delete;

  const std::vector<Item>& items() const { return items_; }
  const Item* find(std::uint32_t id) const;

  // It has an entry for each item. Their solutions are as the plan has them, whatever the bench has drawn.
  proto::Paper paper_of(const Candidate& who, Reader reader) const;

  std::uint32_t step_of(const Candidate& who) const;  // Its place.
  bool is_past_due() const { return is_late(date_); }
  bool shows_all_solutions(const Candidate& who) const;
  bool shows_solution(const Candidate& who, const Item& item) const;
  Phrase why_closed(const Candidate& who, const Item& item) const;  // Empty if the answer can be changed.

 private:
  bool is_late(std::int64_t date) const;
  bool is_late(const Candidate& who, const proto::Paper& paper) const;
  bool tells_at_once(const Item& item) const;
  bool is_settled(const Candidate& who, const Item& item) const;
  bool is_solved(const Candidate& who, const Item& puzzle) const;
  proto::Verdict automatic_verdict(const Candidate& who, const Item& item) const;
  proto::Paper::Entry entry_of(const Candidate& who, const Item& item, Reader reader) const;
  proto::Standing standing_of(const Candidate& who, const proto::Paper& paper, Reader reader) const;

  const proto::ClassState& state_;
  std::int64_t date_;
  std::deque<proto::Question> puzzles_;
  std::vector<Item> items_;
};

Phrase why_paper_is_closed(const proto::PaperRecord& record);  // Empty if it is open.

}  // namespace ropelab
