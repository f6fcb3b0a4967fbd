#include "core/cards/draft/draft.h"

#include "core/cards/completion/judge.h"
#include "core/cards/game_rules.h"
#include "core/cards/set_rules.h"
#include "core/common/mapped.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr double kUnjudged = 2;
/// A card adds to a deck what it has above the filler that is always to be had.
constexpr double kFiller = 1.5;
/// A kind of deck that lies this far behind the best one, in strength above filler, is a third as attractive.
constexpr double kOpenness = 3;
/// The share of its strength that a card loses by fitting no deck in view, at first and from the middle of the draft
/// on.
constexpr double kEarlyLoyalty = 0.3;
constexpr double kLateLoyalty = 0.7;
/// How far bots disagree on a card, as a standard deviation.
constexpr double kDisagreement = 0.2;
/// 23 spells of 42 picks.
constexpr double kSpellsPerPick = 23.0 / 42;

std::size_t placeOfBest(const std::vector<double>& values) {
    return std::ranges::max_element(values) - values.begin();
}

} // namespace

Strengths strengthsOf(const CardModel& model, const CardSet& set, const Job& job) {
    Strengths strengths;
    for (const Card& card : set.cards) {
        job.progress(static_cast<double>(strengths.size()) / static_cast<double>(set.cards.size()), "judging cards");
        strengths.push_back(
            verdictOn(model, card.front()).transform([](const Verdict& verdict) { return verdict.strength.value; }));
    }
    return strengths;
}

bool canBeDrafted(const Schema& schema) {
    return !schema.rules->setRules().deckColors().empty();
}

DraftPool::DraftPool(const CardSet& set, Boosters packed, const Strengths& strengths)
    : boosters(std::move(packed)), decks(std::from_range, set.schema->rules->setRules().deckColors()),
      cards(set.cards.size()) {
    const GameRules& rules = *set.schema->rules;
    for (const auto& [index, chance] : boosters.chances()) {
        unjudged += static_cast<int>(!strengths.at(index));
        cards[index] = {strengths[index].value_or(kUnjudged), rules.needsCost(set.cards[index].front())};
        for (std::size_t deck = 0; deck < decks.size(); ++deck) {
            cards[index].fits.set(deck, rules.setRules().fitsDeck(set.cards[index], decks[deck]));
        }
    }
}

DraftPool poolOf(const CardModel& model, const CardSet& set, const Boosters::Settings& settings, const Job& job) {
    if (!canBeDrafted(*set.schema) || !model.language().judge) {
        throw Error(
            fmt::format("bots draft by a judge's strengths, and this model of {} has no judge", set.schema->title));
    }
    Boosters boosters(set, settings);
    return {set, std::move(boosters), strengthsOf(model, set, job)};
}

BoosterDraft::BoosterDraft(const DraftPool& pool, std::uint64_t seed)
    : pool_(&pool), random_(seed), seats_(kSeats, {.stakes = std::vector<double>(pool.decks.size())}), packs_(kSeats) {
    openBoosters();
}

void BoosterDraft::openBoosters() {
    std::ranges::generate(packs_, [this] { return pool_->boosters.open(random_); });
}

std::vector<double> BoosterDraft::valuesOfPack(int seat) const {
    const auto& [picks, stakes] = seats_[seat];
    const double progress = static_cast<double>(picks.size()) / (kRounds * pool_->boosters.size());
    const double loyalty = std::lerp(kEarlyLoyalty, kLateLoyalty, std::min(2 * progress, 1.0));
    const double best = std::ranges::max(stakes);
    const auto appeals = mapped(stakes, [&](double stake) { return std::exp((stake - best) / kOpenness); });
    return mapped(packs_[seat], [&](std::size_t index) {
        const DraftPool::Entry& card = pool_->cards[index];
        double appeal = 0;
        for (std::size_t deck = 0; deck < appeals.size(); ++deck) {
            appeal = card.fits[deck] ? std::max(appeal, appeals[deck]) : appeal;
        }
        return card.strength * (1 - (loyalty * (1 - appeal)));
    });
}

std::size_t BoosterDraft::advice() const {
    return placeOfBest(valuesOfPack(0));
}

void BoosterDraft::pick(std::optional<std::size_t> place) {
    for (int seat = 0; seat < kSeats; ++seat) {
        const auto values =
            mapped(valuesOfPack(seat), [&](double value) { return random_.normal(value, kDisagreement); });
        const std::size_t at = seat == 0 && place ? *place : placeOfBest(values);
        auto& [picks, stakes] = seats_[seat];
        const DraftPool::Entry& card = pool_->cards[picks.emplace_back(packs_[seat].at(at))];
        packs_[seat].erase(packs_[seat].begin() + static_cast<std::ptrdiff_t>(at));
        for (std::size_t deck = 0; deck < stakes.size(); ++deck) {
            stakes[deck] += card.isSpell && card.fits[deck] ? std::max(card.strength - kFiller, 0.1) : 0;
        }
    }
    std::ranges::rotate(packs_, round_ % 2 == 0 ? packs_.end() - 1 : packs_.begin() + 1);
    if (++turn_ == pool_->boosters.size()) {
        turn_ = 0;
        if (++round_ < kRounds) {
            openBoosters();
        }
    }
}

Deck BoosterDraft::deckOf(int seat) const {
    const std::size_t size = std::lround(kSpellsPerPick * kRounds * pool_->boosters.size());
    Pile picks = picksOf(seat);
    std::ranges::stable_sort(picks, std::greater(), [&](std::size_t card) { return pool_->cards[card].strength; });
    // A tie, as between the pairs of a deck that is nearly of one colour, goes to the pair with the better reserves.
    const auto rankOf = [&](const Deck& deck) { return std::pair(deck.strength, seats_[seat].stakes[deck.kind]); };
    Deck best;
    for (std::size_t kind = 0; kind < pool_->decks.size(); ++kind) {
        Deck deck{.kind = kind};
        for (const std::size_t index : picks) {
            if (const auto& card = pool_->cards[index];
                card.isSpell && card.fits[deck.kind] && deck.spells.size() < size) {
                deck.spells.push_back(index);
                deck.strength += card.strength / static_cast<double>(size);
            }
        }
        if (kind == 0 || rankOf(deck) > rankOf(best)) {
            best = std::move(deck);
        }
    }
    return best;
}

} // namespace triptych::cards
