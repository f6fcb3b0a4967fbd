#include "core/cards/draft/draft_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kLastPicks = 3;

std::vector<std::string> caveatsOf(const DraftPool& pool) {
    std::vector caveats{std::string(kNoGamesPlayed), pool.boosters.note()};
    if (pool.unjudged > 0) {
        caveats.push_back(fmt::format("Cards that are unfinished or that the judge cannot read count as a little below "
                                      "the middle: {} of {}.",
                                      pool.unjudged, pool.boosters.chances().size()));
    }
    const auto fitsNone = [&](const auto& packed) { return pool.cards[packed.first].fits.none(); };
    if (const auto homeless = std::ranges::count_if(pool.boosters.chances(), fitsNone); homeless > 0) {
        caveats.push_back(
            fmt::format("Cards that no deck of two colours can cast go late, whatever their strength: {} of {}.",
                        homeless, pool.boosters.chances().size()));
    }
    std::erase(caveats, "");
    return caveats;
}

} // namespace

std::vector<DraftReport::Picks> DraftReport::extremes(bool areFirst, std::size_t count,
                                                      const std::function<bool(std::size_t)>& isWanted) const {
    std::vector<Picks> found;
    for (std::size_t rank = 0; rank < cards.size() / 2 && found.size() < count; ++rank) {
        const Picks& picks = cards[areFirst ? rank : cards.size() - 1 - rank];
        if (!isWanted || isWanted(picks.card)) {
            found.push_back(picks);
        }
    }
    return found;
}

DraftReport draftMany(const DraftPool& pool, int drafts, std::uint64_t seed, const Job& job) {
    DraftReport report{
        .drafts = drafts, .cards = std::vector<DraftReport::Picks>(pool.cards.size()), .caveats = caveatsOf(pool)};
    report.decks.resize(pool.decks.size());
    const int size = pool.boosters.size();
    Random seeds(seed);
    for (int run = 0; run < drafts; ++run) {
        job.progress(static_cast<double>(run) / drafts, "drafting");
        BoosterDraft draft(pool, seeds.next());
        while (!draft.isOver()) {
            draft.pick();
        }
        for (int seat = 0; seat < kSeats; ++seat) {
            const Deck deck = draft.deckOf(seat);
            auto& decks = report.decks[deck.kind];
            ++decks.count;
            decks.strength = decks.strength.value_or(0) + deck.strength;
            int taken = 0;
            for (const std::size_t card : draft.picksOf(seat)) {
                const int turn = taken++ % size;
                auto& sums = report.cards[card];
                sums = {card, sums.opened + 1, sums.pick + turn + 1, sums.first + (turn == 0 ? 1 : 0),
                        sums.last + (turn >= size - kLastPicks ? 1 : 0)};
            }
        }
    }
    for (std::size_t kind = 0; kind < pool.decks.size(); ++kind) {
        auto& decks = report.decks[kind];
        decks.colors = pool.decks[kind];
        decks.share = static_cast<double>(decks.count) / (drafts * kSeats);
        decks.strength = decks.strength.transform([&](double sum) { return sum / decks.count; });
    }
    std::erase_if(report.cards, [](const auto& picks) { return picks.opened == 0; });
    for (auto& picks : report.cards) {
        for (double* sum : {&picks.pick, &picks.first, &picks.last}) {
            *sum /= picks.opened;
        }
    }
    std::ranges::stable_sort(report.cards, {}, &DraftReport::Picks::pick);
    return report;
}

} // namespace triptych::cards
