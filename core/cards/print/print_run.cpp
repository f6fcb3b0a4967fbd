#include "core/cards/print/print_run.h"

#include "core/cards/field_input.h"
#include "core/cards/formats/cardset_format.h"
#include "core/cards/game_rules.h"
#include "core/cards/printed_text.h"
#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/resources.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>

namespace triptych::cards {
namespace {

constexpr std::array kNamesOfCopies{"copies", "qty", "quantity"};

/// A set is known by its game, code and title, so its log follows it through renamed files and other formats.
std::filesystem::path logOf(const CardSet& set) {
    return userDataPath(
        fmt::format("printed/{:016x}.txt", stableHash(set.schema->id + '\n' + set.code + '\n' + set.title)));
}

/// A line for each printed card. The log is only a memory of what was done, so a damaged one is no error.
std::set<std::string> readLog(const CardSet& set) {
    std::ifstream log(logOf(set)); // Not by readFile(), which would guard it as an input that must not be written over.
    return {std::istream_iterator<std::string>(log), {}};
}

std::string markOfName(const Card& card) {
    return fmt::format("{:016x}:", stableHash(card.name()));
}

/// The set's frame and symbol, and those of its game.
std::uint64_t markOfLook(const CardSet& set) {
    return stableHash(formatCardSet({.schema = set.schema, .look = set.look}));
}

/// The card's name and all that its picture shows, as hashes.
std::string markOf(const CardSet& set, const Card& card, std::uint64_t look) {
    const std::array unseen{key::kNotes, key::kRole, key::kBrief, key::kCopies};
    std::string shown = std::to_string(look);
    for (Face face : card.faces) {
        set.schema->rules->derive(face); // Some formats state what others leave to be worked out.
        shown += fmt::format("\n{} {} {} {} {}", printedTextOf(*set.schema, face, set.keywords).rules,
                             stableHash(face.art), face.artView.zoom, face.artView.x, face.artView.y);
        for (const auto& [key, value] : face.fields) {
            shown += value.empty() || std::ranges::contains(unseen, columnKey(key)) ? "" : '\n' + key + '=' + value;
        }
    }
    return fmt::format("{}{:016x}", markOfName(card), stableHash(shown));
}

std::optional<int> copiesOf(const CardSet& set, std::size_t card) {
    for (const auto& [key, value] : set.cards[card].front().fields) {
        if (std::ranges::contains(kNamesOfCopies, columnKey(key)) && !trim(value).empty() && !isPlaceholder(value)) {
            std::string typed = toLower(value);
            for (const char* times : {"x", "×"}) {
                typed = replaceAll(typed, times, "");
            }
            const double copies = parseNumber(trim(typed)).value_or(-1);
            if (copies < 0 || copies > kMostCopies || copies != std::floor(copies)) {
                throw Error(fmt::format(R"(card {} "{}": copies should be a whole number from 0 to {}, not "{}")",
                                        card + 1, nameOfSide(set, card, 0), kMostCopies, value));
            }
            return static_cast<int>(copies);
        }
    }
    return std::nullopt;
}

void requireRoom(std::size_t cards) {
    if (cards > limits::kCards) {
        throw Error("that comes to more than the limit of 200,000 cards");
    }
}

PrintRun boosterRunOf(const CardSet& set, const PrintOrder& order) {
    const Boosters boosters(set, {.size = order.boosterSize});
    requireRoom(static_cast<std::size_t>(order.boosters) * boosters.size());
    PrintRun run{.boosterSize = boosters.size(), .note = boosters.note()};
    Random random(order.seed);
    for (int booster = 0; booster < order.boosters; ++booster) {
        run.cards.append_range(boosters.open(random));
    }
    return run;
}

} // namespace

PrintRun printRunOf(const CardSet& set, const PrintOrder& order, const Job& job) {
    if (order.boosters > 0) {
        return boosterRunOf(set, order);
    }
    const Pile chosen = order.only.value_or(Pile(std::from_range, std::views::iota(0UZ, set.cards.size())));
    const std::set<std::string> printed = order.skipsPrinted ? readLog(set) : std::set<std::string>();
    const std::uint64_t look = markOfLook(set);
    PrintRun run;
    bool isAnyChanged = false;
    for (const std::size_t card : chosen) {
        job.throwIfCancelled();
        if (printed.empty() || !printed.contains(markOf(set, set.cards.at(card), look))) {
            // A card that is asked for by itself is printed, even if the whole set goes without it.
            const int copies = std::max(copiesOf(set, card).value_or(order.copies), order.only ? 1 : 0);
            run.cards.insert(run.cards.end(), copies, card);
            requireRoom(run.cards.size());
            isAnyChanged = true;
        }
    }
    if (run.cards.empty()) {
        throw Error(chosen.empty() ? "there are no cards to draw"
                                   : (isAnyChanged ? "every card to be printed has 0 copies"
                                                   : "no card has changed since it was last printed"));
    }
    return run;
}

Pile cardsNamed(const CardSet& set, std::span<const std::string> names) {
    const auto plain = [](std::string_view name) {
        return toLower(join(splitWords(replaceAll(std::string(name), "’", "'")), " "));
    };
    Pile found;
    for (const std::string& name : names) {
        bool isKnown = false;
        for (std::size_t index = 0; index < set.cards.size(); ++index) {
            const Card& card = set.cards[index];
            const auto hasName = [&](const Face& face) { return plain(face[key::kName]) == plain(name); };
            if (plain(card.name()) == plain(name) || std::ranges::any_of(card.faces, hasName)) {
                isKnown = true;
                if (!std::ranges::contains(found, index)) {
                    found.push_back(index);
                }
            }
        }
        if (!isKnown) {
            throw Error(fmt::format("the set has no card named \"{}\"", name));
        }
    }
    return found;
}

void notePrinted(const CardSet& set, const Pile& cards) {
    std::set<std::string> log = readLog(set);
    const std::uint64_t look = markOfLook(set);
    std::set<std::string> names;
    for (const std::size_t card : std::set(std::from_range, cards)) {
        names.insert(markOfName(set.cards[card]));
        log.insert(markOf(set, set.cards[card], look));
    }
    // Earlier states of these cards are forgotten, so that one which is changed back is printed again.
    std::set<std::string> current;
    for (const Card& card : set.cards) {
        if (names.contains(markOfName(card))) {
            current.insert(markOf(set, card, look));
        }
    }
    std::erase_if(log, [&](const std::string& mark) {
        return names.contains(mark.substr(0, mark.find(':') + 1)) && !current.contains(mark);
    });
    writeFileAtomically(logOf(set), join(std::vector(log.begin(), log.end()), "\n") + '\n');
}

} // namespace triptych::cards
