#include "widgets/levels/project/level_row.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"
#include "widgets/levels/common/drawing.h"
#include "widgets/levels/project/project_survey.h"

#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

void paintThumbnail(QPainter& painter, const QRectF& box, int number, const QImage& image) {
    constexpr int kNumberWidth = 28;
    const Theme theme = currentTheme();
    drawLine(painter, {box.topLeft(), QSizeF(kNumberWidth, box.height())}, QString::number(number), {theme.muted, 12});
    const QRectF frame = box.adjusted(kNumberWidth, 0, 0, 0);
    QPainterPath outline;
    outline.addRoundedRect(frame, 5, 5);
    painter.fillPath(outline, theme.canvas);
    QRectF fitted({}, QSizeF(image.size()).scaled(frame.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(frame.center());
    painter.setClipPath(outline, Qt::IntersectClip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(fitted, image);
}

/// The estimate is in shares of the scale.
void paintGauge(QPainter& painter, const QRectF& box, const Estimate& estimate, const QColor& colour) {
    const QRectF track(box.left(), box.center().y() + 10, box.width() - 8, 5);
    const auto at = [&](float share) { return track.left() + (track.width() * share); };
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().border);
    painter.drawRoundedRect(track, 2.5, 2.5);
    painter.setBrush(withAlpha(colour, 0.45));
    painter.drawRoundedRect(QRectF(QPointF(at(estimate.low), track.top()), QPointF(at(estimate.high), track.bottom())),
                            2.5, 2.5);
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(at(estimate.value), track.center().y()), 4.5, 4.5);
}

} // namespace

QSize LevelRow::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {80, 80};
}

void LevelRow::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme theme = currentTheme();
    const ProjectSurvey::Row& row = survey_->rows().at(index.row());
    const QPainterStateGuard guard(painter);
    if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_Selected)) {
        painter->fillRect(option.rect,
                          withAlpha(theme.accent, option.state.testFlag(QStyle::State_Selected) ? 0.12 : 0.06));
    }
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), withAlpha(theme.border, 0.6));
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setOpacity(row.state == ProjectSurvey::State::Current ? 1 : 0.45);
    const QRectF box = option.rect.adjusted(8, 6, -6, -7);
    if (index.column() == ProjectSurvey::Picture) {
        paintThumbnail(*painter, box, index.row() + 1, row.thumbnail);
        return;
    }
    if (index.column() == ProjectSurvey::Verdict) {
        paintVerdict(*painter, box, index);
        return;
    }
    drawLine(*painter, box.translated(0, -8), index.data().toString(), {theme.text, 17, QFont::DemiBold});
    if (index.column() == ProjectSurvey::ClearRate && row.summary && row.summary->clearRate) {
        const auto rate = static_cast<float>(*row.summary->clearRate);
        paintGauge(*painter, box, {rate, 0, rate}, theme.accent);
    } else if (index.column() != ProjectSurvey::ClearRate && row.summary && row.summary->scores) {
        const Aspect aspect = kAspects.at(index.column() - ProjectSurvey::Difficulty);
        const auto [value, low, high] = (*row.summary->scores)[aspect];
        paintGauge(*painter, box, {shareOfScale(value), shareOfScale(low), shareOfScale(high)}, colourOf(aspect));
    }
}

void LevelRow::paintVerdict(QPainter& painter, const QRectF& box, const QModelIndex& index) const {
    constexpr double kLine = 22;
    const Theme theme = currentTheme();
    const ProjectSurvey::Row& row = survey_->rows().at(index.row());
    const QString why = row.summary ? toQt(row.summary->error + row.summary->reason) : QString();
    const QRectF line(box.left(), box.top() + (why.isEmpty() ? kLine / 2 : 0), box.width(), kLine);
    drawLine(painter, line, toQt(row.level.title), {theme.text, 14, QFont::DemiBold});
    QColor tone = theme.muted;
    if (row.summary) {
        const std::array tones{theme.good, theme.bad, theme.warning};
        tone = row.summary->error.empty() ? tones[std::to_underlying(row.summary->beatable)] : theme.bad;
    }
    painter.setClipRect(box, Qt::IntersectClip);
    const QRectF pill =
        drawPill(painter, line.bottomLeft() + QPointF(0, 2), index.data().toString(), tone, withAlpha(tone, 0.14));
    if (const float spike = survey_->spikeAt(index.row()); spike > 0) {
        drawPill(painter, pill.topRight() + QPointF(6, 0), tr("▲ Spike, %1").arg(signedScore(spike)), theme.bad,
                 withAlpha(theme.bad, 0.14));
    }
    drawLine(painter, line.translated(0, 2 * kLine), why, {theme.muted, 12});
}

} // namespace triptych::levels
