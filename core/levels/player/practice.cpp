#include "core/levels/player/practice.h"

namespace triptych::levels {
namespace {

constexpr int kRows = 16;
constexpr int kColumns = 120;
constexpr int kLength = 64;

/// Lays obstacles from left to right.
class CourseBuilder {
public:
    CourseBuilder(Random& random, const Movement& hero)
        : random_(&random), hero_(hero), ground_(random.between(12, 14)) {}

    Level build() {
        using Obstacle = void (CourseBuilder::*)();
        constexpr std::array<Obstacle, 10> kObstacles{
            &CourseBuilder::gap,    &CourseBuilder::gap,    &CourseBuilder::islands, &CourseBuilder::islands,
            &CourseBuilder::pipe,   &CourseBuilder::stairs, &CourseBuilder::patrol,  &CourseBuilder::fork,
            &CourseBuilder::cannon, &CourseBuilder::tunnel};
        tiles_[{1, ground_ - 1}] = Tile::Start;
        flat(roll(4, 12));
        while (x_ < kLength) {
            (this->*random_->pick(kObstacles))();
            flat(random_->chance(0.5) ? roll(1, 5) : roll(5, 14));
        }
        flat(3);
        tiles_[{x_ - 1, ground_ - 1}] = Tile::Exit;
        return {.tiles = tiles_.cropped({0, 0, x_, kRows}), .movement = hero_};
    }

private:
    int roll(int low, int high) { return random_->between(low, high); }
    /// These scale a width or a height that suits the classic hero.
    int across(int tiles) const { return scaled(tiles, hero_.jumpDistance / Movement{}.jumpDistance); }
    int up(int tiles) const { return scaled(tiles, std::min(1.0, hero_.jumpHeight / Movement{}.jumpHeight)); }
    static int scaled(int tiles, double factor) {
        return std::max(std::min(tiles, 1), static_cast<int>(tiles * factor));
    }

    void flat(int columns) {
        tiles_.fill({x_, ground_, columns, kRows}, Tile::Ground);
        x_ += columns;
    }

    void enemyAt(Cell cell) {
        const Tile last = random_->chance(0.25) ? Tile::WingedSpiky : Tile::Spiky;
        tiles_.set(cell, static_cast<Tile>(roll(std::to_underlying(Tile::Walker), std::to_underlying(last))));
    }

    void gap() {
        const int width = across(roll(1, 9));
        x_ += width;
        if (random_->chance(0.15)) {
            tiles_.fill({x_ - width, ground_ - 1, width, 1}, Tile::Spikes);
            tiles_.fill({x_ - width, ground_, width, kRows}, Tile::Ground);
        } else if (random_->chance(0.4)) {
            ground_ = std::clamp(ground_ + roll(-up(width > across(6) ? 1 : 3), 3), 9, 14);
        }
    }

    void islands() {
        int row = ground_;
        for (int count = roll(1, 4); count > 0; --count) {
            x_ += across(roll(1, 5));
            row = std::clamp(row + roll(-up(4), 4), 5, 14);
            const int width = roll(2, 7);
            tiles_.fill({x_, row, width, 1}, random_->chance(0.65) ? Tile::Platform : Tile::Brick);
            if (width > 3 && random_->chance(0.25)) {
                tiles_.set({x_ + width - 1, row - 1}, Tile::ShellGuard);
            }
            x_ += width;
        }
        x_ += across(roll(1, 5));
        ground_ = std::clamp(row + roll(0, 6), 10, 14);
    }

    void pipe() {
        const int height = up(roll(2, 4));
        tiles_.fill({x_, ground_ - height, 2, height}, random_->chance(0.6) ? Tile::FlowerPipe : Tile::Pipe);
        flat(2);
    }

    void stairs() {
        const int height = roll(2, 6);
        for (int step = 1; step <= height; ++step) {
            tiles_.fill({x_, ground_ - step, 1, step}, Tile::Block);
            flat(1);
        }
        x_ += random_->chance(0.5) ? across(roll(1, 4)) : 0;
        for (int step = random_->chance(0.5) ? height : 0; step > 0; --step) {
            tiles_.fill({x_, ground_ - step, 1, step}, Tile::Block);
            flat(1);
        }
    }

    void patrol() {
        const int length = roll(4, 12);
        if (random_->chance(0.4)) {
            tiles_.fill({x_ + roll(0, 3), ground_ - 4, roll(1, length), 1}, Tile::Brick);
        }
        for (int count = roll(1, 4); count > 0; --count) {
            enemyAt({x_ + roll(1, length - 1), ground_ - 1});
        }
        flat(length);
    }

    /// A crowded road with a bridge over it.
    void fork() {
        const int length = roll(10, 26);
        const int height = roll(3, 6);
        const Tile deck = random_->chance(0.6) ? Tile::Platform : Tile::Block;
        if (height > 4 || random_->chance(0.3)) {
            tiles_.fill({x_, ground_ - roll(2, 3), 3, 1}, deck);
            flat(roll(3, 5));
        }
        tiles_.fill({x_, ground_ - height, length, 1}, deck);
        for (int column = roll(2, 6); column < length; column += roll(1, 4)) {
            enemyAt({x_ + column, ground_ - 1});
        }
        flat(length);
    }

    void cannon() {
        const int height = up(roll(1, 3));
        tiles_.fill({x_, ground_ - height, 1, height}, Tile::Cannon);
        flat(1);
    }

    /// A hanging wall to pass under, or a thick one to climb by a step.
    void tunnel() {
        const int length = roll(2, 8);
        if (random_->chance(0.6)) {
            tiles_.fill({x_, 0, length, ground_ - roll(hero_.playerHeight > 1 ? 2 : 1, 4)}, Tile::Brick);
        } else {
            const int height = up(roll(5, 7));
            tiles_.fill({x_ + roll(0, 2), ground_ - up(roll(3, 4)), roll(1, 3), 1}, Tile::Brick);
            flat(roll(5, 7));
            tiles_.fill({x_, ground_ - height, length, height}, Tile::Block);
        }
        flat(length);
    }

    Random* random_;
    Movement hero_;
    TileGrid tiles_{kColumns, kRows};
    int x_ = 0;
    int ground_;
};

} // namespace

Level makePracticeLevel(Random& random, const Movement& hero) {
    return CourseBuilder(random, hero).build();
}

} // namespace triptych::levels
