#include "models/api/access.h"

#include <fmt/format.h>

namespace triptych {

Monitor::Monitor(std::function<void(double)> onProgress)
    : data_(std::make_shared<const Data>(std::stop_source(), std::move(onProgress))) {}

void Monitor::stop() const {
    std::stop_source(data_->source).request_stop();
}

namespace detail {
namespace {

constexpr auto kButtons = std::to_array<std::pair<bool Buttons::*, play::Button>>({
    {&Buttons::left, play::Button::Left},
    {&Buttons::right, play::Button::Right},
    {&Buttons::up, play::Button::Up},
    {&Buttons::down, play::Button::Down},
    {&Buttons::jump, play::Button::Jump},
    {&Buttons::run, play::Button::Run},
    {&Buttons::shoot, play::Button::Shoot},
    {&Buttons::action, play::Button::Action},
});

} // namespace

Job Access::jobOf(const Monitor& monitor) {
    return Job(monitor.data_->source.get_token(), [data = monitor.data_](double fraction, std::string_view) {
        if (data->onProgress) {
            data->onProgress(fraction);
        }
    });
}

void requireWithin(std::string_view name, double value, double least, double most) {
    if (std::isnan(value) || value < least || value > most) {
        throw Error(fmt::format("{} is {}, and should be from {} to {}", name, value, least, most));
    }
}

play::Cell requireInside(const levels::TileGrid& tiles, int x, int y) {
    if (!tiles.contains({x, y})) {
        throw Error(fmt::format("x {}, y {} is outside the level, which is {} x {} tiles", x, y, tiles.width(),
                                tiles.height()));
    }
    return {x, y};
}

Buttons buttonsOf(play::Buttons bits) {
    Buttons buttons;
    for (const auto& [isHeld, button] : kButtons) {
        buttons.*isHeld = holds(bits, button);
    }
    return buttons;
}

play::Buttons bitsOf(const Buttons& buttons) {
    play::Buttons bits = 0;
    for (const auto& [isHeld, button] : kButtons) {
        bits |= bit(button, buttons.*isHeld);
    }
    return bits;
}

Point inTiles(play::Position position) {
    return {position.x / play::kTileSize, position.y / play::kTileSize};
}

} // namespace detail
} // namespace triptych
