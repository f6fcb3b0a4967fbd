#include "widgets/games/graph/graph_browser.h"

#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QSplitter>
#include <QToolButton>

namespace triptych::games {
namespace {

QString meaningOf(EdgeType type) {
    switch (type) {
    case EdgeType::Shape:
        return GraphBrowser::tr("G edges: the shapes that a thing forms in levels.");
    case EdgeType::Offset:
        return GraphBrowser::tr("D edges: where one thing tends to lie from another.");
    case EdgeType::Count:
        return GraphBrowser::tr("N edges: how many of a thing half a screen holds.");
    case EdgeType::Condition:
        return GraphBrowser::tr("Conditions: the “when” of a rule.");
    case EdgeType::Effect:
        return GraphBrowser::tr("Effects: what a rule then does.");
    }
    return {};
}

QToolButton* iconButton(std::string_view name, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(toQt(name));
    button->setIcon(icon(name));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    return button;
}

/// A tick box in the colour of the edges that it shows.
QIcon switchIcon(const QColor& colour) {
    QIcon made;
    for (const QIcon::State state : {QIcon::Off, QIcon::On}) {
        QPixmap box(44, 44);
        box.fill(Qt::transparent);
        QPainter painter(&box);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colour, 6));
        painter.setBrush(state == QIcon::On ? QBrush(colour) : QBrush());
        painter.drawRoundedRect(box.rect().adjusted(3, 3, -3, -3), 8, 8);
        if (state == QIcon::On) {
            painter.setPen(QPen(Qt::white, 6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(QPolygon({{11, 23}, {19, 31}, {33, 14}}));
        }
        painter.end();
        made.addPixmap(box, QIcon::Normal, state);
    }
    return made;
}

} // namespace

GraphBrowser::GraphBrowser(QWidget* parent)
    : QWidget(parent), canvas_(new GraphCanvas), other_(new GraphCanvas),
      compare_(iconButton("compare", tr("Compare with another game, side by side"))),
      differ_(iconButton("difference", tr("Show only what differs from a parent"))) {
    canvas_->setObjectName("canvas");
    other_->setObjectName("comparedCanvas");
    other_->hide();
    auto* search = new QLineEdit;
    search->setObjectName("nodeSearch");
    search->setPlaceholderText(tr("Find a node"));
    search->setAccessibleName(search->placeholderText());
    search->setClearButtonEnabled(true);
    search->setMaximumWidth(150);
    QToolButton* focus = iconButton("focus-node", tr("Show only the selected node and its neighbours"));
    focus->setCheckable(true);
    QToolButton* fit = iconButton("fit-graph", tr("Fit the whole graph"));
    compare_->setPopupMode(QToolButton::InstantPopup);
    compare_->setMenu(new QMenu(this));

    differ_->setPopupMode(QToolButton::InstantPopup);
    differ_->setMenu(new QMenu(tr("Only What &Differs From"), this));

    QBoxLayout* tools = sideBySide({Stretch(), search, differ_, focus, fit, compare_}, {QMargins(6, 4, 6, 4), 2});
    for (int type = 0; type < kEdgeTypeCount; ++type) {
        tools->insertWidget(type, filters_.emplace_back(makeFilter(static_cast<EdgeType>(type))));
    }

    auto* canvases = new QSplitter;
    canvases->setChildrenCollapsible(false);
    setLayout(stacked({tools, {canvases, 1}}, {.margins = QMargins(), .between = 0}));

    for (GraphCanvas* canvas : {canvas_, other_}) {
        canvases->addWidget(canvas);
        connect(search, &QLineEdit::textChanged, canvas, &GraphCanvas::setSearch);
        connect(focus, &QToolButton::toggled, canvas, &GraphCanvas::setFocused);
        connect(fit, &QToolButton::clicked, canvas, &GraphCanvas::fit);
    }
    connect(search, &QLineEdit::returnPressed, canvas_, &GraphCanvas::selectNextMatch);
    connect(focus, &QToolButton::toggled, this, [this](bool isOn) {
        if (isOn && canvas_->selected() == kNoNode) {
            canvas_->select(0);
        }
        canvas_->fit();
    });
    connect(other_, &GraphCanvas::selectionChanged, this,
            [this](NodeId node) { Q_EMIT comparedNodeSelected(compared_, node); });
    connect(canvas_, &GraphCanvas::selectionChanged, this, [this] {
        const QSignalBlocker quietly(other_);
        other_->select(kNoNode);
    });
}

QToolButton* GraphBrowser::makeFilter(EdgeType type) {
    auto* button = new QToolButton;
    button->setObjectName("show " + toQt(edgeTypeKey(type)));
    button->setText(edgeTypeTitle(type));
    button->setToolTip(meaningOf(type) + tr(" Click to hide or show them."));
    button->setCheckable(true);
    button->setChecked(true);
    button->setAccessibleName(edgeTypeTitle(type));
    button->setIcon(switchIcon(edgeColour(type)));
    button->setIconSize({11, 11});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setStyleSheet("QToolButton { font-size: 11px; color: palette(placeholder-text); padding: 3px 0; }"
                          "QToolButton:checked { color: palette(text); }"
                          "QToolButton:checked:!hover { background: none; }");
    connect(button, &QToolButton::toggled, this, [this, type](bool isShown) {
        shownTypes_[std::to_underlying(type)] = isShown;
        canvas_->setShownTypes(shownTypes_);
        other_->setShownTypes(shownTypes_);
    });
    return button;
}

void GraphBrowser::setGame(const Game& game, bool isAnother) {
    game_ = game;
    if (isAnother) {
        parent_ = -1;
        offerParents();
    }
    difference_ = parent_ >= 0 ? std::optional(differenceFrom(game, parent_)) : std::nullopt;
    differ_->setIcon(icon("difference", difference_ ? currentTheme().accent : QColor()));
    canvas_->setGame(game, isAnother, difference());
}

void GraphBrowser::offerParents() {
    QMenu* menu = differ_->menu();
    menu->clear();
    delete menu->findChild<QActionGroup*>();
    auto* choices = new QActionGroup(menu);
    const auto offer = [&](const QString& text, int parent) {
        QAction* action = choices->addAction(menu->addAction(text, this, [this, parent] {
            parent_ = parent;
            setGame(game_, false);
            canvas_->fit();
            Q_EMIT differenceChosen();
        }));
        action->setCheckable(true);
        action->setChecked(parent == parent_);
    };
    for (int parent = 0; game_.recipe && parent < std::ssize(game_.recipe->sources); ++parent) {
        offer(toQt(game_.recipe->sources[parent]->name).replace('&', "&&"), parent);
    }
    menu->addSeparator();
    offer(tr("Show Everything"), -1);
    differ_->setVisible(game_.recipe != nullptr);
    menu->menuAction()->setEnabled(game_.recipe != nullptr);
}

std::vector<GraphFigure> GraphBrowser::figures() const {
    std::vector figures{canvas_->figure()};
    if (!other_->isHidden()) {
        figures.push_back(other_->figure());
    }
    return figures;
}

void GraphBrowser::focusSearch() {
    auto* search = findChild<QLineEdit*>();
    search->setFocus();
    search->selectAll();
}

void GraphBrowser::setCompact(bool isCompact) {
    for (QToolButton* filter : std::as_const(filters_)) {
        filter->setToolButtonStyle(isCompact ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    }
}

void GraphBrowser::setLibrary(std::vector<Game> games) {
    library_ = std::move(games);
    QMenu* menu = compare_->menu();
    menu->clear();
    for (int index = 0; index < std::ssize(library_); ++index) {
        menu->addAction(toQt(library_[index].graph->name).replace('&', "&&"), this,
                        [this, index] { compareWith(index); });
    }
    menu->addSeparator();
    menu->addAction(tr("Stop Comparing"), this, [this] { compareWith(-1); });
}

void GraphBrowser::compareWith(int index) {
    other_->select(kNoNode);
    other_->setVisible(index >= 0);
    if (index < 0) {
        return;
    }
    compared_ = library_[index];
    other_->setGame(compared_, true);
    static_cast<QSplitter*>(other_->parentWidget())->setSizes({width(), width()});
}

} // namespace triptych::games
