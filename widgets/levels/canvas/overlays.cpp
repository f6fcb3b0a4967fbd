#include "widgets/levels/canvas/overlays.h"

#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"
#include "widgets/render/levels/map_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

/// The middle of a player whose feet are at this position.
QPointF onCanvas(Position feet, QSizeF cell) {
    return {feet.x / kTileSize * cell.width(), (feet.y - 6) / kTileSize * cell.height()};
}

QPen roundPen(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void paintPath(QPainter& painter, const Solution& solution, Area visible, QSizeF cell) {
    const QRectF view =
        MapPainter::boxOf(visible, cell).adjusted(-cell.width(), -cell.height(), cell.width(), cell.height());
    const double radius = std::clamp(cell.width() / 12, 1.2, 3.0);
    painter.setPen(QPen(QColor(255, 255, 255, 170), 1));
    painter.setBrush(currentTheme().accent);
    // One dot a tick, so their spacing shows the speed.
    for (const Position feet : solution.path) {
        if (const QPointF point = onCanvas(feet, cell); view.contains(point)) {
            painter.drawEllipse(point, radius + 0.5, radius + 0.5);
        }
    }
}

void paintStuck(QPainter& painter, Cell stuck, QSizeF cell) {
    const QRectF box = MapPainter::boxOf({stuck.x, stuck.y, 1, 1}, cell);
    const double radius = std::max(9.0, cell.width() * 0.7);
    painter.setPen(QPen(kRaises, 2.5));
    painter.setBrush(withAlpha(kRaises, 0.25));
    painter.drawEllipse(box.center(), radius, radius);
    const QString text = QObject::tr("Stuck here");
    QRectF label(0, 0, painter.fontMetrics().horizontalAdvance(text) + 14, painter.fontMetrics().height() + 6);
    label.moveCenter(box.center() - QPointF(0, radius + 15));
    label.moveTo(std::max(0.0, label.left()), std::max(0.0, label.top()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(kRaises);
    painter.drawRoundedRect(label, 6, 6);
    painter.setPen(Qt::white);
    painter.drawText(label, Qt::AlignCenter, text);
}

void paintDeaths(QPainter& painter, const Playtest& simulation, Area visible, QSizeF cell) {
    const double arm = std::clamp(cell.width() / 5, 2.5, 7.0);
    for (const play::Run& run : simulation.runs) {
        QPointF point = onCanvas(run.end, cell);
        point.setY(std::min(point.y(), (visible.bottom() * cell.height()) - arm - 2));
        for (const QPen& pen :
             {roundPen(QColor(255, 255, 255, 200), 4.5), roundPen(run.fate == Fate::Died ? kRaises : kLowers, 2)}) {
            painter.setPen(pen);
            painter.setBrush(Qt::NoBrush);
            if (run.fate == Fate::Died) {
                painter.drawLine(point - QPointF(arm, arm), point + QPointF(arm, arm));
                painter.drawLine(point - QPointF(arm, -arm), point + QPointF(arm, -arm));
            } else if (run.fate == Fate::Stuck) {
                painter.drawEllipse(point, arm, arm);
            }
        }
    }
}

void paintContributions(QPainter& painter, const Grid<Scores>& contributions, Aspect aspect, Area visible,
                        QSizeF cell) {
    constexpr double kFaintest = 0.01;
    constexpr double kStrongest = 0.5;
    QFont font = painter.font();
    font.setPixelSize(std::clamp(qRound(cell.width() * 0.42), 9, 13));
    font.setBold(true);
    painter.setFont(font);
    visible.intersected(contributions.area()).forEach([&](Cell at) {
        const double value = contributions[at][aspect];
        if (std::abs(value) < kFaintest) {
            return;
        }
        const QRectF box = MapPainter::boxOf({at.x, at.y, 1, 1}, cell);
        const QColor colour = value > 0 ? kRaises : kLowers;
        const double strength = std::sqrt(std::min(1.0, std::abs(value) / kStrongest));
        painter.setPen(QPen(withAlpha(colour, 0.3 + (0.7 * strength)), 1.5));
        painter.setBrush(withAlpha(colour, 0.75 * strength));
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3);
        if (cell.width() >= 18 && std::abs(value) >= 0.05) {
            painter.setPen(Qt::white);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, signedScore(value).replace("0.", "."));
        }
    });
}

} // namespace

void paintGrid(QPainter& painter, Area visible, QSizeF cell) {
    const QRectF box = MapPainter::boxOf(visible, cell);
    painter.setPen(QPen(QColor(110, 120, 140, 60), 0));
    for (int x = visible.x; cell.width() >= 6 && x <= visible.right(); ++x) {
        painter.drawLine(QLineF(x * cell.width(), box.top(), x * cell.width(), box.bottom()));
    }
    for (int y = visible.y; cell.height() >= 6 && y <= visible.bottom(); ++y) {
        painter.drawLine(QLineF(box.left(), y * cell.height(), box.right(), y * cell.height()));
    }
}

void paintLocks(QPainter& painter, const std::set<int>& columns, Area visible, QSizeF cell) {
    for (int x = visible.x; x < visible.right(); ++x) {
        if (columns.contains(x)) {
            const QRectF box = MapPainter::boxOf({x, visible.y, 1, visible.height}, cell);
            painter.fillRect(box, QColor(60, 66, 90, 50));
            painter.fillRect(box, QBrush(QColor(128, 134, 160, 130), Qt::BDiagPattern));
        }
    }
}

void paintAnalysis(QPainter& painter, const Analysis& analysis, const Overlays& overlays, Area visible, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (analysis.solution && overlays.path) {
        paintPath(painter, *analysis.solution, visible, cell);
    }
    if (analysis.simulation && *analysis.simulation && overlays.deaths) {
        paintDeaths(painter, **analysis.simulation, visible, cell);
    }
    if (analysis.solution && analysis.solution->stuckAt && overlays.path) {
        paintStuck(painter, *analysis.solution->stuckAt, cell);
    }
    if (analysis.contributions && overlays.contributions) {
        paintContributions(painter, *analysis.contributions, *overlays.contributions, visible, cell);
    }
}

void paintProposed(QPainter& painter, const std::vector<Cell>& cells, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    const std::set<Cell> marked(cells.begin(), cells.end());
    const QColor accent = currentTheme().accent;
    QList<QLineF> outline;
    for (const Cell at : cells) {
        const QRectF box = MapPainter::boxOf({at.x, at.y, 1, 1}, cell);
        painter.fillRect(box, withAlpha(accent, 0.16));
        for (const auto& [side, edge] : {std::pair(Cell{0, -1}, QLineF(box.topLeft(), box.topRight())),
                                         {{0, 1}, {box.bottomLeft(), box.bottomRight()}},
                                         {{-1, 0}, {box.topLeft(), box.bottomLeft()}},
                                         {{1, 0}, {box.topRight(), box.bottomRight()}}}) {
            if (!marked.contains(at + side)) {
                outline << edge;
            }
        }
    }
    // White beneath, so that it shows on any art.
    const double width = cell.width() >= 10 ? 2 : 1;
    for (const QPen& pen : {QPen(Qt::white, width + 2), QPen(accent, width)}) {
        painter.setPen(pen);
        painter.drawLines(outline);
    }
}

} // namespace triptych::levels
