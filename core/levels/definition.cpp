#include "core/levels/definition.h"

namespace triptych::levels {
namespace {

template <typename Matches>
std::optional<Tile> findKind(const std::vector<Kind>& kinds, const Matches& matches) {
    const auto found = std::ranges::find_if(kinds, matches);
    return found == kinds.end() ? std::nullopt : std::optional(static_cast<Tile>(found - kinds.begin()));
}

char folded(char letter) {
    if (letter == ' ' || letter == '_') {
        return '-';
    }
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool isNamed(const Kind& kind, std::string_view key) {
    return std::ranges::equal(kind.key, key, {}, folded, folded);
}

} // namespace

play::Surface Kind::surface() const {
    using enum play::Surface;
    if (has(Trait::Solid)) {
        return has(Sloped) ? Slope : (has(Locked) ? Door : (has(Trait::Breakable) ? Breakable : Solid));
    }
    constexpr auto kOthers = std::to_array<std::pair<Traits, play::Surface>>({{Moving | Shuttling, Open},
                                                                              {Liquid, Water},
                                                                              {Climbable, Ladder},
                                                                              {Trait::OneWay, OneWay},
                                                                              {Trait::Harmful, Harmful},
                                                                              {Trait::Hidden, Hidden}});
    for (const auto [trait, surface] : kOthers) {
        if (has(trait)) {
            return surface;
        }
    }
    return Open;
}

std::optional<Tile> Definition::kindNamed(std::string_view key) const {
    return findKind(kinds, [&](const Kind& kind) { return isNamed(kind, key); });
}

std::optional<Tile> Definition::ownKindNamed(std::string_view key) const {
    for (std::size_t index = kRoleCount; index < kinds.size(); ++index) {
        if (!kinds[index].has(Unplaced) && isNamed(kinds[index], key)) {
            return static_cast<Tile>(index);
        }
    }
    return std::nullopt;
}

std::optional<Tile> Definition::kindWithSymbol(char32_t symbol) const {
    constexpr std::u32string_view kCorpus = U"?QE<>[]";
    constexpr std::string_view kUsual = "@!gtttt";
    const std::size_t alias = kCorpus.find(symbol);
    const char32_t usual = alias == std::u32string_view::npos ? symbol : kUsual[alias];
    return findKind(kinds, [&](const Kind& kind) { return usual != 0 && static_cast<char32_t>(kind.symbol) == usual; });
}

std::vector<Tile> Definition::ownKinds() const {
    std::vector<Tile> own;
    for (std::size_t index = kRoleCount; index < kinds.size(); ++index) {
        if (!kinds[index].has(Unplaced)) {
            own.push_back(static_cast<Tile>(index));
        }
    }
    return own;
}

} // namespace triptych::levels
