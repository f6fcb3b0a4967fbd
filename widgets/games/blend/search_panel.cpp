#include "widgets/games/blend/search_panel.h"

#include "core/common/mapped.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>

namespace triptych::games {
namespace {

constexpr int kAxisWidth = 46;

QString wordsFor(std::span<const SearchStep> path, int index) {
    const SearchStep& step = path[index];
    const QString position = SearchPanel::tr("Step %1 of %2").arg(index).arg(path.size() - 1);
    if (path.size() == 1) {
        return SearchPanel::tr(
            "The first pairing of the games' nodes was not bettered by any change that the search tried.");
    }
    return SearchPanel::tr("%1. %2 The curve is the search's score, in which lower is better: now %3.")
        .arg(position, toQt(stepText(step)), QString::number(step.score, 'f', 4));
}

} // namespace

class SearchPanel::Curve : public QWidget {
public:
    void setScores(std::vector<float> scores, int marked) {
        scores_ = std::move(scores);
        marked_ = marked;
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        if (scores_.size() < 2) {
            return;
        }
        const Theme theme = currentTheme();
        const QRectF plot = QRectF(rect()).adjusted(kAxisWidth + 7, 8, -7, -8);
        const auto [best, worst] = std::ranges::minmax(scores_);
        QPolygonF points;
        for (const float score : scores_) {
            points << QPointF(plot.left() + plot.width() * static_cast<double>(points.size()) /
                                                std::max(1.0, static_cast<double>(scores_.size()) - 1),
                              plot.top() + plot.height() * (worst - score) / std::max(1e-9F, worst - best));
        }
        QPainter painter(this);
        QFont small = font();
        small.setPixelSize(11);
        painter.setFont(small);
        for (const auto& [score, y] : {std::pair(worst, plot.top()), std::pair(best, points.last().y())}) {
            painter.setPen(theme.border);
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y));
            painter.setPen(theme.muted);
            painter.drawText(QRectF(0, y - 8, kAxisWidth, 16), Qt::AlignVCenter, QString::number(score, 'f', 4));
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.accent, 2));
        painter.drawPolyline(points);
        for (int index = 0; index < points.size(); ++index) {
            const double radius = index == marked_ ? 5 : 2;
            painter.setBrush(index == marked_ ? theme.surface : theme.accent);
            painter.drawEllipse(points[index], radius, radius);
        }
    }

private:
    std::vector<float> scores_;
    int marked_ = 0;
};

SearchPanel::SearchPanel(QWidget* parent)
    : QWidget(parent), curve_(new Curve), slider_(new QSlider(Qt::Horizontal)), move_(mutedLabel()),
      summary_(mutedLabel()) {
    summary_->setObjectName("searchSummary");
    slider_->setObjectName("searchStep");
    slider_->setAccessibleName(tr("Search step"));
    slider_->setPageStep(1);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 6, 10, 4);
    layout->setSpacing(0);
    layout->addWidget(move_, 0, 0, 1, 2);
    layout->addWidget(curve_, 1, 0, 1, 2);
    layout->addWidget(slider_, 2, 1);
    layout->addWidget(summary_, 3, 0, 1, 2);
    layout->setColumnMinimumWidth(0, kAxisWidth);
    layout->setRowStretch(1, 1);
    connect(slider_, &QSlider::valueChanged, this, &SearchPanel::stepChosen);
}

void SearchPanel::showRunning(std::span<const SearchStep> path) {
    const int last = static_cast<int>(path.size()) - 1;
    curve_->setScores(mapped(path, &SearchStep::score), last);
    slider_->hide();
    summary_->clear();
    move_->setText(path.size() < 2 ? tr("Mapping the games onto each other…") : wordsFor(path, last));
}

void SearchPanel::showRecord(const SearchRecord* search, int step) {
    const auto path = search != nullptr ? std::span(search->path) : std::span<const SearchStep>();
    curve_->setScores(mapped(path, &SearchStep::score), step);
    const QSignalBlocker quietly(slider_);
    slider_->setVisible(path.size() > 1);
    slider_->setRange(0, static_cast<int>(path.size()) - 1);
    slider_->setValue(step);
    summary_->setText(search != nullptr ? toQt(searchSummary(*search)) : QString());
    move_->setText(
        search != nullptr
            ? wordsFor(path, step)
            : tr("Tick two games and press Expand. The search changes one node at a time and keeps what scores better; "
                 "its curve appears here, to step through."));
}

} // namespace triptych::games
