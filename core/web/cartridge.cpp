#include "core/web/cartridge.h"

#include "core/games/runtime/world.h"
#include "core/levels/physics/course.h"
#include "core/web/packing.h"

namespace triptych::web {
namespace {

void strip(TunedLevel& tuned) {
    levels::Definition game = *tuned.level.game;
    game.source.clear();
    tuned.level.game = std::make_shared<const levels::Definition>(std::move(game));
    tuned.level.doubts.clear();
}

void strip(RuledLevel& ruled) {
    ruled.game.report.clear();
    ruled.game.order.clear();
    for (games::Node& node : ruled.game.nodes) {
        node.poses.clear();
        node.shapes.clear();
        node.offsets.clear();
        node.counts.clear();
    }
}

std::unique_ptr<play::Arena> arenaOf(const TunedLevel& tuned) {
    return std::make_unique<levels::Course>(tuned.level, tuned.ends);
}

std::unique_ptr<play::Arena> arenaOf(const RuledLevel& ruled) {
    return std::make_unique<games::Stage>(ruled.game, ruled.level, ruled.ends);
}

} // namespace

std::string packCartridge(Cartridge cartridge) {
    std::visit([](auto& level) { strip(level); }, cartridge);
    return pack(cartridge);
}

std::unique_ptr<play::Arena> loadCartridge(std::string_view bytes) {
    const std::optional<Cartridge> cartridge = unpack<Cartridge>(bytes);
    return cartridge ? std::visit([](const auto& level) { return arenaOf(level); }, *cartridge) : nullptr;
}

} // namespace triptych::web
