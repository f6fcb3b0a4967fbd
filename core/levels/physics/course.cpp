#include "core/levels/physics/course.h"

#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

using play::Surface;

constexpr Movement::Moves kPlainMoves = Movement::Run | Movement::Jump | Movement::Climb;
constexpr Traits kMechanics = Shuttling | Crumbling | Springy | Unlocking | Locked | Liquid;

Mask topEdgeOf(Mask mask) {
    for (std::uint16_t& column : mask.columns) {
        column &= ~(column << 1U);
    }
    return mask;
}

Track trackOf(const Mover& mover) {
    Track track{.mover = mover};
    const int ticksEachWay = std::max(1, static_cast<int>(std::lround(mover.seconds * play::kBeatsPerSecond)));
    for (int tick = 0; tick < ticksEachWay * (mover.loops ? 1 : 2); ++tick) {
        track.places.push_back(mover.at(1.0 * tick * mover.seconds / ticksEachWay));
    }
    const auto [left, right] = std::ranges::minmax(mover.track, {}, &Position::x);
    const auto [top, bottom] = std::ranges::minmax(mover.track, {}, &Position::y);
    track.bounds = Area::spanning(cellAt(left.x - (mover.width / 2), top.y),
                                  cellAt(right.x + (mover.width / 2), bottom.y + mover.height));
    return track;
}

} // namespace

Course::Course(Level level, const Ends& ends) : level_(std::move(level)), physique_(Physique::of(level_.movement)) {
    std::ranges::transform(game().kinds, traits_.begin(), &Kind::traits);
    ends_ = ends;
    takeFragments();
    takeMovers();
    surveyTiles();
    surveyReliefs();
    placeFinish();
    isPlain_ = physique_.isClassic && !physique_.can(~kPlainMoves) && physique_.graceTicks == 0 && reliefs_.empty() &&
               tracks_.empty() && (present_ & kMechanics) == 0 && errands_.musts.empty();
    const bool climbs = (present_ & Climbable) != 0 && physique_.can(Movement::Climb);
    buttons_ = play::kLeft | play::kRight | play::kDown | bit(Button::Up, climbs || (present_ & Liquid) != 0) |
               bit(Button::Run, physique_.isClassic && physique_.can(Movement::Run)) |
               bit(Button::Jump, physique_.can(Movement::Jump)) | bit(Button::Action, physique_.can(Movement::Dash));
    extras_.areUnfamiliar = !isPlain_ || climbs;
    listExtras();
}

void Course::takeFragments() {
    std::map<Cell, Fragment> fragments = std::exchange(level_.fixtures.fragments, {});
    std::erase_if(fragments, [&](const auto& entry) {
        return !tiles().contains(entry.first) || tiles()[entry.first] != entry.second.under;
    });
    if (std::ranges::fold_left(tiles().values(), Tile::Air, std::ranges::max) > Tile::Exit) {
        tiles().area().forEach([&](Cell cell) {
            if (const Kind& kind = game().kind(tiles()[cell]); kind.has(Sloped)) {
                fragments.try_emplace(cell, Mask::ramp(kind.rise[0], kind.rise[1]), tiles()[cell], tiles()[cell]);
            }
        });
    }
    reliefNumbers_ = fragments.empty() ? Grid<std::uint32_t>() : Grid<std::uint32_t>(tiles().width(), tiles().height());
    for (const auto& [cell, fragment] : fragments) {
        const auto maskIf = [&](Traits traits) { return is(fragment.kind, traits) ? fragment.mask : Mask{}; };
        reliefs_.push_back({maskIf(Solid), topEdgeOf(maskIf(OneWay)), maskIf(Harmful)});
        reliefNumbers_[cell] = reliefs_.size();
        hasHarmfulFragments_ = hasHarmfulFragments_ || is(fragment.kind, Harmful);
        level_.tiles[cell] = fragment.under == fragment.kind ? Tile::Air : fragment.under;
    }
}

void Course::takeMovers() {
    for (const Mover& mover : fixtures().movers) {
        tracks_.push_back(trackOf(mover));
        tracks_.back().bounds.intersected(tiles().area()).forEach([&](Cell cell) {
            level_.tiles[cell] = is(tiles()[cell], Shuttling) ? Tile::Air : tiles()[cell];
        });
    }
}

