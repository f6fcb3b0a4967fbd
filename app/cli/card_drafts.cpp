#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/draft/draft_report.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct DraftOptions : GameOptions {
    std::filesystem::path input;
    Boosters::Settings packing;
    int boosters = 1;
    int drafts = kUsualDrafts;
    bool listsCards = false;
};

void openBoosters(DraftOptions& options, Context& context) {
    const CardSet set = options.read(options.input, context).set;
    const Boosters boosters = aboutFile(options.input, [&] { return Boosters(set, options.packing); });
    if (!boosters.note().empty()) {
        context.reporter.note("warning: " + boosters.note());
    }
    Random random(context.seed);
    for (int booster = 1; booster <= options.boosters; ++booster) {
        const Pile cards = boosters.open(random);
        const auto names = mapped(cards, [&](std::size_t card) { return nameOfSide(set, card, 0); });
        context.reporter.result({{"booster", booster}, {"cards", names}, {"indices", cards}},
                                fmt::format("Booster {}:\n  {}", booster, join(names, "\n  ")));
    }
}

Json jsonOf(const CardSet& set, const DraftPool& pool, const DraftReport::Picks& picks) {
    return {{"index", picks.card},
            {"name", nameOfSide(set, picks.card, 0)},
            {"strength", rounded(pool.cards[picks.card].strength)},
            {"opened", picks.opened},
            {"pick", rounded(picks.pick)},
            {"taken_first", rounded(picks.first)},
            {"taken_last", rounded(picks.last)}};
}

std::string lineOf(const CardSet& set, const DraftPool& pool, const DraftReport::Picks& picks) {
    return fmt::format("{:5.1f} {:5.0f}% {:5.0f}% {:9.1f}  {}", picks.pick, 100 * picks.first, 100 * picks.last,
                       pool.cards[picks.card].strength, nameOfSide(set, picks.card, 0));
}

void reportPairs(const CardSet& set, const DraftPool& pool, const DraftReport& report, const Reporter& reporter) {
    constexpr std::size_t kNamesOfPair = 5;
    reporter.heading(fmt::format("{} decks of {} drafts, and no games\nColours  Share  Deck strength",
                                 report.drafts * kSeats, report.drafts));
    for (std::size_t kind = 0; kind < report.decks.size(); ++kind) {
        const auto& [colors, count, share, strength] = report.decks[kind];
        const auto names = [&](bool areFirst) {
            const auto fits = [&](std::size_t card) { return pool.cards[card].fits[kind]; };
            return mapped(report.extremes(areFirst, kNamesOfPair, fits),
                          [&](const DraftReport::Picks& picks) { return nameOfSide(set, picks.card, 0); });
        };
        reporter.result(
            {{"colors", colors},
             {"share", rounded(share, 4)},
             {"strength", strength ? Json(rounded(*strength)) : Json()},
             {"decks", count},
             {"first_picks", names(true)},
             {"last_picks", names(false)}},
            fmt::format("{:7} {:5.1f}%  {}", colors, 100 * share, strength ? fmt::format("{:.2f}", *strength) : "-"));
    }
}

void draft(DraftOptions& options, Context& context) {
    constexpr std::size_t kExtremes = 10;
    constexpr std::string_view kColumns = " Pick  First  Last 3  Strength  Card";
    const CardSet set = options.read(options.input, context).set;
    const Reporter& reporter = context.reporter;
    const DraftPool pool = aboutFile(options.input, [&] {
        return poolOf(options.modelFor(*set.schema, context.device), set, options.packing, reporter.job());
    });
    const DraftReport report = draftMany(pool, options.drafts, context.seed, reporter.job());
    if (options.listsCards) {
        reporter.heading(kColumns);
        for (const DraftReport::Picks& picks : report.cards) {
            reporter.result(jsonOf(set, pool, picks), lineOf(set, pool, picks));
        }
    } else {
        reportPairs(set, pool, report, reporter);
        for (const bool areFirst : {true, false}) {
            reporter.heading(fmt::format("\nTaken {}\n{}", areFirst ? "first" : "last", kColumns));
            for (const DraftReport::Picks& picks : report.extremes(areFirst, kExtremes)) {
                reporter.heading(lineOf(set, pool, picks));
            }
        }
    }
    reporter.note(join(report.caveats, "\n"));
}

} // namespace

void addCardDraftVerbs(VerbGroup& group) {
    const auto options = std::make_shared<DraftOptions>();
    const auto add = [&](const char* name, const char* summary, void (*action)(DraftOptions&, Context&)) -> CLI::App& {
        CLI::App& verb = group.add(name, summary, [options, action](Context& context) { action(*options, context); });
        verb.add_option("SET", options->input, "Cards, in any format that Triptych reads")->required();
        options->addGameTo(verb);
        addBoosterSizeTo(verb, options->packing.size);
        return verb;
    };
    add("boosters", "Open sample boosters of a set", openBoosters)
        .add_option("--count", options->boosters, "How many (default 1)")
        ->check(CLI::Range(1, 10'000));

    CLI::App& drafting = add("draft", "Have eight bots draft a set many times. No games are played", draft);
    options->addModelTo(drafting);
    drafting.add_option("--drafts", options->drafts, fmt::format("How many (default {})", kUsualDrafts))
        ->check(CLI::Range(1, 100'000));
    drafting.add_flag("--cards", options->listsCards, "A line for each card, in place of one for each pair of colours");
}

} // namespace triptych::cli
