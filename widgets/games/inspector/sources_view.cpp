#include "widgets/games/inspector/sources_view.h"

#include "core/games/expansion/edits.h"
#include "core/games/expansion/search.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/sentences.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/portrait.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include <ranges>

namespace triptych::games {
namespace {

QString tally(const QString& what, const std::array<int, 3>& counts) {
    return SourcesView::tr("%1: %2 kept, %3 scaled, %4 dropped").arg(what).arg(counts[0]).arg(counts[1]).arg(counts[2]);
}

QString fatesInFull(const GameGraph& source, NodeId node, const TermFate& fate) {
    const Theme theme = currentTheme();
    const std::array labels{std::pair(SourcesView::tr("Kept"), theme.good),
                            std::pair(SourcesView::tr("Scaled"), theme.accent),
                            std::pair(SourcesView::tr("Dropped"), theme.bad)};
    QString html;
    for (std::size_t rule = 0; rule < fate.rules.size(); ++rule) {
        const auto& [label, colour] = labels.at(std::to_underlying(fate.rules[rule]));
        html += QString("<p style='margin:3px 0'><b style='color:%1'>%2</b> %3</p>")
                    .arg(colour.name(), label,
                         toQt(realSentence(source, node, source.nodes[node].rules[rule])).toHtmlEscaped());
    }
    return html;
}

} // namespace

class SourcesView::TermRow : public QWidget {
public:
    TermRow() {
        name_->setTextFormat(Qt::PlainText);
        name_->setWordWrap(true);
        weight->setObjectName("termWeight");
        weight->setRange(0, 100);
        weight->setToolTip(tr("Shared rules average by weight. What this source alone has is kept from 50% up."));
        percent_->setWordWrap(false);
        percent_->setMinimumWidth(34);
        swap->setIcon(icon("chevron-down"));
        swap->setToolTip(tr("Swap this source for another"));
        swap->setAccessibleName(swap->toolTip());
        which_->setText(tr("Which rules?"));
        which_->setCheckable(true);
        which_->setStyleSheet("font-size: 11px; padding: 1px; color: palette(link); text-decoration: underline;");
        fates_->setTextFormat(Qt::RichText);
        fates_->hide();
        connect(which_, &QToolButton::toggled, fates_, &QWidget::setVisible);

        auto* layout = new QGridLayout(this);
        layout->setContentsMargins(0, 4, 0, 6);
        layout->setVerticalSpacing(2);
        layout->setColumnStretch(1, 1);
        layout->addWidget(picture_, 0, 0, 2, 1);
        layout->addWidget(name_, 0, 1);
        layout->addWidget(swap, 0, 2, Qt::AlignRight);
        layout->addWidget(weight, 1, 1);
        layout->addWidget(percent_, 1, 2);
        layout->addWidget(summary_, 2, 0, 1, 3);
        layout->addWidget(which_, 3, 0, 1, 3, Qt::AlignLeft);
        layout->addWidget(fates_, 4, 0, 1, 3);
    }

    void showTerm(const Blend& blend, const Term& term, float share, const TermFate& fate) {
        const GameGraph& source = *blend.sources[term.game];
        picture_->setPixmap(portrait(source, term.node, 40, devicePixelRatio()));
        name_->setText(toQt(describe(source, term.node)));
        const QSignalBlocker quietly(weight);
        weight->setValue(qRound(100 * term.weight));
        weight->setAccessibleName(tr("Weight of %1").arg(name_->text()));
        percent_->setText(QString("%1%").arg(weight->value()));
        std::array<int, 3> rules{};
        for (const Fate one : fate.rules) {
            ++rules.at(std::to_underlying(one));
        }
        QStringList lines{tr("Its share of the mix: %1%").arg(qRound(100 * share))};
        if (!fate.rules.empty()) {
            lines << tally(tr("Rules"), rules);
        }
        if (fate.levelEdges != std::array<int, 3>{}) {
            lines << tally(tr("G, D, N"), fate.levelEdges);
        }
        summary_->setText(lines.join('\n'));
        which_->setVisible(!fate.rules.empty());
        fates_->setText(fatesInFull(source, term.node, fate));
    }

