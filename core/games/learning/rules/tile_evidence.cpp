#include "core/games/learning/rules/tile_evidence.h"

#include "core/common/mapped.h"

#include <algorithm>

namespace triptych::games {
namespace {

constexpr Contact kSupports = kBlocks | kCarries | kCarriesAtTop;

/// Climbing is a slow, even, straight rise or descent under Up or Down.
bool isClimbing(std::span<const Moment> moments, int index, float tileSize) {
    constexpr int kSpan = 5;
    if (index < 2 * kSpan) {
        return false;
    }
    const Moment& now = moments[index];
    const Moment& middle = moments[index - kSpan];
    const Moment& first = moments[index - 2 * kSpan];
    const float rise = middle.y - now.y;
    const Button button = rise > 0 ? Button::Up : Button::Down;
    return holds(now.buttons & middle.buttons & first.buttons, button) && std::abs(now.x - first.x) <= 1 &&
           std::abs(rise) >= tileSize / 12 && std::abs(rise - (first.y - middle.y)) <= 1;
}

/// How the instances of one unknown kind lie beside known ones.
struct Neighbourhood {
    int instances = 0;
    int besideFloor = 0;
    int besideBlock = 0;
    int underBlock = 0;
    int exposed = 0;
    int inShaft = 0; ///< in line with something climbable, with only unknown tiles between
};

std::vector<Neighbourhood> survey(const std::vector<std::optional<Contact>>& known,
                                  std::span<const Terrain* const> maps) {
    std::vector<Neighbourhood> found(known.size());
    for (const Terrain* map : maps) {
        const auto has = [&](int column, int row, Contact wanted) {
            const int kind = map->kindAt(column, row);
            return kind != Terrain::kEmpty && kind + 1 < std::ssize(known) && (known[kind].value_or(0) & wanted) != 0;
        };
        const auto leadsToLadder = [&](int column, int row, int step) {
            while (map->kindAt(column, row) != Terrain::kEmpty && !known[map->kindAt(column, row)]) {
                row += step;
            }
            return has(column, row, kClimbable);
        };
        for (int row = 0; row < map->rows(); ++row) {
            for (int column = 0; column < map->columns(); ++column) {
                const int kind = map->kindAt(column, row);
                if (kind == Terrain::kEmpty || known[kind]) {
                    continue;
                }
                Neighbourhood& around = found[kind];
                if (map->kindAt(column, row - 1) == kind && map->kindAt(column - 1, row) == kind) {
                    continue; // the inside of a mass says nothing
                }
                ++around.instances;
                around.besideFloor += has(column - 1, row, kSupports) || has(column + 1, row, kSupports);
                around.besideBlock += has(column - 1, row, kBlocks) || has(column + 1, row, kBlocks);
                around.underBlock += has(column, row - 1, kBlocks);
                around.inShaft += leadsToLadder(column, row, -1) || leadsToLadder(column, row, 1);
                around.exposed += map->kindAt(column, row - 1) == Terrain::kEmpty;
            }
        }
    }
    return found;
}

float fillOf(const Picture& picture) {
    return static_cast<float>(std::ranges::count_if(picture.pixels, isOpaque)) /
           static_cast<float>(picture.pixels.size());
}

/// Indoors, wallpaper lies under ceilings and beside walls just as more wall would. Its colours give it away.
bool looksLikeWallpaper(int kind, const std::vector<std::optional<Contact>>& known, const Footage& footage) {
    const Palette colours = paletteOf(footage.pictureOf(kind));
    float likeWallpaper = -1;
    float likeWall = 0;
    for (int other = 0; other < footage.entityCount(); ++other) {
        if (!known[other] || footage.entities[other].kind != Entity::Kind::Tile) {
            continue;
        }
        const float alike = likeness(colours, paletteOf(footage.pictureOf(other)));
        if ((*known[other] & kSupports) != 0) {
            likeWall = std::max(likeWall, alike);
        } else if (fillOf(footage.pictureOf(other)) > 0.95F) {
            likeWallpaper = std::max(likeWallpaper, alike);
        }
    }
    return likeWallpaper > std::max(0.3F, likeWall);
}

/// A picture that is filled under a diagonal, and only there.
std::optional<Contact> slopeIn(const Picture& picture) {
    int risingRight = 0;
    int risingLeft = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            risingRight += isOpaque(picture.at(x, y)) == (x + y >= picture.height - 1);
            risingLeft += isOpaque(picture.at(x, y)) == (y >= x);
        }
    }
    if (100 * std::max(risingRight, risingLeft) < 88 * std::ssize(picture.pixels)) {
        return std::nullopt;
    }
    return risingRight > risingLeft ? kRisesRight : kRisesLeft;
}

