// More slack rope than a bench may hold: ropes of 50 particles, tied at one end and dropped from level.
#pragma once

#include "mechanics/mechanics.hpp"
#include "rope/laying.hpp"
#include "rope/rope.hpp"

namespace ropelab::engine {

struct SwingingRopes {
  static constexpr int particles = 50;
  static constexpr double length = 1.22;

  // Ten ropes fall on each post.
  SwingingRopes(int count, bool with_posts) {
    scenery.gravity = 9.81;
    scenery.passes = 10;
    scenery.expect_trains(1);
    mechanics.add(scenery);
    for (int post = 0; with_posts && post < count / 10; ++post) {
      Body& body = bodies.emplace_back();
      body.piece = post;
      body.place({3.0 * post + 0.5, 2.7});
      scenery.add({.centre = {&body, {}}, .radius = 0.05, .block = post});
    }
    for (int i = 0; i < count; ++i) {
      const auto [post, place] = std::div(i, 10);
      Body& anchor = bodies.emplace_back();
      anchor.place({3.0 * post + 0.02 * place, 3});
      Node tied = Node::point(anchor.position());
      tied.tie = {&anchor, {}};
      const Node loose = Node::point(anchor.position() + Vec{length, 0});
      ropes.push_back(&owned.emplace_back(scenery, lay_route(scenery, {tied, loose}, false)));
      mechanics.add(*ropes.back());
    }
  }

  std::deque<Body> bodies;
  Scenery scenery;
  std::deque<Rope> owned;
  std::vector<Rope*> ropes;
  Mechanics mechanics{SurfaceRule()};
};

}  // namespace ropelab::engine