    QSlider* const weight = new QSlider(Qt::Horizontal);
    QToolButton* const swap = new QToolButton;

private:
    QLabel* picture_ = new QLabel;
    QLabel* name_ = new QLabel;
    QLabel* percent_ = mutedLabel();
    QLabel* summary_ = mutedLabel();
    QToolButton* which_ = new QToolButton;
    QLabel* fates_ = mutedLabel();
};

SourcesView::SourcesView(QWidget* parent)
    : QWidget(parent), pin_(new QCheckBox(tr("Pin: searches leave it alone"))), list_(new QVBoxLayout) {
    pin_->setObjectName("pin");
    auto* add = new QPushButton(icon("plus"), tr("Add a source"));
    setLayout(stacked({pin_, list_, {add, 0, Qt::AlignLeft}, Stretch()}, {.margins = QMargins(0, 8, 4, 0)}));
    connect(pin_, &QCheckBox::clicked, this, [this](bool isOn) {
        Q_EMIT edited(isOn ? tr("Pin Node") : tr("Unpin Node"), withPin(game_, node_, isOn));
    });
    connect(add, &QPushButton::clicked, this,
            [this, add] { chooseSource(static_cast<int>(game_.recipe->nodes[node_].terms.size()), add); });
}

void SourcesView::showNode(const Game& game, NodeId node) {
    game_ = game;
    node_ = node;
    const ExpandedNode& expanded = game.recipe->nodes[node];
    const std::vector<TermFate> fates = Realiser(*game.recipe).fatesOf(node);
    pin_->setChecked(expanded.pinned);
    const float total =
        std::ranges::fold_left(expanded.terms | std::views::transform(&Term::weight), 0.0F, std::plus{});
    // Rows are reused, so that a slider survives the edits that it makes.
    while (rows_.size() < expanded.terms.size()) {
        addRow();
    }
    for (std::size_t term = 0; term < rows_.size(); ++term) {
        rows_[term]->setVisible(term < fates.size());
        if (term < fates.size()) {
            rows_[term]->showTerm(*game.recipe, expanded.terms[term],
                                  total > 0 ? expanded.terms[term].weight / total : 0, fates[term]);
        }
    }
}

void SourcesView::addRow() {
    const auto term = static_cast<int>(rows_.size());
    TermRow* row = rows_.emplace_back(new TermRow);
    list_->addWidget(row);
    connect(row->weight, &QSlider::valueChanged, this, [this, term](int percent) {
        Q_EMIT edited(tr("Change Weight"), withTermWeight(game_, node_, term, static_cast<float>(percent) / 100),
                      QString("weight %1 %2").arg(node_).arg(term));
    });
    connect(row->swap, &QToolButton::clicked, this, [this, term, row] { chooseSource(term, row->swap); });
}

void SourcesView::chooseSource(int term, QWidget* button) {
    const Game game = game_;
    const NodeId node = node_;
    QMenu menu;
    menu.setObjectName("sourceMenu");
    for (int index = 0; index < std::ssize(game.recipe->sources); ++index) {
        const GameGraph& source = *game.recipe->sources[index];
        for (NodeId id = 0; id < source.nodeCount(); ++id) {
            const Role wanted = game.recipe->nodes[node].role;
            if (areKin(source.nodes[id].role, wanted) || (isTerrain(source.nodes[id].role) && isTerrain(wanted))) {
                menu.addAction(portrait(source, id, 24, devicePixelRatio()),
                               toQt(describe(source, id)).replace('&', "&&"))
                    ->setData(QPoint(index, id));
            }
        }
    }
    const QAction* chosen = menu.exec(button->mapToGlobal(button->rect().bottomLeft()));
    if (chosen != nullptr && game.graph == game_.graph) {
        Q_EMIT edited(tr("Change Source"),
                      withTermSource(game, node, term, chosen->data().toPoint().x(), chosen->data().toPoint().y()));
    }
}

} // namespace triptych::games
