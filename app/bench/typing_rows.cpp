#include "app/bench/groups.h"
#include "app/bench/hand.h"
#include "app/bench/inputs.h"
#include "app/main_window.h"
#include "widgets/cards/cards_pane.h"

#include <fmt/format.h>

namespace triptych::bench {
namespace {

/// Types at a brisk pace, and waits for the models after the last key. Adds each key's longest block.
void type(const Bench& bench, cards::CardsPane& pane, const char* boxName, const QString& text, Samples& blocks) {
    constexpr std::chrono::milliseconds kBetweenKeys(80);
    auto& box = *pane.findChild<QWidget*>(boxName);
    box.setFocus();
    for (const QChar letter : text.first(bench.repeats(static_cast<int>(text.size())))) {
        const Response key =
            respond([&] { sendKey(box, letter == '\b' ? Qt::Key_Backspace : Qt::Key_unknown, letter); });
        blocks.add(std::max(key.longestBlockMs, pause(kBetweenKeys)));
    }
    const double waiting = respond([] {}, [&] { return !pane.isBusy(); }).longestBlockMs;
    blocks.values.back() = std::max(blocks.values.back(), waiting);
}

} // namespace

void benchTyping(const Bench& bench) {
    MainWindow window(studioPanes(bench.device));
    auto& pane = window.showPane<cards::CardsPane>();
    pane.document().reset(setOfSize(bench, kManyCards), {}, "Bench.cardset");
    pane.document().insertCards(0, {cards::Card()}, "Add Card");
    present(window);
    respond([] {}, [&] { return !pane.isBusy(); });
    const std::string set = fmt::format("{} {} cards", kManyCards, bench.cards.empty() ? "repeated" : "given");

    Row typing{.name = "block-typing",
               .work = "Longest block of the UI thread, at each key of a new card among " + set,
               .targets = {{Figure::Worst, 8}}};
    type(bench, pane, "name", "Tidewatch Herald", typing.samples);
    type(bench, pane, "text", "When this creature enters, draw a card.", typing.samples);
    bench.report(typing);

    Row searching{.name = "block-searching",
                  .work = "Longest block of the UI thread, at each key of a search of them",
                  .targets = {{Figure::Worst, 8}}};
    for (const QString query : {"draw a card", "creature flying"}) {
        type(bench, pane, "search", query, searching.samples);
        type(bench, pane, "search", QString(query.size(), '\b'), searching.samples);
    }
    bench.report(searching);
}

} // namespace triptych::bench
