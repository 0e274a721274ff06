#include "base/limits.hpp"
#include "equipment/kinds.hpp"

namespace ropelab::engine {
namespace {

using proto::Piece;

struct Entry {
  Piece::KindCase kind;
  std::unique_ptr<Equipment> (*make)(const Order&);
};

constexpr std::array catalogue{
    Entry{Piece::kAnchor, make_anchor},
    Entry{Piece::kBlock, make_block},
    Entry{Piece::kCart, make_cart},
    Entry{Piece::kCogwheel, make_cogwheel},
    Entry{Piece::kForceMeter, make_force_meter},
    Entry{Piece::kLever, make_lever},
    Entry{Piece::kPost, make_post},
    Entry{Piece::kPuller, make_puller},
    Entry{Piece::kPulley, make_pulley},
    Entry{Piece::kRope, make_rope},
    Entry{Piece::kSpring, make_spring},
    Entry{Piece::kTable, make_table},
    Entry{Piece::kWeight, make_weight},
};

}  // namespace

std::unique_ptr<Equipment> make_equipment(const Order& order) {
  const Piece& piece = order.piece;
  const Check& check = order.check;
  const auto* entry = std::ranges::find(catalogue, piece.kind_case(), &Entry::kind);
  if (entry == catalogue.end()) check.refuse("it has no kind, such as weight, pulley or rope");
  check.position("at", piece.at());
  check.range("angle_deg", piece.angle_deg(), -1e12, 1e12);
  check.vector("velocity", piece.velocity(), limits::speed, "m/s");
  check.range("omega", piece.omega(), -limits::spin, limits::spin, "rad/s");
  return entry->make(order);
}

}  // namespace ropelab::engine
