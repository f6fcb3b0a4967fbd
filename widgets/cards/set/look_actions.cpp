#include "widgets/cards/set/look_actions.h"

#include "core/cards/numbering.h"
#include "widgets/cards/frame/frame_designer.h"
#include "widgets/cards/set/set_actions.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/pane.h"
#include "widgets/common/progress.h"
#include "widgets/common/strings.h"
#include "widgets/render/cards/art_folder.h"

#include <QFileDialog>

namespace triptych::cards {
namespace {

void takeArtFromFolder(SetDocument& document, Pane& pane) {
    const QString folder =
        QFileDialog::getExistingDirectory(&pane, Pane::tr("Choose a Folder of Pictures Named After Cards"));
    AssignedArt assigned;
    const auto work = [&](const Job& job) { assigned = assignArt(document.set().cards, toPath(folder), job); };
    if (!folder.isEmpty() && runWithProgress(&pane, Pane::tr("Reading Pictures"), work)) {
        document.replaceCards(std::move(assigned.cards), Pane::tr("Art from a Folder"));
        Q_EMIT pane.message(toQt(assigned.summary));
    }
}

void renumber(SetDocument& document, Pane& pane) {
    std::vector<Card> cards = document.set().cards;
    numberCards(document.schema(), cards);
    PlacedCards placed;
    for (Card& card : cards) {
        placed.emplace(placed.size(), std::move(card));
    }
    document.replaceCards(std::move(placed), Pane::tr("Number the Cards"));
    Q_EMIT pane.message(Pane::tr("Numbered %L1 cards.").arg(cards.size()));
}

} // namespace

QList<QAction*> createLookActions(SetDocument& document, SetTable& table, Pane& pane) {
    return {addCommand(pane, "artFromFolder", Pane::tr("Art from a &Folder…"), {},
                       [&] { takeArtFromFolder(document, pane); }),
            addCommand(pane, "numberCards", Pane::tr("Nu&mber the Cards"), {}, [&] { renumber(document, pane); }),
            addCommand(pane, "designFrame", Pane::tr("Des&ign the Frame…"), {}, [&] {
                const auto selected = table.selectedCards();
                designFrame(document, selected.empty() ? 0 : selected.front(), pane);
            })};
}

void designFrame(SetDocument& document, std::size_t card, QWidget& parent) {
    constexpr std::size_t kMostSamples = 500;
    const CardSet& set = document.set();
    const std::size_t first = set.cards.size() > kMostSamples ? card - std::min(card, kMostSamples / 2) : 0;
    CardSet samples{
        .schema = set.schema, .title = set.title, .code = set.code, .keywords = set.keywords, .look = set.look};
    samples.cards.assign_range(set.cards | std::views::drop(first) | std::views::take(kMostSamples));
    FrameDesigner designer(std::move(samples), card - first, &parent);
    if (designer.exec() == QDialog::Accepted && designer.frame() != *frameOf(set)) {
        SetDetails details = document.details();
        const bool isGames = designer.frame() == *frameOf({.schema = set.schema});
        details.look.frame = isGames ? nullptr : std::make_shared<FrameTemplate>(designer.frame());
        document.setDetails(std::move(details), Pane::tr("Change Frame"));
    }
}

} // namespace triptych::cards
