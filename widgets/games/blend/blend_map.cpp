#include "widgets/games/blend/blend_map.h"

#include "core/common/mapped.h"
#include "core/games/expansion/blend_space.h"
#include "core/games/explain/wording.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/portrait.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>
#include <QToolTip>

#include <cmath>
#include <numbers>
#include <numeric>

namespace triptych::games {
namespace {

constexpr int kPortrait = 26;
constexpr int kInset = 9;
constexpr int kTrackY = kPortrait + 13;
constexpr int kLaneHeight = 14;
constexpr int kLanesPerParent = 3;
constexpr int kPolygonHeight = 168;
constexpr int kLineSamples = 50;
constexpr int kGridSamples = 16;
constexpr double kSnap = 5;

/// Counter-clockwise on a screen, within the square from -1 to 1, and standing on a side.
QPolygonF regularPolygon(int sides) {
    QPolygonF polygon;
    for (int corner = 0; corner < sides; ++corner) {
        const double angle = std::numbers::pi * (2 * corner - 1) / sides;
        polygon << QPointF(std::sin(angle), std::cos(angle));
    }
    return polygon;
}

double twiceArea(QPointF a, QPointF b, QPointF c) {
    return (b.y() - a.y()) * (c.x() - a.x()) - (b.x() - a.x()) * (c.y() - a.y());
}

QPointF nearestInside(const QPolygonF& polygon, QPointF at) {
    if (polygon.containsPoint(at, Qt::OddEvenFill)) {
        return at;
    }
    QPointF best = polygon.first();
    for (int side = 0; side < polygon.size(); ++side) {
        const QPointF along = polygon[(side + 1) % polygon.size()] - polygon[side];
        const double share = QPointF::dotProduct(at - polygon[side], along) / QPointF::dotProduct(along, along);
        const QPointF foot = polygon[side] + std::clamp(share, 0.0, 1.0) * along;
        best = QLineF(foot, at).length() < QLineF(best, at).length() ? foot : best;
    }
    return best;
}

/// Wachspress coordinates, whose weighted mean of the corners is the position again.
BlendMap::Point weightsIn(const QPolygonF& polygon, QPointF position) {
    const QPointF at = nearestInside(polygon, position);
    const auto count = static_cast<int>(polygon.size());
    const double whole = twiceArea(polygon[0], polygon[1], polygon[2]);
    std::vector<double> weights(count, 1);
    for (int side = 0; side < count; ++side) {
        const double area = twiceArea(at, polygon[side], polygon[(side + 1) % count]) / whole;
        for (int corner = 0; corner < count; ++corner) {
            if (corner != side && corner != (side + 1) % count) {
                weights[corner] *= area < 1e-6 ? 0 : area;
            }
        }
    }
    const double sum = std::reduce(weights.begin(), weights.end());
    return mapped(weights, [&](double weight) { return static_cast<float>(sum > 0 ? weight / sum : 1.0 / count); });
}

std::vector<BlendMap::Point> samplesFor(int parents) {
    std::vector<BlendMap::Point> samples;
    for (int step = 0; parents == 2 && step < kLineSamples; ++step) {
        const float along = (static_cast<float>(step) + 0.5F) / kLineSamples;
        samples.push_back({1 - along, along});
    }
    const QPolygonF polygon = regularPolygon(parents);
    const QRectF box = polygon.boundingRect();
    for (int row = 0; parents > 2 && row < kGridSamples; ++row) {
        for (int column = 0; column < kGridSamples; ++column) {
            const QPointF offset(box.width() * (column + 0.5), box.height() * (row + 0.5));
            samples.push_back(weightsIn(polygon, box.topLeft() + offset / kGridSamples));
        }
    }
    return samples;
}

QColor parentColour(int parent) {
    return parent == 0 ? QColor(0xE0, 0x70, 0x1B) : QColor(0x2B, 0x8F, 0xD6);
}

} // namespace

BlendMap::BlendMap(QWidget* parent) : QWidget(parent) {
    setObjectName("blendMap");
    setAccessibleName(tr("Blend space"));
    setFocusPolicy(Qt::TabFocus); // A drag leaves the keys to a game that is being played.
    setCursor(Qt::PointingHandCursor);
}

void BlendMap::setBlend(std::shared_ptr<const Blend> home, Point point) {
    if (!isDragging_ || point.size() != point_.size()) {
        point_ = std::move(point);
    }
    if (home != home_) {
        if (!home_ || home->sources != home_->sources) {
            territories_.clear();
        }
        home_ = std::move(home);
        // Its height is the same whatever the survey finds, so that nothing moves under the pointer.
        setFixedHeight(isLine() ? kTrackY + 12 + 2 * kLanesPerParent * kLaneHeight : kPolygonHeight);
        survey();
    }
    update();
}

void BlendMap::survey() {
    samples_ = samplesFor(parentCount());
    worker_.run([home = home_, samples = samples_](const Job& job) { return territoriesOf(*home, samples, job); },
                [this](std::vector<Territory> found) {
                    territories_ = std::move(found);
                    update();
                });
}

QPolygonF BlendMap::corners() const {
    if (isLine()) {
        return QList<QPointF>{QPointF(kInset, kTrackY), QPointF(width() - kInset, kTrackY)};
    }
    const QRectF room = QRectF(rect()).adjusted(kPortrait + 4, kPortrait + 6, -kPortrait - 4, -kPortrait - 6);
    const QPolygonF polygon = regularPolygon(parentCount());
    const QRectF box = polygon.boundingRect();
    return QTransform::fromTranslate(room.x(), room.y())
        .scale(room.width() / box.width(), room.height() / box.height())
        .translate(-box.x(), -box.y())
        .map(polygon);
}

QPointF BlendMap::positionOf(const Point& point) const {
    const QPolygonF places = corners();
    QPointF position;
    for (int parent = 0; parent < std::ssize(point); ++parent) {
        position += point[parent] * places[parent];
    }
    return position;
}

BlendMap::Point BlendMap::pointAt(QPointF position) const {
    if (isLine()) {
        position.setY(kTrackY);
    }
    if (Point home = pointOf(*home_); parentCount() < 2 || QLineF(position, positionOf(home)).length() <= kSnap) {
        return home;
    }
    const QPolygonF places = corners();
    for (int parent = 0; parent < parentCount(); ++parent) {
        position = QLineF(position, places[parent]).length() <= kSnap ? places[parent] : position;
    }
    if (!isLine()) {
        return weightsIn(places, position);
    }
    const auto along = static_cast<float>(std::clamp((position.x() - kInset) / (width() - 2 * kInset), 0.0, 1.0));
    return {1 - along, along};
}

void BlendMap::moveTo(const Point& point) {
    if (point != point_) {
        point_ = point;
        update();
        Q_EMIT moved(point, QString("map %1").arg(gesture_));
    }
}

void BlendMap::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        ++gesture_;
        isDragging_ = true;
        // Taking hold of the handle is not yet a move.
        if (QLineF(event->position(), positionOf(point_)).length() > kSnap + 2) {
            moveTo(pointAt(event->position()));
        }
    }
}

