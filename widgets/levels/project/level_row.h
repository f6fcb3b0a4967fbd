#pragma once

#include <QStyledItemDelegate>

namespace triptych::levels {

class ProjectSurvey;

/// Draws a row of a survey: the thumbnail, the title and verdict, and four small gauges.
class LevelRow : public QStyledItemDelegate {
    Q_OBJECT

public:
    LevelRow(const ProjectSurvey& survey, QObject* parent) : QStyledItemDelegate(parent), survey_(&survey) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void paintVerdict(QPainter& painter, const QRectF& box, const QModelIndex& index) const;

    const ProjectSurvey* survey_;
};

} // namespace triptych::levels
