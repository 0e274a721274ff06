// What edits need of a rope, which alone among the kinds has a route round others.
#pragma once

#include <map>

#include "edit/draft.hpp"

namespace ropelab::edit {

// The fields that its state stands for, as rules name them.
inline constexpr const char* length_path = "rope.length";
inline constexpr const char* wraps_path = "rope.around";

Ids authored_wheels(const proto::Piece& piece);
// Leads a rope's copy round the copies of its wheels.
void wrap_copies(proto::Piece& copy, const std::map<std::string, std::string>& copy_of);

// The length of a rope pulled tight.
double route_length(const proto::RopeState& rope);

// Where a rope comes to a bend, and where it goes on from it.
Point arrival(const proto::Bend& bend);
Point departure(const proto::Bend& bend);

// Each rope's length beyond its route.
using Slack = std::map<std::string, double>;

// Frees ropes and springs to follow what they are on, until lay() puts them back with their slack.
Slack lift(Draft& bench, const Ids& flexibles);
void lay(Draft& bench, const Slack& slack);

}  // namespace ropelab::edit