void BlendMap::mouseMoveEvent(QMouseEvent* event) {
    if (isDragging_) {
        moveTo(pointAt(event->position()));
    }
}

void BlendMap::mouseReleaseEvent(QMouseEvent*) {
    isDragging_ = false;
}

void BlendMap::mouseDoubleClickEvent(QMouseEvent*) {
    Q_EMIT playRequested();
}

void BlendMap::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPointF> kSteps{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (kSteps.contains(event->key())) {
        moveTo(pointAt(positionOf(point_) + 2 * kSnap * kSteps[event->key()]));
    } else if (event->key() == Qt::Key_Home) {
        moveTo(pointOf(*home_));
    } else if (event->key() == Qt::Key_Return) {
        Q_EMIT playRequested();
    } else {
        QWidget::keyPressEvent(event);
    }
}

QString BlendMap::tipAt(QPointF position) const {
    const Point point = pointAt(position);
    std::vector<std::string> shares;
    shares.reserve(point.size());
    for (int parent = 0; parent < parentCount(); ++parent) {
        shares.push_back(std::to_string(qRound(100 * point[parent])) + "% " + home_->sources[parent]->name);
    }
    const auto distance = [&](const Point& sample) { return QLineF(positionOf(sample), positionOf(point)).length(); };
    const auto nearest = std::ranges::min_element(samples_, {}, distance) - samples_.begin();
    std::vector<std::string> kept;
    for (const Territory& territory : territories_) {
        if (nearest < std::ssize(territory.holds) && territory.holds[nearest]) {
            kept.emplace_back(territory.mechanic);
        }
    }
    return toQt(inWords(shares)) + (kept.empty() ? "." : tr(": it has %1.").arg(toQt(inWords(kept)))) +
           tr("\nDrag to move the blend; double-click to play there. The diamond is where it started.");
}

bool BlendMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !home_) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(tipAt(help->pos())), this);
    return true;
}

/// Each parent has its share of the lanes, and any that the other leaves.
std::vector<const Territory*> BlendMap::lanes() const {
    std::vector<const Territory*> shown;
    std::array<int, 2> taken{};
    for (const Territory& territory : territories_) {
        const auto others = std::ranges::count(territories_, 1 - territory.parent, &Territory::parent);
        if (taken.at(territory.parent)++ < 2 * kLanesPerParent - std::min<int>(kLanesPerParent, others)) {
            shown.push_back(&territory);
        }
    }
    return shown;
}