std::optional<Contact> guessFrom(const Neighbourhood& around, const Picture& picture) {
    if (around.instances == 0) {
        return std::nullopt;
    }
    if (4 * around.inShaft > 3 * around.instances) {
        return 2 * around.besideFloor > around.instances ? kClimbable | kCarries : kClimbable;
    }
    if (fillOf(picture) < 0.5F) {
        return std::nullopt;
    }
    if (2 * around.besideFloor > around.instances) {
        return 2 * around.besideBlock > around.besideFloor ? kBlocks : kCarries;
    }
    if (3 * around.underBlock > around.instances) {
        return kBlocks;
    }
    // Artists give a flat top under open sky to what can be stood on.
    if (4 * around.exposed > 3 * around.instances && fillOf(cropped(picture, {0, 0, picture.width, 2})) > 0.75F) {
        return kCarries;
    }
    return std::nullopt;
}

} // namespace

TileEvidence::TileEvidence(int kindCount, float playerHalfWidth)
    : tallies_(kindCount + 1), halfWidth_(playerHalfWidth) {}

void TileEvidence::observe(Terrain& terrain, std::span<const Moment> moments, int index) {
    const Moment& now = moments[index];
    if (!now.seen || index < 4 || !moments[index - 1].seen) {
        return;
    }
    const float size = terrain.tileSize();
    const auto count = [&](float x, float y, int Tally::* what) {
        if (const int kind = terrain.kindAt(terrain.cellAt(x), terrain.cellAt(y)); kind != Terrain::kEmpty) {
            ++(tallies_[kind].*what);
        }
    };
    for (const float dx : {-size, 0.0F, size}) {
        for (const float dy : {-2 * size, -size, 0.0F, size}) {
            count(now.x + dx, now.y + dy - size / 2, &Tally::near);
        }
    }
    for (const Body& other : now.others) {
        const bool isOnAnEdge = std::abs(terrain.edgeOf(terrain.cellAt(other.y + size / 2)) - other.y) <= size / 10;
        const bool isInTheOpen =
            terrain.kindAt(terrain.cellAt(other.x), terrain.cellAt(other.y - size / 2)) == Terrain::kEmpty;
        if (other.vx != 0 && other.vy == 0 && isOnAnEdge && isInTheOpen) {
            count(other.x, other.y + size / 2, &Tally::walkedOnByOthers);
        }
    }
    if (isClimbing(moments, index, size)) {
        count(now.x, now.y - size / 2, &Tally::climbed);
        const int row = terrain.cellAt(now.y - size / 2);
        if (const int kind = terrain.kindAt(terrain.cellAt(now.x), row); kind != Terrain::kEmpty) {
            tallies_[kind].isStacked |= kind == terrain.kindAt(terrain.cellAt(now.x), row + 1);
        }
        return;
    }
    count(now.x, now.y - size / 2, &Tally::inside);
    if (terrain.cellAt(now.y - size / 4) > terrain.cellAt(moments[index - 1].y - size / 4)) {
        count(now.x, now.y - size / 4, &Tally::fellThrough);
    }
    const Buttons steady = now.buttons & moments[index - 2].buttons & moments[index - 4].buttons;
    if (now.x == moments[index - 4].x && holds(steady, Button::Left) != holds(steady, Button::Right)) {
        count(now.x + (holds(steady, Button::Left) ? -1.0F : 1.0F) * (halfWidth_ + size / 4), now.y - size / 2,
              &Tally::pushedAgainst);
    }
    observeSlope(terrain, moments, index);
    const auto bearsIt = [&](const Body& other) {
        return std::abs(other.x - now.x) < other.halfWidth + halfWidth_ &&
               std::abs(other.y - other.height - now.y) <= size / 8;
    };
    if (now.levelFor >= 3 && std::ranges::none_of(now.others, bearsIt)) {
        observeFloor(terrain, now);
    }
}

/// A jump may cross a tile at 45 degrees too, but does not keep to that for long, nor come straight from level ground
/// along the tile's diagonal.
void TileEvidence::observeSlope(const Terrain& terrain, std::span<const Moment> moments, int index) {
    const float size = terrain.tileSize();
    const Moment& now = moments[index];
    const int column = terrain.cellAt(now.x);
    const int row = terrain.cellAt(now.y - 1);
    const int kind = terrain.kindAt(column, row);
    if (kind == Terrain::kEmpty || now.x == moments[index - 2].x) {
        return;
    }
    Tally& tally = tallies_[kind];
    ++tally.crossed;
    const bool risesRight = (now.y - moments[index - 2].y) * (now.x - moments[index - 2].x) < 0;
    const auto isInLine = [&](const Moment& then) {
        return std::abs(now.y - then.y + (risesRight ? now.x - then.x : then.x - now.x)) <= 1.5F;
    };
    int first = index;
    while (first > 0 && index - first < 64 && isInLine(moments[first - 1])) {
        --first;
    }
    const float across = now.x - terrain.edgeOf(column);
    const bool isOnDiagonal =
        std::abs((risesRight ? size - across : across) - (now.y - terrain.edgeOf(row))) <= size / 3;
    const bool cameFromLevel = moments[first].levelFor > 0 || moments[std::max(0, first - 1)].levelFor > 0;
    const float run = std::abs(now.x - moments[first].x);
    if (isOnDiagonal && index - first >= 3 && run >= (cameFromLevel ? 0.7F : 1.5F) * size) {
        ++(risesRight ? tally.roseRight : tally.roseLeft);
    }
}

