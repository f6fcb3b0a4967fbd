#include "widgets/cards/frame/frame_canvas.h"

#include "widgets/cards/frame/part_shelf.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/card_plan.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>

namespace triptych::cards {
namespace {

constexpr double kReach = 6;
constexpr double kSmallest = 1;
constexpr Qt::Edges kAllEdges = Qt::LeftEdge | Qt::TopEdge | Qt::RightEdge | Qt::BottomEdge;

QRectF rectOf(const FrameBox& box) {
    return {box.x, box.y, box.width, box.height};
}

FrameBox boxOf(const QRectF& rect) {
    const auto tidy = [](double length) { return std::round(length * 100) / 100; };
    return {tidy(rect.x()), tidy(rect.y()), tidy(rect.width()), tidy(rect.height())};
}

/// Its start, middle and end.
std::array<double, 3> linesOf(const QRectF& box, Qt::Orientation along) {
    return along == Qt::Horizontal ? std::array{box.left(), box.center().x(), box.right()}
                                   : std::array{box.top(), box.center().y(), box.bottom()};
}

Qt::CursorShape cursorFor(Qt::Edges edges) {
    const bool isAcross = edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
    const bool isDown = edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
    if (isAcross && isDown) {
        return edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
    }
    return isAcross ? Qt::SizeHorCursor : (isDown ? Qt::SizeVerCursor : Qt::ArrowCursor);
}

} // namespace

FrameCanvas::FrameCanvas(FrameDraft& draft, QWidget* parent) : QWidget(parent), draft_(&draft) {
    setObjectName("frameCanvas");
    setAccessibleName(tr("The frame. Arrow keys move the selected part, and with Shift resize it."));
    setAcceptDrops(true);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&draft, &FrameDraft::changed, this, &FrameCanvas::redraw);
}

QSizeF FrameCanvas::cardSize() const {
    const QSizeF size(draft_->frame().width, draft_->frame().height);
    return draft_->layout().arrangement == FrameLayout::Arrangement::Upright ? size : size.transposed();
}

QTransform FrameCanvas::toWidget() const {
    constexpr int kMargin = 14;
    const QSizeF size = cardSize().scaled(width() - 2 * kMargin, height() - 2 * kMargin, Qt::KeepAspectRatio);
    const double scale = size.width() / cardSize().width();
    return {scale, 0, 0, scale, std::round((width() - size.width()) / 2), std::round((height() - size.height()) / 2)};
}

void FrameCanvas::redraw() {
    CardStyle style = draft_->style();
    style.draftLayout = draft_->layoutIndex();
    Card card = draft_->samples().cards.at(draft_->sampleIndex());
    if (!sharesOneSide(card) && std::ranges::any_of(draft_->layout().parts, &FramePart::face)) {
        card.faces.resize(1); // The parts of a second face need one to show.
        addSecondFace(card, "split", card.front());
    }
    const int width = std::max(1, qRound(draft_->frame().width * toWidget().m11() * devicePixelRatioF()));
    drawing_.run([style, card, width](const Job&) { return renderToRead(style, card, 0, width); },
                 [this](QImage picture) {
                     picture_ = std::move(picture);
                     update();
                 });
    update();
}

void FrameCanvas::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void FrameCanvas::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    const QTransform view = toWidget();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(view.mapRect(QRectF(QPointF(), cardSize())), picture_);
    if (underMouse()) { // Parts that this card leaves out can be found too.
        painter.setPen(QPen(QColor(128, 128, 128, 170), 1, Qt::DotLine));
        for (const FramePart& part : draft_->layout().parts) {
            painter.drawRect(view.mapRect(rectOf(part.box)));
        }
    }
    painter.setPen(theme.warning);
    for (const QLineF& guide : guides_) {
        painter.drawLine(view.map(guide));
    }
    if (const FramePart* part = draft_->part()) {
        const QRectF box = view.mapRect(rectOf(part->box));
        for (const QPen& pen : {QPen(Qt::white, 3), QPen(theme.accent, 1)}) {
            painter.setPen(pen);
            painter.drawRect(box);
        }
        painter.setBrush(Qt::white);
        for (const double x : linesOf(box, Qt::Horizontal)) {
            for (const double y : linesOf(box, Qt::Vertical)) {
                if (QPointF(x, y) != box.center()) {
                    painter.drawRect(QRectF(x - 3, y - 3, 6, 6));
                }
            }
        }
    }
}

/// The smallest part there, so that one on top of a background can be reached whatever their order.
int FrameCanvas::partAt(QPointF point) const {
    const auto& parts = draft_->layout().parts;
    int found = -1;
    double least = std::numeric_limits<double>::max();
    for (int index = 0; index < std::ssize(parts); ++index) {
        const QRectF box = toWidget().mapRect(rectOf(parts[index].box));
        const double area = box.width() * box.height() * (index == draft_->partIndex() ? 0.6 : 1);
        if (box.contains(point) && area <= least) {
            found = index;
            least = area;
        }
    }
    return found;
}

