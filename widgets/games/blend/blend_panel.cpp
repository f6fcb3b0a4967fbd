#include "widgets/games/blend/blend_panel.h"

#include "core/games/expansion/blend_space.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/blend/blend_map.h"
#include "widgets/games/library/game_document.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace triptych::games {
namespace {

constexpr int kLabelWidth = 74;

QWidget* withPercentage(QSlider* slider) {
    QLabel* figure = mutedLabel();
    figure->setWordWrap(false);
    figure->setFixedWidth(32);
    figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto show = [figure](int percent) { figure->setText(QString("%1%").arg(percent)); };
    show(slider->value());
    QObject::connect(slider, &QSlider::valueChanged, figure, show);
    auto* row = new QWidget;
    row->setLayout(sideBySide({{slider, 1}, figure}, {.margins = QMargins(), .between = 2}));
    return row;
}

QFormLayout* compactForm(QWidget* parent) {
    auto* form = new QFormLayout(parent);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    return form;
}

QSlider* addSlider(QFormLayout* form, const QString& title, const QString& tip, float value) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, 100);
    slider->setValue(qRound(100 * value));
    slider->setToolTip(tip);
    slider->setAccessibleName(title);
    QLabel* label = mutedLabel(title);
    label->setWordWrap(false);
    label->setFixedWidth(kLabelWidth);
    label->setToolTip(tip);
    form->addRow(label, withPercentage(slider));
    return slider;
}

float shareOn(const QSlider* slider) {
    return static_cast<float>(slider->value()) / 100;
}

} // namespace

BlendPanel::BlendPanel(QWidget* parent)
    : QWidget(parent), goal_(new QComboBox), tasteBox_(new QWidget), expand_(primaryButton({})), mapBox_(new QWidget),
      map_(new BlendMap), again_(new QPushButton(icon("reroll"), tr("Search again from here"))) {
    goal_->setObjectName("goal");
    goal_->setAccessibleName(tr("Goal"));
    goal_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    expand_->setObjectName("expand");
    again_->setObjectName("searchAgain");
    again_->setToolTip(tr("Search on towards the goal below. Pinned nodes stay as they are."));
    QFormLayout* tastes = compactForm(tasteBox_);
    const Taste usual;
    tastes_ = {addSlider(tastes, tr("Novelty"), tr("How far the blend should be from the nearest of its sources"),
                         usual.novelty),
               addSlider(tastes, tr("Surprise"), tr("How thoroughly each node should mix the games"), usual.surprise),
               addSlider(tastes, tr("Value"),
                         tr("How much each parent’s mechanics should matter, in levels that are neither trivial nor "
                            "hopeless. Above zero, no step may make it unplayable."),
                         usual.playability)};

    mapBox_->setLayout(
        stacked({headingLabel(tr("Drag it between its parents")), map_, again_}, {.margins = QMargins(0, 0, 0, 8)}));
    // What comes and goes is on top, so that Expand stays under the pointer.
    setLayout(stacked({mapBox_, headingLabel(tr("Blend the ticked games")), goal_, tasteBox_, expand_},
                      {.margins = QMargins()}));

    connect(goal_, &QComboBox::currentIndexChanged, this, [this](int index) { tasteBox_->setVisible(index <= 0); });
    connect(expand_, &QPushButton::clicked, this,
            [this] { Q_EMIT isSearching_ ? stopRequested() : expandRequested(); });
    connect(again_, &QPushButton::clicked, this, &BlendPanel::searchAgainRequested);
}

void BlendPanel::setLibrary(const std::vector<Game>& games, int ticked) {
    const QString chosen = goal_->currentText();
    goal_->clear();
    goals_.clear();
    const auto offer = [this](const QString& text, Goal goal) {
        goals_.push_back(std::move(goal));
        goal_->addItem(text);
    };
    offer(tr("Invent a new game"), {});
    offer(tr("Match the level open in Levels"), {.isOpenLevel = true});
    for (const Game& game : games) {
        offer(tr("Match the levels of %1").arg(toQt(game.graph->name)), {game.graph, Half::Levels});
    }
    for (const Game& game : games) {
        offer(tr("Match the rules of %1").arg(toQt(game.graph->name)), {game.graph, Half::Rules});
    }
    goal_->setCurrentIndex(std::max(0, goal_->findText(chosen)));
    ticked_ = ticked;
    refreshButtons();
}

void BlendPanel::setDocument(const GameDocument& document) {
    const std::shared_ptr<const Blend>& recipe = document.game().recipe;
    mapBox_->setVisible(recipe != nullptr);
    mapBox_->setEnabled(recipe != nullptr);
    if (recipe) {
        map_->setBlend(document.home(), pointOf(*recipe));
    }
}

void BlendPanel::setSearching(bool isSearching) {
    isSearching_ = isSearching;
    refreshButtons();
}

void BlendPanel::refreshButtons() {
    const bool canExpand = ticked_ >= 2;
    const QString idle = canExpand ? tr("Expand") : tr("Tick two games or more");
    expand_->setText(isSearching_ ? tr("Stop") : idle);
    expand_->setIcon(isSearching_ || canExpand ? icon(isSearching_ ? "stop" : "sparkle", currentTheme().onAccent)
                                               : QIcon());
    expand_->setEnabled(isSearching_ || canExpand);
    again_->setEnabled(!isSearching_);
}

BlendPanel::Goal BlendPanel::goal() const {
    return goals_[goal_->currentIndex()];
}

Taste BlendPanel::taste() const {
    return {shareOn(tastes_[0]), shareOn(tastes_[1]), shareOn(tastes_[2])};
}

} // namespace triptych::games
