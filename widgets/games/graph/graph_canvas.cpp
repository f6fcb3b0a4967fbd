#include "widgets/games/graph/graph_canvas.h"

#include "core/games/explain/description.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace triptych::games {
namespace {

constexpr double kLeastZoom = 0.08;
constexpr double kMostZoom = 4;
constexpr double kClickSlack = 4;
constexpr int kCaptionHeight = 22;

} // namespace

GraphCanvas::GraphCanvas(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 90);
    setAccessibleName(tr("Game graph"));
}

void GraphCanvas::setGame(const Game& game, bool isAnother, const Difference* difference) {
    if (isAnother) {
        graph_ = {};
    }
    graph_.setGame(game, difference);
    game_ = game;
    difference_ = difference != nullptr ? captionOf(*difference) : QString();
    look_.hovered = kNoNode;
    if (isAnother || look_.selected >= graph_.nodeCount()) {
        look_.selected = kNoNode;
        fit();
    } else if (followsSize_) {
        fit();
    }
    update();
}

GraphFigure GraphCanvas::figure() const {
    GraphFigure figure{graph_,
                       {.shownTypes = look_.shownTypes,
                        .selected = look_.selected,
                        .focused = look_.focused,
                        .search = look_.search,
                        .zoom = look_.zoom}};
    const QRectF whole = graph_.bounds(look_);
    figure.area = whole.intersects(visibleScene()) ? whole & visibleScene() : whole;
    figure.title = toQt(game_.graph->name);
    figure.credit = toQt(game_.graph->credit);
    QStringList parts{difference_.isEmpty() && game_.recipe ? toQt(lineageOf(game_)) + '.' : difference_};
    if (look_.selected != kNoNode) {
        parts << (look_.focused ? tr("Only %1 and its neighbours.") : tr("The arrows of %1."))
                     .arg(toQt(game_.graph->nodes[look_.selected].name));
    }
    if (!look_.search.isEmpty()) {
        parts << tr("Things that match “%1”.").arg(look_.search);
    }
    if (!visibleScene().contains(whole.adjusted(20, 20, -20, -20))) {
        parts << tr("A detail.");
    }
    figure.caption = parts.join(' ').trimmed();
    return figure;
}

void GraphCanvas::setShownTypes(std::bitset<kEdgeTypeCount> types) {
    look_.shownTypes = types;
    update();
}

void GraphCanvas::setFocused(bool isFocused) {
    look_.focused = isFocused;
    update();
}

void GraphCanvas::setSearch(const QString& text) {
    look_.search = text.trimmed();
    update();
}

void GraphCanvas::setGlow(std::vector<float> glow) {
    if (std::exchange(look_.glow, std::move(glow)) != look_.glow) {
        update();
    }
}

void GraphCanvas::select(NodeId node) {
    if (std::exchange(look_.selected, node) == node) {
        return;
    }
    update();
    Q_EMIT selectionChanged(node);
}

void GraphCanvas::selectNextMatch() {
    for (int step = 1; step <= graph_.nodeCount() && !look_.search.isEmpty(); ++step) {
        if (const NodeId node = (look_.selected + step) % graph_.nodeCount(); graph_.matches(node, look_.search)) {
            select(node);
            look_.zoom = std::max(look_.zoom, 1.0);
            centreOn(graph_.boxOf(node).center());
            return;
        }
    }
}

void GraphCanvas::fit() {
    const QRectF bounds = graph_.bounds(look_);
    look_.zoom =
        std::clamp(std::min(width() / bounds.width(), (height() - kCaptionHeight) / bounds.height()), kLeastZoom, 1.2);
    centreOn(bounds.center() + QPointF(0, kCaptionHeight / 2.0 / look_.zoom));
    followsSize_ = true;
}

void GraphCanvas::zoomBy(double factor, QPointF about) {
    const QPointF anchor = toScene(about);
    look_.zoom = std::clamp(look_.zoom * factor, kLeastZoom, kMostZoom);
    centreOn(centre_ + anchor - toScene(about));
}

void GraphCanvas::centreOn(QPointF point) {
    centre_ = point;
    followsSize_ = false;
    update();
}

QTransform GraphCanvas::sceneToView() const {
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(look_.zoom, look_.zoom)
        .translate(-centre_.x(), -centre_.y());
}

QRectF GraphCanvas::visibleScene() const {
    return sceneToView().inverted().mapRect(QRectF(rect()));
}

QPoint GraphCanvas::positionOf(NodeId node) const {
    return sceneToView().map(graph_.boxOf(node).center()).toPoint();
}

QRectF GraphCanvas::minimapBox() const {
    if (visibleScene().contains(graph_.bounds().adjusted(20, 20, -20, -20))) {
        return {};
    }
    const QSizeF size = graph_.bounds().size().scaled(140, 90, Qt::KeepAspectRatio);
    return {QPointF(width() - size.width() - 10, height() - size.height() - 10), size};
}

