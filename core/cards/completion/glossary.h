#pragma once

#include "core/cards/card.h"
#include "core/cards/game_rules.h"

#include <deque>
#include <span>
#include <unordered_map>

namespace triptych::cards {

/// What some words ask of a card.
struct Meaning {
    Face face;
    std::vector<const Effect*> effects;
    /// That the rules text is to have.
    std::vector<std::string> words;
    /// Whether the rest of a name says what such a thing does, as of a potion.
    bool takesDeed = false;
};

/// Fixed lists of words and phrases with their meanings. Where they have the words they are surer than the WordSense,
/// which is for all other words.
class Glossary {
public:
    /// Where a phrase stands among some words, and each thing that it can mean.
    struct Match {
        std::size_t start = 0;
        std::size_t length = 0;
        std::span<const Meaning* const> meanings;
    };

    /// By the phrase, in the form in which it is looked up.
    using Index = std::unordered_map<std::string, std::vector<const Meaning*>>;

    /// The rules must have effects. Words are given as plainWordsOf() makes them.
    static const Glossary& of(const GameRules& rules);

    /// The effects' cues in a brief, or in the same brief in `plainer` words. Its first `subjectLength` words say what
    /// the card is. No cue overlaps a longer one.
    std::vector<Match> cuesIn(std::span<const std::string> words, std::span<const std::string> plainer,
                              std::size_t subjectLength) const;
    /// Phrases of a brief that narrow an effect down, or that give a field.
    std::vector<Match> detailsIn(std::span<const std::string> words) const;
    /// Words of a brief that rules texts use too. Each is given as the ways to say it there, parted by "|".
    std::vector<std::string> termsIn(std::span<const std::string> words) const;
    /// The kind of card that the last word or two call it.
    std::optional<Match> thingAtEndOf(std::span<const std::string> words) const;
    /// By the noun that a name is about, or else by a deed that it speaks of.
    Meaning ofName(const std::string& name) const;

private:
    explicit Glossary(const GameRules& rules);

    const GameRules* rules_;
    std::deque<Meaning> meanings_;
    Index details_;
    Index terms_;
    Index things_;
    Index deeds_;
};

} // namespace triptych::cards
