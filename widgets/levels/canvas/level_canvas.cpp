#include "widgets/levels/canvas/level_canvas.h"

#include "core/levels/map/roles.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/object_marks.h"
#include "widgets/levels/common/commands.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace triptych::levels {
namespace {

constexpr std::array kZoomSteps{2.0,  3.0,  4.0,  6.0,  8.0,  10.0, 12.0, 16.0,
                                20.0, 24.0, 32.0, 40.0, 48.0, 64.0, 96.0, 128.0};
constexpr int kMargin = 8;
constexpr double kLeastFittedWidth = 8;
constexpr double kMostFittedWidth = 48;
constexpr int kWheelNotch = 120;
constexpr double kReach = 7;
constexpr std::chrono::milliseconds kShortestFrame(30);

} // namespace

LevelCanvas::LevelCanvas(Workbench& bench, const Analyst& analyst, MapPainter& painter, QWidget* parent)
    : QAbstractScrollArea(parent), bench_(&bench), analyst_(&analyst), painter_(&painter), picker_(bench),
      tool_(&picker_), labels_(addSwitch("showLabels", tr("Labels of Objects"))),
      animation_(addSwitch("animateTiles", tr("Animated Tiles"))) {
    setObjectName("levelCanvas");
    setAccessibleName(tr("Level canvas"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or fitting the height would make it come and go.
    setMinimumSize(320, 160);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&analyst, &Analyst::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&bench, &Workbench::stampChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&bench.selection(), &Selection::chosen, viewport(), qOverload<>(&QWidget::update));
    connect(&nextFrame_, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    nextFrame_.setSingleShot(true);
    clock_.start();
}

QAction* LevelCanvas::addSwitch(const char* name, const QString& text) {
    QAction* action = addCommand(*this, {name, text}, [this] { viewport()->update(); });
    action->setCheckable(true);
    action->setChecked(true);
    return action;
}

void LevelCanvas::setTool(Tool& tool) {
    finishDrag();
    tool_ = &tool;
    viewport()->update();
}

void LevelCanvas::setOverlays(const Overlays& overlays) {
    overlays_ = overlays;
    viewport()->update();
}

void LevelCanvas::preview(const Suggestion* suggestion) {
    previewed_ = suggestion != nullptr ? std::optional(*suggestion) : std::nullopt;
    updateScrollRanges();
    viewport()->update();
}

const Map& LevelCanvas::shownMap() const {
    return previewed_ ? previewed_->map : map();
}

void LevelCanvas::refresh() {
    roles_.reset();
    updateScrollRanges();
    viewport()->update();
}

LevelCanvas::View LevelCanvas::view() const {
    return {cellWidth_, {horizontalScrollBar()->value(), verticalScrollBar()->value()}};
}

void LevelCanvas::setView(const View& view) {
    cellWidth_ = view.cellWidth;
    refresh();
    horizontalScrollBar()->setValue(view.scroll.x());
    verticalScrollBar()->setValue(view.scroll.y());
}

QSizeF LevelCanvas::cellSize() const {
    const double fitted = (viewport()->height() - (2.0 * kMargin)) / map().height * map().tileWidth / map().tileHeight;
    const double width = cellWidth_.value_or(std::clamp(fitted, kLeastFittedWidth, kMostFittedWidth));
    // Whole device pixels, so that no seams show between tiles.
    return MapPainter::cellSize(map(), std::floor(width * devicePixelRatioF()) / devicePixelRatioF());
}

QPointF LevelCanvas::origin() const {
    const QSizeF spare = viewport()->size() - MapPainter::boxOf(shownMap().area(), cellSize()).size();
    return {std::max<double>(kMargin, std::floor(spare.width() / 2)) - horizontalScrollBar()->value(),
            std::max<double>(kMargin, std::floor(spare.height() / 2)) - verticalScrollBar()->value()};
}

QRectF LevelCanvas::visibleCells() const {
    const QSizeF cell = cellSize();
    return QTransform::fromScale(1 / cell.width(), 1 / cell.height()).mapRect(QRectF(-origin(), viewport()->size()));
}

QPoint LevelCanvas::centreOf(Cell cell) const {
    return (origin() + MapPainter::boxOf({cell.x, cell.y, 1, 1}, cellSize()).center()).toPoint();
}

std::optional<Cell> LevelCanvas::hoveredCell() const {
    return pointer_ && map().area().contains(pointer_->cell) ? std::optional(pointer_->cell) : std::nullopt;
}

void LevelCanvas::zoomBy(int steps, std::optional<QPointF> anchor) {
    const QPointF fixed = anchor.value_or(QRectF(viewport()->rect()).center());
    const double before = cellSize().width();
    const QPointF inMap = fixed - origin();
    const auto nearest =
        steps > 0 ? std::ranges::upper_bound(kZoomSteps, before) - 1 : std::ranges::lower_bound(kZoomSteps, before);
    cellWidth_ =
        kZoomSteps[std::clamp<std::ptrdiff_t>(nearest - kZoomSteps.begin() + steps, 0, std::ssize(kZoomSteps) - 1)];
    const QPointF scroll = (inMap * cellSize().width() / before) + QPointF(kMargin, kMargin) - fixed;
    setView({cellWidth_, scroll.toPoint()});
}

void LevelCanvas::fit() {
    const QPointF centre = visibleCells().center();
    const double whole = std::max(1.0, (viewport()->width() - (2.0 * kMargin)) / map().width);
    setView({!cellWidth_ && whole < cellSize().width() ? std::optional(whole) : std::nullopt});
    centreOn(centre);
}

void LevelCanvas::centreOn(QPointF cells) {
    const QPointF point(cells.x() * cellSize().width(), cells.y() * cellSize().height());
    setView({cellWidth_, (point + QPointF(kMargin, kMargin)).toPoint() - viewport()->rect().center()});
}

void LevelCanvas::updateScrollRanges() {
    const QSize content =
        MapPainter::boxOf(shownMap().area(), cellSize()).size().toSize() + QSize(2 * kMargin, 2 * kMargin);
    const auto fit = [this](QScrollBar* bar, int length, int page) {
        bar->setRange(0, std::max(0, length - page));
        bar->setPageStep(page);
        bar->setSingleStep(qRound(cellSize().width()));
    };
    fit(horizontalScrollBar(), content.width(), viewport()->width());
    fit(verticalScrollBar(), content.height(), viewport()->height());
    Q_EMIT viewChanged();
}

void LevelCanvas::resizeEvent(QResizeEvent* /*event*/) {
    updateScrollRanges();
}

void LevelCanvas::scrollContentsBy(int /*dx*/, int /*dy*/) {
    viewport()->update();
    Q_EMIT viewChanged();
}

const QPixmap& LevelCanvas::backdrop(const Map& shown) {
    const Theme theme = currentTheme();
    const Outlook outlook{viewport()->size() * devicePixelRatioF(),
                          MapPainter::boxOf(shown.area(), cellSize()).translated(origin()),
                          cellSize(),
                          shown.background,
                          shown.hasOwnArt(),
                          theme.isDark};
    if (std::exchange(outlook_, outlook) != outlook) {
        backdrop_ = QPixmap(outlook.pixels);
        backdrop_.setDevicePixelRatio(devicePixelRatioF());
        backdrop_.fill(theme.canvas);
        QPainter painter(&backdrop_);
        painter.translate(origin());
        MapPainter::paintSky(painter, shown, outlook.cell, theme.isDark);
    }
    return backdrop_;
}

void LevelCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    const Theme theme = currentTheme();
    const Map& shown = shownMap();
    const QSizeF cell = cellSize();
    const QRect cells = visibleCells().toAlignedRect();
    const Area visible = Area{cells.x(), cells.y(), cells.width(), cells.height()}.intersected(shown.area());
    painter.drawPixmap(0, 0, backdrop(shown));
    painter.translate(origin());
    const std::chrono::milliseconds time(animation_->isChecked() ? clock_.elapsed() : 0);
    if (const auto holds = painter_->paint(painter, shown, visible, cell, true, time);
        holds && animation_->isChecked()) {
        nextFrame_.start(std::max(*holds, kShortestFrame));
    }
    if (overlays_.roles && !previewed_ && !shown.hasOwnArt()) {
        if (!roles_) {
            roles_ = flatten(shown).tiles;
        }
        painter.fillRect(MapPainter::boxOf(visible, cell), withAlpha(theme.canvas, 0.72));
        painter_->paintRoles(painter, *shown.game, *roles_, visible, cell);
    }
    if (overlays_.grid) {
        paintGrid(painter, visible, cell);
    }
    paintLocks(painter, shown.lockedColumns, visible, cell);
    if (previewed_) {
        paintProposed(painter, previewed_->changed, cell);
        return;
    }
    paintAnalysis(painter, analyst_->analysis(), overlays_, visible, cell);
    if (labels_->isChecked()) {
        paintWays(painter, shown, bench_->selection(), cell);
        paintLabels(painter, shown, pointer_ ? objectAt(shown, pointer_->point) : std::nullopt,
                    QRectF(-origin(), viewport()->size()), cell);
    }
    paintSelection(painter, cell);
    paintCursor(painter, cell);
}

void LevelCanvas::paintSelection(QPainter& painter, QSizeF cell) const {
    const QColor accent = currentTheme().accent;
    paintChosen(painter, map(), bench_->selection(), cell);
    const auto& selected = bench_->document().selection();
    if (const auto box = selected && !tool_->band() ? MapBox::of(map(), *selected) : tool_->band()) {
        painter.setBrush(withAlpha(accent, 0.06));
        for (const QPen& pen : {QPen(Qt::white, 2), QPen(accent, 2, Qt::DashLine)}) { // To show on any art.
            painter.setPen(pen);
            painter.drawRect(onCanvas(map(), *box, cell));
        }
    }
}

void LevelCanvas::paintCursor(QPainter& painter, QSizeF cell) {
    if (!pointer_ || panReady_ || panningFrom_ || (dragging_ == nullptr && !hoveredCell())) {
        return;
    }
    const Tool& tool = dragging_ != nullptr ? *dragging_ : *tool_;
    const Area footprint = tool.footprint(*pointer_);
    if (tool.showsStamp() && dragging_ == nullptr) {
        paintInHand(painter, *painter_, *bench_, footprint, cell);
    }
    if (!footprint.empty()) {
        painter.setPen(QPen(currentTheme().accent, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(MapPainter::boxOf(footprint, cell));
    }
}

Pointer LevelCanvas::pointerAt(const QMouseEvent& event) const {
    const QPointF inMap = event.position() - origin();
    const QPointF cells(inMap.x() / cellSize().width(), inMap.y() / cellSize().height());
    return {.cell = {qFloor(cells.x()), qFloor(cells.y())},
            .point = {cells.x() * map().tileWidth, cells.y() * map().tileHeight},
            .modifiers = event.modifiers(),
            .reach = kReach * map().tileWidth / cellSize().width()};
}

void LevelCanvas::mousePressEvent(QMouseEvent* event) {
    if (dragButton_ != Qt::NoButton) {
        return;
    }
    dragButton_ = event->button();
    pointer_ = pointerAt(*event);
    if (event->button() == Qt::MiddleButton || panReady_) {
        panningFrom_ = event->pos() + view().scroll;
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (event->button() == Qt::LeftButton || event->button() == Qt::RightButton) {
        dragging_ = event->button() == Qt::RightButton ? &picker_ : tool_;
        dragging_->press(*pointer_);
    }
    viewport()->update();
}

void LevelCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (panningFrom_) {
        setView({cellWidth_, *panningFrom_ - event->pos()});
        return;
    }
    pointer_ = pointerAt(*event);
    if (dragging_ == nullptr && !panReady_) {
        viewport()->setCursor(tool_->cursorAt(*pointer_));
    } else if (dragging_ != nullptr) {
        dragging_->drag(*pointer_);
        // Dragging past an edge scrolls.
        const QRect inside = viewport()->rect();
        const QPoint nearest(std::clamp(event->pos().x(), 0, inside.right()),
                             std::clamp(event->pos().y(), 0, inside.bottom()));
        if (nearest != event->pos()) {
            setView({cellWidth_, view().scroll + ((event->pos() - nearest) / 4)});
        }
    }
    viewport()->update();
    Q_EMIT hovered();
}

void LevelCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == dragButton_) {
        pointer_ = pointerAt(*event);
        finishDrag();
    }
}

void LevelCanvas::finishDrag() {
    dragButton_ = Qt::NoButton;
    panningFrom_.reset();
    setPanReady(panReady_);
    if (Tool* tool = std::exchange(dragging_, nullptr)) {
        tool->release(*pointer_);
    }
}

void LevelCanvas::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        wheelRemainder_ += event->angleDelta().y();
        if (const int steps = wheelRemainder_ / kWheelNotch; steps != 0) {
            wheelRemainder_ %= kWheelNotch;
            zoomBy(steps, event->position());
        }
    } else if (event->angleDelta().x() == 0 &&
               (event->modifiers().testFlag(Qt::ShiftModifier) || verticalScrollBar()->maximum() == 0)) {
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - event->angleDelta().y());
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void LevelCanvas::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, Cell> kSteps{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (event->key() == Qt::Key_Space) {
        setPanReady(true);
    } else if (event->key() == Qt::Key_Escape && dragging_ != nullptr) {
        bench_->document().cancelStroke();
        finishDrag();
    } else if (event->key() == Qt::Key_Escape) {
        bench_->document().select(std::nullopt);
        bench_->selection().choose({});
    } else if (kSteps.contains(event->key()) && !bench_->selection().isEmpty() && dragging_ == nullptr) {
        bench_->selection().nudge(kSteps.at(event->key()), event->modifiers().testFlag(Qt::ControlModifier));
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void LevelCanvas::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        setPanReady(false);
    }
}

void LevelCanvas::focusOutEvent(QFocusEvent* /*event*/) {
    panReady_ = false;
    finishDrag();
}

void LevelCanvas::setPanReady(bool isReady) {
    panReady_ = isReady;
    if (!panningFrom_) {
        viewport()->setCursor(isReady ? Qt::OpenHandCursor : Qt::ArrowCursor);
    }
    viewport()->update();
}

bool LevelCanvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave && dragging_ == nullptr) {
        pointer_.reset();
        viewport()->update();
        Q_EMIT hovered();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

} // namespace triptych::levels
