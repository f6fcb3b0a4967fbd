#include "core/levels/rating/remembering_rater.h"

#include <algorithm>
#include <ranges>

namespace triptych::levels {
namespace {

constexpr std::size_t kMostRemembered = 100'000;

std::size_t hashOf(const TileGrid& window) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(window.values().data()), window.values().size()});
}

} // namespace

std::vector<Scores> RememberingRater::predict(std::span<const TileGrid> windows) const {
    if (known_.size() > kMostRemembered) {
        known_.clear();
    }
    std::vector<TileGrid> unseen;
    std::ranges::copy_if(windows, std::back_inserter(unseen),
                         [this](const TileGrid& window) { return !known_.contains(hashOf(window)); });
    const std::vector<Scores> fresh = rater_->predict(unseen);
    for (const auto& [window, scores] : std::views::zip(unseen, fresh)) {
        known_[hashOf(window)] = scores;
    }
    std::vector<Scores> all(windows.size());
    std::ranges::transform(windows, all.begin(), [this](const TileGrid& window) { return known_[hashOf(window)]; });
    return all;
}

} // namespace triptych::levels