void BlendMap::paintLanes(QPainter& painter) const {
    const Theme theme = currentTheme();
    QRectF lane(kInset, kTrackY + 11, width() - 2 * kInset, kLaneHeight - 2);
    for (const Territory* territory : lanes()) {
        painter.fillRect(lane, withAlpha(theme.muted, 0.08));
        QRegion held;
        const auto edge = [&](int sample) { return qRound(lane.left() + lane.width() * sample / kLineSamples); };
        for (int sample = 0; sample < std::ssize(territory->holds); ++sample) {
            if (territory->holds[sample]) {
                held += QRect(edge(sample), qRound(lane.top()), edge(sample + 1) - edge(sample), qRound(lane.height()));
            }
        }
        for (const QRect& stretch : held) {
            painter.fillRect(stretch, withAlpha(parentColour(territory->parent), 0.35));
        }
        painter.setPen(theme.text);
        painter.drawText(lane.adjusted(4, -2, -4, 1),
                         Qt::AlignVCenter | (territory->parent == 0 ? Qt::AlignLeft : Qt::AlignRight),
                         toQt(territory->mechanic));
        lane.translate(0, kLaneHeight);
    }
    painter.setPen(QPen(theme.border, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawPolyline(corners());
    painter.setPen(QPen(theme.accent, 1));
    const QPointF handle = positionOf(point_);
    painter.drawLine(handle, QPointF(handle.x(), lane.top() - 1));
}

void BlendMap::paintShading(QPainter& painter) const {
    const Theme theme = currentTheme();
    QImage shades(kGridSamples, kGridSamples, QImage::Format_ARGB32);
    for (int sample = 0; sample < kGridSamples * kGridSamples; ++sample) {
        const auto holds = [sample](const Territory& territory) { return territory.holds[sample]; };
        const double share = static_cast<double>(std::ranges::count_if(territories_, holds)) /
                             std::max<int>(1, std::ssize(territories_));
        shades.setPixelColor(sample % kGridSamples, sample / kGridSamples,
                             withAlpha(theme.accent, 0.05 + 0.55 * share * share));
    }
    QPainterPath outline;
    outline.addPolygon(corners());
    outline.closeSubpath();
    {
        const QPainterStateGuard guard(&painter);
        painter.setClipPath(outline);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(outline.boundingRect(), shades);
    }
    painter.strokePath(outline, QPen(theme.muted, 1.2));
}

void BlendMap::paintParent(QPainter& painter, int parent) const {
    const GameGraph& source = *home_->sources[parent];
    const QPointF corner = corners()[parent];
    const bool isRight = corner.x() > width() / 2.0 + 1;
    QRectF picture(isRight ? width() - kPortrait : 0, 0, kPortrait, kPortrait);
    bool hasRoomForName = true;
    if (const QRectF box = corners().boundingRect(); !isLine()) {
        const bool isMiddling = corner.y() > box.top() + 1 && corner.y() < box.bottom() - 1;
        picture.moveTop(corner.y() > box.center().y() ? height() - kPortrait : 0);
        if (isMiddling) {
            picture.moveTop(corner.y() - kPortrait / 2.0);
        } else if (std::abs(corner.x() - width() / 2.0) <= 1) {
            picture.moveLeft(corner.x() - kPortrait / 2.0);
        }
        hasRoomForName = !isMiddling;
    }
    painter.drawPixmap(picture.topLeft(), portrait(source, source.player(), kPortrait, devicePixelRatio()));
    const QString share = QString("%1%").arg(qRound(100 * point_[parent]));
    painter.setPen(currentTheme().text);
    if (!hasRoomForName) {
        painter.drawText(picture.translated(0, kPortrait), Qt::AlignHCenter | Qt::TextDontClip, share);
        return;
    }
    QRectF words(picture.right() + 4, picture.top(), width() / 2.0 - kPortrait - 5, kPortrait);
    if (isRight) {
        words.moveRight(picture.left() - 4);
    }
    painter.drawText(words, Qt::AlignVCenter | Qt::TextDontClip | (isRight ? Qt::AlignRight : Qt::AlignLeft),
                     painter.fontMetrics().elidedText(toQt(source.name), Qt::ElideRight, qRound(words.width())) + '\n' +
                         share);
}

void BlendMap::paintEvent(QPaintEvent*) {
    if (!home_) {
        return;
    }
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    isLine() ? paintLanes(painter) : paintShading(painter);
    small.setPixelSize(11);
    painter.setFont(small);
    for (int parent = 0; parent < parentCount(); ++parent) {
        paintParent(painter, parent);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.text);
    painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}).translated(positionOf(pointOf(*home_))));
    painter.setPen(QPen(theme.accent, 2));
    painter.setBrush(hasFocus() ? theme.accent : theme.surface);
    painter.drawEllipse(positionOf(point_), 7, 7);
}

} // namespace triptych::games
