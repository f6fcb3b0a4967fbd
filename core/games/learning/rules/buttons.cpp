#include "core/games/learning/rules/buttons.h"

#include "core/io/text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace triptych::games {
namespace {

/// What the player did while one column was held.
struct Response {
    float push = 0; ///< the sum of its sideways steps
    int takeOffs = 0;
    int frames = 0;
};

bool takesOffAt(std::span<const Moment> moments, std::size_t i) {
    return i >= 1 && i + 1 < moments.size() && moments[i - 1].levelFor >= 1 && moments[i].y < moments[i - 1].y &&
           moments[i + 1].y < moments[i].y;
}

std::map<std::string, Response> responsesIn(std::span<const Episode> episodes) {
    std::map<std::string, Response> responses;
    for (const Episode& episode : episodes) {
        const ButtonLog& log = episode.clip->log;
        for (int column = 0; column < std::ssize(log.columns); ++column) {
            Response& response = responses[log.columns[column]];
            for (std::size_t i = 1; i < episode.moments.size(); ++i) {
                const Moment& moment = episode.moments[i];
                if (!log.isHeld(moment.frame, column)) {
                    continue;
                }
                ++response.frames;
                response.push += std::clamp(moment.x - episode.moments[i - 1].x, -1.0F, 1.0F);
                if (!log.isHeld(moment.frame - 1, column)) {
                    response.takeOffs += takesOffAt(episode.moments, i) || takesOffAt(episode.moments, i + 1);
                }
            }
        }
    }
    return responses;
}

} // namespace

ButtonColumns identifyButtons(std::span<const Episode> episodes) {
    std::map<std::string, Response> unassigned = responsesIn(episodes);
    ButtonColumns columns;
    const auto assign = [&](Button button, const std::string& column) {
        if (std::string& slot = columns.at(std::to_underlying(button)); slot.empty() && unassigned.contains(column)) {
            slot = column;
            unassigned.erase(slot);
        }
    };
    const auto assignBest = [&](Button button, auto score) {
        const auto best =
            std::ranges::max_element(unassigned, {}, [&](const auto& entry) { return score(entry.second); });
        if (best != unassigned.end() && score(best->second) > 0) {
            assign(button, best->first);
        }
    };
    for (int index = 0; index < kButtonCount; ++index) {
        assign(static_cast<Button>(index), toLower(buttonName(static_cast<Button>(index))));
    }
    assign(Button::Shoot, "fire");
    assignBest(Button::Right, [](const Response& r) { return r.push; });
    assignBest(Button::Left, [](const Response& r) { return -r.push; });
    assignBest(Button::Jump, [](const Response& r) { return r.takeOffs; });
    for (const Button spare : {Button::Action, Button::Run, Button::Shoot, Button::Up, Button::Down}) {
        assignBest(spare, [](const Response& r) { return r.frames; });
    }
    return columns;
}

void assignButtons(Episode& episode, const ButtonColumns& columns) {
    const ButtonLog& log = episode.clip->log;
    if (log.columns.empty()) {
        return;
    }
    std::erase_if(episode.moments, [&](const Moment& moment) { return moment.frame >= std::ssize(log.rows); });
    for (int index = 0; index < kButtonCount; ++index) {
        const auto button = static_cast<Button>(index);
        const std::string name = columns.at(index).empty() ? toLower(buttonName(button)) : columns.at(index);
        const auto column = std::ranges::find(log.columns, name);
        for (Moment& moment : episode.moments) {
            if (column != log.columns.end() &&
                log.isHeld(moment.frame, static_cast<int>(column - log.columns.begin()))) {
                moment.buttons |= bit(button);
            }
        }
    }
}

} // namespace triptych::games
