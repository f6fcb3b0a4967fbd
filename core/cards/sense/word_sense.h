#pragma once

#include "core/cards/schema.h"

#include <map>
#include <span>

namespace triptych::cards {

/// The kinds of free English that stand on a card, or ask for one.
enum class Prose { Name, Flavor, Brief };

/// Something that a card may have: a field's value or one of its items, a keyword or an effect.
struct Trait {
    static constexpr std::string_view kKeyword = "keyword";
    static constexpr std::string_view kEffect = "effect";

    /// A field's key, or one of the two above.
    std::string key;
    std::string value;

    auto operator<=>(const Trait&) const = default;
};

/// Sorted.
std::vector<Trait> traitsOf(const Schema& schema, const Face& face);

/// How likely some words make it that their card has a trait.
struct Association {
    const Trait* trait = nullptr;
    double chance = 0;
    /// The same for any card.
    double usualChance = 0;

    /// By how much the words raise the log of the chance.
    double lift() const;
};
/// In the order of their traits.
using Associations = std::vector<Association>;

/// What English words say about a card, learned over word vectors, so also for words that no card has.
/// It may be used from several threads at once.
class WordSense {
public:
    virtual ~WordSense() = default;

    virtual std::vector<Associations> read(Prose prose, std::span<const std::string> texts) const = 0;
    virtual bool isEnglish(std::string_view word) const = 0;

    Associations read(Prose prose, const std::string& text) const { return read(prose, {&text, 1}).front(); }
};

/// How much better than any words these suit a card with such sorted traits, in nats. 0 is no better.
double fitOf(const Associations& associations, std::span<const Trait> traits);

} // namespace triptych::cards
