#include "core/play/player/itinerary.h"

namespace triptych::play {
namespace {

constexpr int kLegTiles = 5;
/// Tiles round a leg in which its guide knows the way.
constexpr int kMargin = 14;
constexpr int kBeatsToStop = 10;
constexpr int kLeastLegsInStretch = 2;

constexpr SearchGrain kGlance{.beatsPerMove = 3, .pixels = 8, .speed = 3, .patience = 120};
constexpr std::array kHardLooks{
    SearchGrain{.beatsPerMove = 3, .pixels = 8, .speed = 3, .boredom = 2, .patience = 2'500},
    SearchGrain{.beatsPerMove = 2, .pixels = 4, .speed = 2, .watchThings = true, .boredom = 1, .patience = 4'000}};

std::vector<Cell> errandsIn(const Simulation& world) {
    auto [cells, musts] = world.errands();
    cells.append_range(musts);
    return cells;
}

bool onlyRunsOrJumps(const Simulation& world, Buttons buttons, Buttons before) {
    const Hero hero = world.hero();
    const Extras& extras = world.arena().extras();
    const bool jumpsInTheAir = (buttons & ~before & kJump) != 0 && !hero.onGround;
    const auto isNear = [&](Cell cell) {
        return std::abs(cell.x - hero.cell().x) + std::abs(cell.y - hero.cell().y) <= 1;
    };
    return (buttons & (kUp | kDown | kAction)) == 0 && !jumpsInTheAir && !world.rewardsWaiting() &&
           world.surfaceAt(hero.cell()) != Surface::Water &&
           std::ranges::none_of(extras.launchers, isNear, &Extras::Launcher::cell);
}

} // namespace

Buttons brakesOf(const Simulation& world) {
    const float speed = world.hero().vx;
    // A hero without momentum has no Run button, and stops by itself.
    return std::abs(speed) > 1 && holds(world.arena().buttons(), Button::Run) ? toward(speed < 0 ? 1 : -1) | kRun : 0;
}

bool canStop(const Simulation& world) {
    if (const Hero hero = world.hero(); !hero.onGround) {
        return hero.climbing || world.surfaceAt(hero.cell()) == Surface::Water;
    }
    const auto imagined = world.clone();
    for (int tick = 0; tick < world.arena().ticksIn(kBeatsToStop); ++tick) {
        imagined->step(brakesOf(*imagined));
    }
    return imagined->outcome() == Outcome::Won || (imagined->running() && imagined->hero().onGround);
}

/// Replays a route, and cuts it up on the way.
class Itinerary::Surveyor {
public:
    Surveyor(Itinerary& itinerary, const Arena& arena, const Job& job)
        : made_(&itinerary), job_(&job), world_(arena.begin()), leg_{world_->clone(), {world_->hero().cell()}} {}

    void step(Buttons buttons) {
        isPlain_ = isPlain_ && onlyRunsOrJumps(*world_, buttons, std::exchange(held_, buttons));
        world_->step(buttons);
        const Hero hero = world_->hero();
        const Cell away = leg_.trail.emplace_back(hero.cell()) - leg_.trail.front();
        if (world_->errandsDone() != leg_.start->errandsDone()) {
            const std::vector<Cell> left = errandsIn(*world_);
            for (const Cell errand : errandsIn(*leg_.start)) {
                if (!std::ranges::contains(left, errand)) {
                    addLeg(End::Errand, {errand.x, errand.y, 1, 1 + (hero.height / kTilePixels)});
                }
            }
        } else if (world_->running() && std::abs(away.x) + std::abs(away.y) >= kLegTiles && canStop(*world_)) {
            addLeg(End::Footing, Area::spanning(hero.cell(), hero.cell()));
        }
    }

    void finish() {
        if (world_->outcome() == Outcome::Won) {
            const Arena& arena = world_->arena();
            const Cell last = leg_.trail.back();
            const bool isOnLine = arena.extras().otherExits.empty() || arena.finishLine().contains(last);
            addLeg(End::Exit, isOnLine ? arena.finishLine() : Area::spanning(last, last));
        }
        closeStretch();
    }

private:
    /// A part of the route.
    struct Piece {
        std::unique_ptr<Simulation> start;
        std::vector<Cell> trail;
        Area goal;
    };

    RouteGuide guideAlong(const Piece& piece) const {
        const auto [left, right] = std::ranges::minmax(piece.trail, {}, &Cell::x);
        const auto [top, bottom] = std::ranges::minmax(piece.trail, {}, &Cell::y);
        const Area window =
            Area::spanning({left.x - kMargin, top.y - kMargin}, {right.x + kMargin, bottom.y + kMargin});
        std::vector<Cell> goals;
        piece.goal.forEach([&](Cell cell) { goals.push_back(cell); });
        return {*piece.start, goals, window.intersected(RouteGuide::wholeOf(world_->arena())), *job_};
    }

    void addLeg(End end, Area goal) {
        leg_.goal = goal;
        if (std::exchange(isPlain_, true) && end != End::Errand) {
            stretch_.start = plainLegs_++ == 0 ? leg_.start->clone() : std::move(stretch_.start);
            stretch_.trail.append_range(leg_.trail);
            stretch_.goal = goal;
        } else {
            closeStretch();
        }
        made_->legs_.push_back({end, goal.corner(), guideAlong(leg_)});
        leg_ = {world_->clone(), {leg_.trail.back()}};
    }

    void closeStretch() {
        if (const int legs = made_->legCount(); plainLegs_ >= kLeastLegsInStretch) {
            made_->stretches_.push_back({legs - plainLegs_, legs - 1, guideAlong(stretch_)});
        }
        stretch_ = {};
        plainLegs_ = 0;
    }

    Itinerary* made_;
    const Job* job_;
    std::unique_ptr<Simulation> world_;
    Piece leg_;
    Piece stretch_;
    int plainLegs_ = 0;
    bool isPlain_ = true; // This leg, so far.
    Buttons held_ = 0;
};

Itinerary::Itinerary(const Arena& arena, std::span<const Buttons> route, const Job& job) {
    Surveyor surveyor(*this, arena, job);
    for (const Buttons buttons : route) {
        surveyor.step(buttons);
    }
    surveyor.finish();
}

const Itinerary::Stretch* Itinerary::stretchFrom(int leg) const {
    const auto found = std::ranges::lower_bound(stretches_, leg, {}, &Stretch::last);
    return found == stretches_.end() ? nullptr : &*found;
}

bool Itinerary::isAtEndOf(int leg, const Simulation& world) const {
    const auto& [end, cell, guide] = legs_[leg];
    if (end == End::Errand) {
        return !std::ranges::contains(errandsIn(world), cell);
    }
    return end == End::Footing && guide.tilesToGo(world.hero().cell()) <= 1 && world.hero().cell().y <= cell.y &&
           canStop(world);
}

std::optional<std::vector<Buttons>> Itinerary::plan(int leg, const Simulation& world, bool thinksHard) const {
    SearchEffort effort;
    const Goal goal = [&](const Simulation& moment) { return isAtEndOf(leg, moment); };
    SearchResult result = search(world, guideOf(leg), kGlance, effort, {}, goal);
    for (const SearchGrain& grain : kHardLooks) {
        if (thinksHard && result.end != SearchEnd::Won) {
            result = search(world, guideOf(leg), grain, effort, {}, goal);
        }
    }
    return result.end == SearchEnd::Won ? std::optional(std::move(result.inputs)) : std::nullopt;
}

} // namespace triptych::play