void TileEvidence::observeFloor(Terrain& terrain, const Moment& now) {
    const float size = terrain.tileSize();
    const int row = terrain.cellAt(now.y + size / 2);
    if (std::abs(terrain.edgeOf(row) - now.y) > size / 10) {
        return;
    }
    const int middle = terrain.cellAt(now.x);
    const int left = terrain.kindAt(terrain.cellAt(now.x - halfWidth_), row);
    const int right = terrain.kindAt(terrain.cellAt(now.x + halfWidth_), row);
    const auto isFloor = [this](int kind) {
        return kind != Terrain::kEmpty && (verdict(kind).value_or(0) & kSupports) != 0;
    };
    const int under = terrain.kindAt(middle, row);
    if (under != Terrain::kEmpty && (isFloor(under) || (!isFloor(left) && !isFloor(right)))) {
        ++tallies_[under].stoodOn;
    } else if (under == Terrain::kEmpty && (left != Terrain::kEmpty || right != Terrain::kEmpty)) {
        ++tallies_[left != Terrain::kEmpty ? left : right].stoodOn;
    } else if (under == Terrain::kEmpty && now.levelFor >= 8 && terrain.edgeOf(row) < terrain.limits().bottom - 1) {
        terrain.place(middle, row, unseenFloor());
    }
}

std::optional<Contact> TileEvidence::verdict(int kind) const {
    if (kind == unseenFloor()) {
        return kCarries;
    }
    const Tally& tally = tallies_[kind];
    if (const int along = std::max(tally.roseRight, tally.roseLeft); along >= 4 && 6 * along > tally.crossed) {
        return along == tally.roseRight ? kRisesRight : kRisesLeft;
    }
    // One fall may have been past its very edge.
    const bool supports = tally.stoodOn > (tally.fellThrough > 1 ? 8 : 1) * tally.fellThrough;
    if (tally.climbed >= 4 && tally.isStacked) { // its lower rungs let the player fall
        return kClimbable | (supports || tally.stoodOn > 2 * tally.fellThrough + 8 ? kCarriesAtTop : kPassable);
    }
    if (tally.climbed >= 4) {
        return kClimbable | (supports ? kCarries : kPassable);
    }
    if (supports) {
        // A floor that is much stood on will now and then seem to be entered, where the map is a little off.
        return tally.inside > 2 + tally.stoodOn / 40 ? kCarries : kBlocks;
    }
    if (tally.inside > 2) {
        return kPassable;
    }
    return tally.pushedAgainst >= 2 ? std::optional(kBlocks) : std::nullopt;
}

std::optional<Contact> TileEvidence::hunch(int kind) const {
    const std::optional<Contact> seen = verdict(kind);
    return seen || tallies_[kind].walkedOnByOthers < 8 ? seen : kCarries;
}

std::vector<Contact> guessContacts(const std::vector<std::optional<Contact>>& known,
                                   std::span<const Terrain* const> maps, const Footage& footage) {
    std::vector<std::optional<Contact>> contacts = known;
    const bool hasSlopes =
        std::ranges::any_of(known, [](auto contact) { return (contact.value_or(0) & kSloped) != 0; });
    for (int round = 0; round < 2; ++round) { // the second round reaches the corners
        const std::vector<Neighbourhood> around = survey(contacts, maps);
        for (int kind = 0; kind < footage.entityCount(); ++kind) {
            if (!contacts[kind] && footage.entities[kind].kind == Entity::Kind::Tile) {
                const std::optional<Contact> slope = hasSlopes ? slopeIn(footage.pictureOf(kind)) : std::nullopt;
                const std::optional<Contact> guess = slope ? slope : guessFrom(around[kind], footage.pictureOf(kind));
                const bool isWallpaper =
                    guess && (*guess & kClimbable) == 0 && looksLikeWallpaper(kind, known, footage);
                contacts[kind] = isWallpaper ? kPassable : guess;
            }
        }
    }
    return mapped(contacts, [](const auto& contact) { return contact.value_or(kPassable); });
}

} // namespace triptych::games
