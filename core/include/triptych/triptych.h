#pragma once

#include <triptych/error.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

/// Triptych's public API, for C++17 and later. Whatever it refuses, it throws as triptych::Error.
/// A released struct never gains a member, so a compiled program keeps working with a later library.
namespace triptych {

enum class Beatable { Yes, No, Unknown };

struct LevelSolution {
    Beatable beatable = Beatable::Unknown;
    /// Why it is not Yes, in plain words.
    std::string reason;
    /// The length of the way that was found, or 0.
    int ticks = 0;
};

/// Searches a level file, in any format that Triptych reads, for a way from start to exit.
LevelSolution solveLevel(const std::filesystem::path& file);

/// From 1 to 9, with the interval that should hold 80% of people's ratings.
struct Score {
    double value = 0;
    double low = 0;
    double high = 0;
};

struct LevelRating {
    Score difficulty;
    Score fun;
    Score aesthetics;
    std::vector<std::string> warnings;
};

/// Predicts how people would rate levels. It runs on the CPU, and may be used from several threads at once.
class Rater {
public:
    /// Loads these weights, or the shipped ones.
    explicit Rater(const std::filesystem::path& weights = {});

    LevelRating rate(const std::filesystem::path& file) const;

private:
    struct Model;
    std::shared_ptr<const Model> model_;
};

/// A card's fields as text, by the keys of its game's schema. For Magic, "type" is the whole type line.
using CardFields = std::map<std::string, std::string>;

struct CompletionOptions {
    int count = 1;
    std::uint64_t seed = 0;
    /// From 0, conventional, to 1, wild.
    double wildness = 0.4;
};

/// Fills in cards. It runs on the CPU, and may be used from several threads at once.
class Completer {
public:
    /// `game` is "magic", "hearthstone", "netrunner" or a schema file. Without `weights`, the game's own are loaded.
    explicit Completer(const std::string& game = "magic", const std::filesystem::path& weights = {});

    /// Whole cards, the best first. An absent field is filled, and an empty one means "none".
    std::vector<CardFields> complete(const CardFields& given, const CompletionOptions& options = {}) const;

private:
    friend class CardJudge;
    struct Model;
    std::shared_ptr<const Model> model_;
};

} // namespace triptych