Qt::Edges FrameCanvas::handleAt(QPointF point) const {
    const QRectF box = draft_->part() == nullptr ? QRectF() : toWidget().mapRect(rectOf(draft_->part()->box));
    Qt::Edges edges;
    if (!box.isNull() && box.adjusted(-kReach, -kReach, kReach, kReach).contains(point)) {
        const double across = std::min(kReach, box.width() / 4);
        const double down = std::min(kReach, box.height() / 4);
        edges.setFlag(Qt::LeftEdge, point.x() < box.left() + across);
        edges.setFlag(Qt::RightEdge, point.x() > box.right() - across);
        edges.setFlag(Qt::TopEdge, point.y() < box.top() + down);
        edges.setFlag(Qt::BottomEdge, point.y() > box.bottom() - down);
    }
    return edges;
}

void FrameCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    const Qt::Edges handle = handleAt(event->position());
    if (!handle) {
        draft_->selectPart(partAt(event->position()));
    }
    if (const FramePart* part = draft_->part()) {
        drag_ = Drag{event->position(), rectOf(part->box), handle ? handle : kAllEdges};
        ++drags_;
    }
}

/// The nearest shift that lines a dragged edge or middle up with the card or another part, or else whole tenths.
double FrameCanvas::snapped(double shift, Qt::Orientation along) {
    const bool isAcross = along == Qt::Horizontal;
    const std::array isDragged{drag_->edges.testFlag(isAcross ? Qt::LeftEdge : Qt::TopEdge), drag_->edges == kAllEdges,
                               drag_->edges.testFlag(isAcross ? Qt::RightEdge : Qt::BottomEdge)};
    std::vector others{QRectF(QPointF(), panelSizeOf(draft_->frame(), draft_->layout()))};
    for (const FramePart& part : draft_->layout().parts) {
        if (&part != draft_->part()) {
            others.push_back(rectOf(part.box));
        }
    }
    double best = std::round(shift * 10) / 10;
    double nearest = 4 / toWidget().m11();
    std::optional<double> guide;
    for (const auto& [own, counts] : std::views::zip(linesOf(drag_->box, along), isDragged)) {
        for (const QRectF& other : others) {
            for (const double line : linesOf(other, along)) {
                if (counts && std::abs(own + shift - line) < nearest) {
                    nearest = std::abs(own + shift - line);
                    best = line - own;
                    guide = line;
                }
            }
        }
    }
    if (guide) {
        guides_.push_back(isAcross ? QLineF(*guide, 0, *guide, cardSize().height())
                                   : QLineF(0, *guide, cardSize().width(), *guide));
    }
    return best;
}

void FrameCanvas::mouseMoveEvent(QMouseEvent* event) {
    update();
    if (!drag_ || draft_->part() == nullptr) {
        setCursor(cursorFor(handleAt(event->position())));
        return;
    }
    const QPointF pixels = event->position() - drag_->start;
    drag_->hasMoved = drag_->hasMoved || pixels.manhattanLength() > 3;
    if (!drag_->hasMoved) {
        return;
    }
    guides_.clear();
    QPointF shift = pixels / toWidget().m11();
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        shift = {snapped(shift.x(), Qt::Horizontal), snapped(shift.y(), Qt::Vertical)};
    }
    QRectF box = drag_->box;
    const Qt::Edges edges = drag_->edges;
    if (edges == kAllEdges) { // Some of it stays on the card.
        box.moveTo(std::clamp(box.x() + shift.x(), kSmallest - box.width(), cardSize().width() - kSmallest),
                   std::clamp(box.y() + shift.y(), kSmallest - box.height(), cardSize().height() - kSmallest));
    } else {
        box.adjust(edges.testFlag(Qt::LeftEdge) ? std::min(shift.x(), box.width() - kSmallest) : 0,
                   edges.testFlag(Qt::TopEdge) ? std::min(shift.y(), box.height() - kSmallest) : 0,
                   edges.testFlag(Qt::RightEdge) ? std::max(shift.x(), kSmallest - box.width()) : 0,
                   edges.testFlag(Qt::BottomEdge) ? std::max(shift.y(), kSmallest - box.height()) : 0);
    }
    draft_->change(
        edges == kAllEdges ? tr("Move") : tr("Resize"),
        [&](FrameDraft::State& state) { state.part().box = boxOf(box); }, QString("drag %1").arg(drags_));
}

void FrameCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_.reset();
    guides_.clear();
    update();
}

void FrameCanvas::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, QPointF> steps{
        {Qt::Key_Left, {-0.2, 0}}, {Qt::Key_Right, {0.2, 0}}, {Qt::Key_Up, {0, -0.2}}, {Qt::Key_Down, {0, 0.2}}};
    if (draft_->part() == nullptr || !steps.contains(event->key())) {
        QWidget::keyPressEvent(event);
        return;
    }
    const QPointF step = steps.at(event->key());
    QRectF box = rectOf(draft_->part()->box);
    const bool resizes = event->modifiers().testFlag(Qt::ShiftModifier);
    resizes ? box.setSize((box.size() + QSizeF(step.x(), step.y())).expandedTo({0.2, 0.2})) : box.translate(step);
    draft_->change(
        resizes ? tr("Resize") : tr("Move"), [&](FrameDraft::State& state) { state.part().box = boxOf(box); }, "keys");
}

void FrameCanvas::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(PartShelf::canPlace(*event->mimeData()));
}

void FrameCanvas::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    setFocus();
    Q_EMIT dropped(*event->mimeData(), toWidget().inverted().map(event->position()));
}

} // namespace triptych::cards
