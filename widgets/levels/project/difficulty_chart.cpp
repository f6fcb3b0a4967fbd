#include "widgets/levels/project/difficulty_chart.h"

#include "core/common/views.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"
#include "widgets/levels/common/drawing.h"
#include "widgets/levels/project/project_survey.h"

#include <QMouseEvent>
#include <QPainter>

namespace triptych::levels {

DifficultyChart::DifficultyChart(const ProjectSurvey& survey, QWidget* parent) : QWidget(parent), survey_(&survey) {
    setObjectName("difficultyChart");
    setAccessibleName(tr("Difficulty across the game"));
    setFixedHeight(168);
    setMouseTracking(true);
    connect(&survey, &ProjectSurvey::changed, this, qOverload<>(&QWidget::update));
}

QRectF DifficultyChart::plot() const {
    return QRectF(rect()).adjusted(30, 34, -12, -26);
}

QRectF DifficultyChart::slotOf(int row) const {
    const double step = plot().width() / std::max(1, survey_->rowCount());
    return {plot().left() + (row * step), plot().top(), step, plot().height()};
}

QPointF DifficultyChart::pointOf(int row, float score) const {
    return {slotOf(row).center().x(), plot().bottom() - (shareOfScale(score) * plot().height())};
}

int DifficultyChart::rowAt(QPointF point) const {
    const int row = qFloor((point.x() - plot().left()) / slotOf(0).width());
    return row >= 0 && row < survey_->rowCount() && rect().contains(point.toPoint()) ? row : -1;
}

void DifficultyChart::mouseMoveEvent(QMouseEvent* event) {
    if (const int row = rowAt(event->position()); std::exchange(pointed_, row) != row) {
        setCursor(row < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
        update();
        if (row >= 0) {
            Q_EMIT pointed(row);
        }
    }
}

void DifficultyChart::mouseReleaseEvent(QMouseEvent* event) {
    if (const int row = rowAt(event->position()); row >= 0 && event->button() == Qt::LeftButton) {
        Q_EMIT chosen(row);
    }
}

void DifficultyChart::leaveEvent(QEvent* /*event*/) {
    pointed_ = -1;
    update();
}

void DifficultyChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFrame(painter);
    paintCurve(painter);
}

void DifficultyChart::paintFrame(QPainter& painter) const {
    constexpr double kLeastLabelWidth = 28;
    const Theme theme = currentTheme();
    const Lettering small{theme.muted, 11, QFont::Normal, Qt::AlignCenter};
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    double left = 12;
    for (const auto& [text, colour] : {std::pair(tr("● Difficulty"), colourOf(Aspect::Difficulty)),
                                       {tr("○ Not known to be beatable"), colourOf(Aspect::Difficulty)},
                                       {tr("▲ Spike"), theme.bad},
                                       {tr("▮ Clear rate"), theme.accent}}) {
        drawLine(painter, {left, 6, width() - left, 18}, text, {colour, 11});
        left += sizeOfPill(font(), text).width();
    }
    for (const float score : {kLowestScore, std::midpoint(kLowestScore, kHighestScore), kHighestScore}) {
        const double y = std::round(pointOf(0, score).y());
        painter.fillRect(QRectF(plot().left(), y, plot().width(), 1), withAlpha(theme.border, 0.7));
        drawLine(painter, {6, y - 8, 20, 16}, QString::number(score), small);
    }
    const int labelEvery = qCeil(kLeastLabelWidth / std::max(0.01, slotOf(0).width()));
    for (const auto& [index, row] : enumerated(survey_->rows())) {
        const QRectF slot = slotOf(static_cast<int>(index));
        if (index == pointed_) {
            painter.fillRect(slot, withAlpha(theme.accent, 0.07));
        }
        const double height = slot.height() * (row.summary ? row.summary->clearRate.value_or(0) : 0);
        const double bar = std::min(0.6 * slot.width(), 36.0);
        painter.fillRect(QRectF(slot.center().x() - (bar / 2), slot.bottom() - height, bar, height),
                         withAlpha(theme.accent, 0.2));
        if (index % labelEvery == 0) {
            QRectF label(0, 0, std::max(slot.width() - 6, kLeastLabelWidth), 16);
            label.moveCenter({slot.center().x(), slot.bottom() + 13});
            drawLine(painter, label, slot.width() > 70 ? toQt(row.level.title) : QString::number(index + 1), small);
        }
    }
}

void DifficultyChart::paintCurve(QPainter& painter) const {
    const Theme theme = currentTheme();
    const QColor colour = colourOf(Aspect::Difficulty);
    std::vector<int> rated;
    QPolygonF curve;
    QPolygonF band;
    for (int row = 0; row < survey_->rowCount(); ++row) {
        if (const auto& summary = survey_->rows()[row].summary; summary && summary->scores) {
            const auto [value, low, high] = (*summary->scores)[Aspect::Difficulty];
            rated.push_back(row);
            curve.append(pointOf(row, value));
            band.append(pointOf(row, high));
            band.prepend(pointOf(row, low));
        }
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 0.11));
    painter.drawPolygon(band);
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(curve);
    const double radius = std::clamp(slotOf(0).width() / 3, 1.5, 4.5);
    for (const auto& [row, point] : std::views::zip(rated, curve)) {
        painter.setBrush(survey_->rows()[row].summary->beatable == Beatable::Yes ? colour : theme.surface);
        painter.drawEllipse(point, radius, radius);
        if (const float spike = survey_->spikeAt(row); spike > 0) {
            drawLine(painter, {point - QPointF(30, 24), QSizeF(60, 16)}, "▲ " + signedScore(spike),
                     {theme.bad, 12, QFont::Bold, Qt::AlignCenter});
        }
    }
}

} // namespace triptych::levels