void Course::surveyTiles() {
    surfaces_ = {tiles().width(), tiles().height()};
    std::array<Surface, kMostKinds> surfaceOf{};
    std::ranges::transform(game().kinds, surfaceOf.begin(), &Kind::surface);
    const bool collectsAll = level_.win.value_or(game().win) == Win::CollectAll;
    const TileGrid roles = level_.roles();
    tiles().area().forEach([&](Cell cell) {
        if (tiles()[cell] == Tile::Air) {
            return;
        }
        const Kind& kind = game().kind(tiles()[cell]);
        present_ |= kind.traits;
        surfaces_[cell] = surfaceOf[std::to_underlying(tiles()[cell])];
        // A coin or a creature leaves no hole in the ladder or the water that it is in.
        if (const Cell up{0, -1}; surfaces_[cell] == Surface::Open && kind.role != Tile::Backdrop) {
            const auto between = [&](Cell step, Traits traits) {
                return is(tiles().at(cell + step), traits) && is(tiles().at(cell - step), traits | Solid);
            };
            if (is(tiles().at(cell + up), Liquid) || between({1, 0}, Liquid) || between({-1, 0}, Liquid)) {
                surfaces_[cell] = Surface::Water;
            } else if (between(up, Climbable)) {
                surfaces_[cell] = Surface::Ladder;
            }
        }
        // Of a pipe or a cannon that is several cells large, one cell acts.
        if (kind.has(Moving) || (kind.grows && (kind.role != Tile::FlowerPipe || growsFlower(roles, cell)))) {
            spawns_.push_back(cell);
        } else if (kind.fires && (kind.role != Tile::Cannon || firesBullets(roles, cell))) {
            cannons_.push_back(cell);
        } else if (tiles()[cell] == Tile::Exit && fixtures().exit && !fixtures().exit->contains(cell)) {
            extras_.otherExits.push_back(cell);
        } else if (kind.has(Locked)) {
            doors_.push_back(cell);
        } else if (kind.has(Collectable) && (collectsAll || kind.has(Unlocking))) {
            (collectsAll ? errands_.musts : errands_.keys).push_back(cell);
        }
    });
    std::ranges::sort(spawns_);
    std::ranges::sort(cannons_);
}

void Course::surveyReliefs() {
    constexpr int kHalfACell = kTilePixels * kTilePixels / 2;
    reliefNumbers_.area().forEach([&](Cell cell) {
        const Relief* relief = reliefAt(cell);
        if (relief == nullptr || (surfaces_[cell] != Surface::Open && surfaces_[cell] != Surface::Water)) {
            surfacesAreExact_ = surfacesAreExact_ && relief == nullptr;
            return;
        }
        Mask tops = topEdgeOf(relief->solid);
        tops |= relief->ledges;
        const auto isAtTheTop = [](std::uint16_t column) { return (column & 1U) != 0; };
        if (std::ranges::any_of(tops.columns, [](std::uint16_t column) { return column > 1; })) {
            surfaces_[cell] = Surface::Slope;
        } else if (std::ranges::all_of(tops.columns, isAtTheTop) && relief->solid.pixelCount() < kHalfACell) {
            surfaces_[cell] = Surface::OneWay;
        } else if (tops != Mask{}) {
            surfaces_[cell] = relief->solid.pixelCount() >= kHalfACell ? Surface::Solid : Surface::Open;
            surfacesAreExact_ = false;
        } else if (relief->harmful.pixelCount() >= kHalfACell) {
            surfaces_[cell] = Surface::Harmful;
            surfacesAreExact_ = false;
        }
    });
}

void Course::placeFinish() {
    const bool atAnyHeight = ends_.exitAssumed || level_.win.value_or(game().win) == Win::ExitColumn;
    if (atAnyHeight || !fixtures().exit || !fixtures().exit->contains(ends_.exit)) {
        finishAtExit(atAnyHeight);
        return;
    }
    // Feet are what wins, so the line reaches as far down as the hero is tall, unless a floor is in the way.
    finishLine_ = *fixtures().exit;
    for (int more = physique_.height / kTilePixels; more > 0; --more, ++finishLine_.height) {
        if (blocks(surfaces_.at({ends_.exit.x, finishLine_.bottom()}))) {
            break;
        }
    }
}

float Course::springHeightAt(Cell cell) const {
    const auto own = fixtures().springHeights.find(cell);
    return kTileSize * (own == fixtures().springHeights.end() ? game().kind(tileAt(cell)).launch : own->second);
}

std::unique_ptr<play::Simulation> Course::begin() const {
    return std::make_unique<World>(*this);
}

std::unique_ptr<play::Arena> Course::runway() const {
    Level bare{
        .tiles = {kRunwayFloor.right(), kRunwayFloor.bottom()}, .movement = level_.movement, .game = level_.game};
    bare.movement.moves &= kPlainMoves | Movement::FixedJump;
    bare.tiles.fill(kRunwayFloor, Tile::Ground);
    return std::make_unique<Course>(std::move(bare), Ends{.start = kRunwayStart, .exit = {-1, 0}});
}

std::span<const Cell> Course::inColumns(const std::vector<Cell>& cells, Area view) {
    return {std::ranges::lower_bound(cells, view.x, {}, &Cell::x),
            std::ranges::lower_bound(cells, view.right(), {}, &Cell::x)};
}

} // namespace triptych::levels
