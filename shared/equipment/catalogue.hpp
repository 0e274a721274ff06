// Each kind of equipment has a message in proto/scene.proto, a file in this folder and a row here.
#pragma once

#include "equipment/equipment.hpp"

namespace ropelab::engine {

using Maker = std::unique_ptr<Equipment>(const Order& order);
// Gives a flexible piece from the tray the ends that it lacks, near its `at`.
using EndLayer = void(proto::Piece& piece);
// Finds a piece's `at` from its state, for a kind whose main body is not there.
using OriginFinder = Vec(const proto::Piece& piece, const proto::PieceState& state);

Maker make_anchor;
Maker make_ball;
Maker make_block;
Maker make_cart;
Maker make_chain;
Maker make_cogwheel;
Maker make_driver;
Maker make_force_meter;
Maker make_label;
Maker make_launcher;
Maker make_lever;
Maker make_photogate;
Maker make_plate;
Maker make_post;
Maker make_puller;
Maker make_pulley;
Maker make_rack;
Maker make_rail;
Maker make_rod;
Maker make_rope;
Maker make_spring;
Maker make_table;
Maker make_track;
Maker make_weight;
EndLayer hang_spring;
EndLayer lay_chain_sagging;
EndLayer lay_rope_level;
OriginFinder middle_of_stroke;
OriginFinder origin_of_corners;

struct CatalogueRow {
  proto::Piece::KindCase kind;
  Maker* make;
  EndLayer* lay_ends = nullptr;
  OriginFinder* find_origin = nullptr;
};

inline constexpr auto catalogue = std::to_array<CatalogueRow>({
    {proto::Piece::kAnchor, make_anchor},
    {proto::Piece::kBall, make_ball},
    {proto::Piece::kBlock, make_block},
    {proto::Piece::kCart, make_cart},
    {proto::Piece::kChain, make_chain, lay_chain_sagging},
    {proto::Piece::kCogwheel, make_cogwheel},
    {proto::Piece::kDriver, make_driver, nullptr, middle_of_stroke},
    {proto::Piece::kForceMeter, make_force_meter},
    {proto::Piece::kLauncher, make_launcher},
    {proto::Piece::kLabel, make_label},
    {proto::Piece::kLever, make_lever},
    {proto::Piece::kPhotogate, make_photogate},
    {proto::Piece::kPlate, make_plate, nullptr, origin_of_corners},
    {proto::Piece::kPost, make_post},
    {proto::Piece::kPuller, make_puller},
    {proto::Piece::kPulley, make_pulley},
    {proto::Piece::kRack, make_rack},
    {proto::Piece::kRail, make_rail},
    {proto::Piece::kRod, make_rod},
    {proto::Piece::kRope, make_rope, lay_rope_level},
    {proto::Piece::kSpring, make_spring, hang_spring},
    {proto::Piece::kTable, make_table},
    {proto::Piece::kTrack, make_track},
    {proto::Piece::kWeight, make_weight},
});

}  // namespace ropelab::engine
