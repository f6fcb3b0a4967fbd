#include "widgets/cards/set/set_charts.h"

#include "core/cards/rules_text.h"
#include "core/cards/set_survey.h"
#include "core/common/mapped.h"
#include "widgets/cards/controls/bar_chart.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/frame_colors.h"

#include <QLabel>
#include <QScrollBar>
#include <QTimer>
#include <QVBoxLayout>

namespace triptych::cards {
namespace {

QColor colorOf(const Tally& tally, const std::string& value) {
    if (tally.isOfMana) {
        return value == "Multi" ? rarityColor("rare") : manaColor(value.front());
    }
    return tally.key == key::kRarity ? rarityColor(value) : QColor();
}

BarChart* chartOf(const Tally& tally) {
    const bool hasShortLabels =
        std::ranges::all_of(tally.counts, [](const auto& entry) { return entry.first.size() <= 5; });
    auto* chart = new BarChart(hasShortLabels && tally.counts.size() > 4 ? Qt::Vertical : Qt::Horizontal);
    chart->setObjectName(toQt(tally.key));
    chart->setAccessibleName(toQt(tally.title));
    chart->setBars(mapped(tally.counts, [&](const auto& counted) {
        const auto& [value, count] = counted;
        return BarChart::Bar{toQt(capitalised(value)), static_cast<double>(count), QString::number(count),
                             colorOf(tally, value)};
    }));
    return chart;
}

} // namespace

SetCharts::SetCharts(const SetDocument& document, QWidget* parent) : QScrollArea(parent), document_(&document) {
    setAccessibleName(QObject::tr("Charts of the set"));
    setWidgetResizable(true);
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(200);
    pause->callOnTimeout(this, &SetCharts::rebuild);
    for (const auto signal : {&SetDocument::cardsChanged, &SetDocument::cardsMoved}) {
        connect(&document, signal, pause, [pause] { pause->start(); });
    }
    connect(&document, &SetDocument::wasReset, this, &SetCharts::rebuild);
}

void SetCharts::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    rebuild();
}

void SetCharts::rebuild() {
    if (!isVisible()) {
        return;
    }
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setSpacing(4);
    for (const Tally& tally : tallySet(document_->set())) {
        layout->addWidget(headingLabel(toQt(tally.title)));
        layout->addWidget(chartOf(tally));
        layout->addSpacing(10);
    }
    layout->addStretch();
    const int scrolled = verticalScrollBar()->value();
    setWidget(page);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace triptych::cards
