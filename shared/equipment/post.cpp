// A fixed round bar that rope slides over.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

class Post : public Equipment {
 public:
  explicit Post(const Order& order) {
    const double radius = order.piece.post().radius();
    Body& body = add_body(order);
    body.outline = Outline::disc(radius);
    wheels.push_back({{&body, {}}, radius, order.piece.post().friction()});
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, 0));
  }
};

}  // namespace

std::unique_ptr<Equipment> make_post(const Order& order) { return std::make_unique<Post>(order); }

}  // namespace ropelab::engine