void GraphCanvas::paintEvent(QPaintEvent*) {
    const Theme theme = currentTheme();
    look_.island = theme.window;
    look_.border = theme.border;
    look_.text = theme.text;
    look_.muted = theme.muted;
    look_.accent = theme.accent;
    QPainter painter(this);
    painter.setClipRect(rect()); // With a plain clip of its own, Qt writes hairlines straight into the pixels.
    painter.fillRect(rect(), theme.canvas);
    painter.save();
    painter.setTransform(sceneToView());
    tally_ = graph_.paint(painter, visibleScene(), look_);
    painter.restore();

    QString caption = difference_.isEmpty() && game_.graph ? toQt(game_.graph->name) : difference_;
    const auto isFound = [this](NodeId node) { return graph_.matches(node, look_.search); };
    if (!look_.search.isEmpty() && std::ranges::none_of(std::views::iota(0, graph_.nodeCount()), isFound)) {
        caption += tr("  ·  No node matches “%1”").arg(look_.search);
    } else if (tally_.drawn < tally_.total && !look_.focused) {
        caption += tr("  ·  The strongest %1 of %2 arrows. Point at a node to see its own.")
                       .arg(tally_.drawn)
                       .arg(tally_.total);
    }
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    caption = painter.fontMetrics().elidedText(caption, Qt::ElideRight, width() - 16);
    const QRect box(0, height() - kCaptionHeight, painter.fontMetrics().horizontalAdvance(caption) + 16,
                    kCaptionHeight);
    painter.fillRect(box, withAlpha(theme.canvas, 0.85));
    painter.setPen(theme.muted);
    painter.drawText(box, Qt::AlignCenter, caption);
    paintMinimap(painter);
}

void GraphCanvas::paintMinimap(QPainter& painter) const {
    const QRectF box = minimapBox();
    if (box.isEmpty()) {
        return;
    }
    const Theme theme = currentTheme();
    const QRectF bounds = graph_.bounds();
    const double scale = box.width() / bounds.width();
    const QTransform shrink =
        QTransform::fromTranslate(box.x(), box.y()).scale(scale, scale).translate(-bounds.x(), -bounds.y());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(box, 5, 5);
    for (NodeId node = 0; node < graph_.nodeCount(); ++node) {
        painter.fillRect(shrink.mapRect(graph_.boxOf(node)),
                         node == look_.selected ? theme.accent : withAlpha(theme.muted, shows(node) ? 0.6 : 0));
    }
    painter.setPen(theme.accent);
    painter.setBrush(withAlpha(theme.accent, 0.12));
    painter.drawRect(shrink.mapRect(visibleScene()) & box);
}

void GraphCanvas::resizeEvent(QResizeEvent*) {
    if (followsSize_) {
        fit();
    }
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
    lastPoint_ = event->position();
    travelled_ = 0;
    const NodeId node = graph_.nodeAt(toScene(lastPoint_), look_);
    if (minimapBox().contains(lastPoint_)) {
        drag_ = Drag::Minimap;
        mouseMoveEvent(event);
    } else if (node != kNoNode && event->button() == Qt::LeftButton) {
        drag_ = Drag::Node;
        select(node);
    } else {
        drag_ = Drag::View;
    }
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(lastPoint_, event->position());
    travelled_ += step.manhattanLength();
    if (drag_ == Drag::View && travelled_ > kClickSlack) {
        centreOn(centre_ - step / look_.zoom);
    } else if (drag_ == Drag::Node && travelled_ > kClickSlack && look_.selected != kNoNode) {
        graph_.moveNode(look_.selected, graph_.boxOf(look_.selected).center() + step / look_.zoom);
        centreOn(centre_);
    } else if (const QRectF box = minimapBox(); drag_ == Drag::Minimap && !box.isEmpty()) {
        centreOn(graph_.bounds().topLeft() + (lastPoint_ - box.topLeft()) * graph_.bounds().width() / box.width());
    } else if (drag_ == Drag::None) {
        const NodeId node = graph_.nodeAt(toScene(lastPoint_), look_);
        setCursor(node == kNoNode ? Qt::OpenHandCursor : Qt::PointingHandCursor);
        if (std::exchange(look_.hovered, node) != node) {
            update();
        }
    }
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent*) {
    if (std::exchange(drag_, Drag::None) == Drag::View && travelled_ <= kClickSlack) {
        select(kNoNode);
    }
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (graph_.nodeAt(toScene(event->position()), look_) == kNoNode) {
        fit();
    } else {
        zoomBy(std::max(1.0, 1.6 / look_.zoom), event->position());
    }
}

void GraphCanvas::leaveEvent(QEvent*) {
    look_.hovered = kNoNode;
    update();
}

void GraphCanvas::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.0015, event->angleDelta().y()), event->position());
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoomBy(1.25, rect().center());
        break;
    case Qt::Key_Minus:
        zoomBy(0.8, rect().center());
        break;
    case Qt::Key_0:
        fit();
        break;
    case Qt::Key_Escape:
        select(kNoNode);
        break;
    case Qt::Key_Left:
        selectTowards({-1, 0});
        break;
    case Qt::Key_Right:
        selectTowards({1, 0});
        break;
    case Qt::Key_Up:
        selectTowards({0, -1});
        break;
    case Qt::Key_Down:
        selectTowards({0, 1});
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void GraphCanvas::selectTowards(QPointF direction) {
    const QPointF from = look_.selected == kNoNode ? centre_ : graph_.boxOf(look_.selected).center();
    NodeId best = kNoNode;
    double bestCost = 0;
    for (NodeId node = 0; node < graph_.nodeCount(); ++node) {
        const QPointF apart = graph_.boxOf(node).center() - from;
        const double ahead = QPointF::dotProduct(apart, direction);
        const double cost = ahead + 2 * (apart - ahead * direction).manhattanLength();
        if (shows(node) && ahead > 1 && (best == kNoNode || cost < bestCost)) {
            best = node;
            bestCost = cost;
        }
    }
    if (best == kNoNode) {
        return;
    }
    select(best);
    if (!visibleScene().contains(graph_.boxOf(best))) {
        centreOn(graph_.boxOf(best).center());
    }
}

} // namespace triptych::games
