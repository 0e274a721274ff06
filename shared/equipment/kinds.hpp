// Each kind of equipment has a file of its own, and a row in catalogue.cpp.
#pragma once

#include "equipment/equipment.hpp"

namespace ropelab::engine {

std::unique_ptr<Equipment> make_anchor(const Order& order);
std::unique_ptr<Equipment> make_block(const Order& order);
std::unique_ptr<Equipment> make_cart(const Order& order);
std::unique_ptr<Equipment> make_cogwheel(const Order& order);
std::unique_ptr<Equipment> make_force_meter(const Order& order);
std::unique_ptr<Equipment> make_lever(const Order& order);
std::unique_ptr<Equipment> make_post(const Order& order);
std::unique_ptr<Equipment> make_puller(const Order& order);
std::unique_ptr<Equipment> make_pulley(const Order& order);
std::unique_ptr<Equipment> make_rope(const Order& order);
std::unique_ptr<Equipment> make_spring(const Order& order);
std::unique_ptr<Equipment> make_table(const Order& order);
std::unique_ptr<Equipment> make_weight(const Order& order);

double module_of(const proto::Cogwheel& cogwheel);
inline double pitch_radius(const proto::Cogwheel& cogwheel) {
  return cogwheel.teeth() * module_of(cogwheel) / 2;
}

}  // namespace ropelab::engine
