// Every limit on what users may ask for. Past one, the answer is a refusal that names it.
// A field's own range stands beside it, in proto/scene.proto.
#pragma once

#include <cstddef>

namespace ropelab::limits {

inline constexpr std::size_t message_bytes = 1 << 20;  // Also a scene file.
inline constexpr int nesting_levels = 32;

inline constexpr int pieces = 1000;
inline constexpr int connections = 4000;
inline constexpr double least_rope_metres = 0.01;
inline constexpr double rope_metres = 200;
inline constexpr double bench_half_width = 1000;
inline constexpr double bench_height = 2000;  // Seen from above, it is as deep too.
// What a snapshot may hold. A world that has run half way to one of these is no longer `finite`.
inline constexpr double saved_metres = 1e8;
inline constexpr double saved_angle = 1e12;
inline constexpr double saved_speed = 1e9;
inline constexpr double saved_winding = 2e5;  // Radians round one wheel, or metres along one rope.
inline constexpr int saved_bends = 1600;
inline constexpr int turns = 100;
inline constexpr int wraps = 200;  // Wheels on one rope.
inline constexpr int holes = 64;
inline constexpr int points = 64;  // On one piece.
inline constexpr int corners = 32;
inline constexpr int stretches = 64;  // Of one track.
inline constexpr int stroke_points = 4096;
inline constexpr std::size_t id_characters = 64;
inline constexpr std::size_t title_characters = 200;
inline constexpr std::size_t undo_steps = 1000;     // On a bench, for all seats together;
inline constexpr std::size_t undo_pieces = 20'000;  // and the pieces that those steps hold.

inline constexpr int plan_steps = 100;
inline constexpr std::size_t plan_bytes = message_bytes - (1 << 14);  // As a file; a message adds to it.
inline constexpr std::size_t paragraph_characters = 2000;             // A task, notes, a question and so on.
inline constexpr std::size_t sheet_characters = 20'000;
inline constexpr int choices = 10;
inline constexpr int hints = 10;
inline constexpr int questions = 10;  // In one step.
inline constexpr double question_points = 100;
inline constexpr int pictures = 40;
inline constexpr std::size_t picture_bytes = 150'000;       // One,
inline constexpr std::size_t all_pictures_bytes = 600'000;  // and a plan's together.
inline constexpr int picture_pixels = 4096;                 // Either way.
inline constexpr int goals = 100;
inline constexpr int other_questions = 200;  // A lesson's quick ones, and those that were set aside.

inline constexpr int seats = 200;
inline constexpr std::size_t seats_ever = 10'000;       // With those that were removed.
inline constexpr std::size_t remembered_answers = 240;  // Of one seat; no more can wait for the disk.
inline constexpr int untouched_minutes = 30;            // A bench then pauses.
inline constexpr std::size_t benches = 64;
inline constexpr int rules = 200;  // In one scene.
inline constexpr std::size_t own_plans = 100;
inline constexpr std::size_t disk_tasks = 8;  // Commands of one seat or desk that wait for the disk.
inline constexpr std::size_t spotlight_bytes = 2048;
inline constexpr double bench_seconds_per_second = 0.004;  // Of a worker, that each bench is sure of;
inline constexpr double bench_seconds_at_once = 0.02;
inline constexpr double lesson_seconds_per_second = 0.8;  // and that one lesson's benches share beyond that.
inline constexpr double lesson_seconds_at_once = 0.5;
inline constexpr double disk_seconds_per_second = 0.4;  // Beside that, for its work with the disk.
inline constexpr int commands_per_second = 120;
inline constexpr double command_seconds_per_second = 0.25;  // Of a worker, for one seat.
inline constexpr double command_seconds_at_once = 2;
inline constexpr std::size_t queued_bytes = 1 << 20;
inline constexpr std::size_t nickname_characters = 32;
inline constexpr int messages_per_second = 1000;  // Of any kind; more are read later.
inline constexpr int wrong_guesses = 60;          // Codes and keys from one address, before it is slowed.
inline constexpr double least_play_speed = 0.01;
inline constexpr double least_replay_speed = 0.1;
inline constexpr double most_replay_speed = 8;
inline constexpr int table_columns = 24;
inline constexpr int table_rows = 500;
inline constexpr std::size_t table_text_characters = 100;
inline constexpr std::size_t table_bytes = 1 << 18;  // And as much again for its deletions.
inline constexpr int table_deletions = 20;

inline constexpr std::size_t classes = 200;  // Of one teacher.
inline constexpr std::size_t class_students = 60;
inline constexpr std::size_t name_characters =
    64;  // Of a class, of a student on its list, or of a colleague.
inline constexpr std::size_t written_characters = 4000;
inline constexpr std::size_t paper_bytes = 200'000;  // One student's written answers in one lesson.
inline constexpr std::size_t mark_characters = 16;
inline constexpr unsigned tries = 10;

inline constexpr std::size_t shared_links = 200;  // Of one teacher.
inline constexpr std::size_t copies = 100;        // That visitors have open at once,
inline constexpr std::size_t copies_of_link = 60;
inline constexpr std::size_t copies_from_address = 40;

inline constexpr int saves = 200;          // On one bench,
inline constexpr int students_saves = 20;  // and by one student there.
inline constexpr std::size_t save_name_characters = 100;
inline constexpr int transfers = 4;  // One teacher's exports and imports that are under way.
inline constexpr std::size_t lesson_file_bytes = std::size_t{4} << 30;  // Before compression;
inline constexpr std::size_t lesson_entry_bytes = 64 << 20;             // and any one entry of it.

}  // namespace ropelab::limits
