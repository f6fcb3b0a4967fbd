#pragma once

#include "core/levels/suggest/suggestions.h"
#include "widgets/levels/state/analyst.h"
#include "widgets/levels/tools/tool.h"
#include "widgets/render/levels/map_painter.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace triptych::levels {

class LevelCanvas;
class SuggestionCard;

/// Asks for suggestions and shows them. Pointing at one previews it on the canvas, and a click accepts it.
class SuggestionStrip : public QWidget {
    Q_OBJECT

public:
    /// The requests' keys, and Esc, work within `scope`.
    SuggestionStrip(Workbench& bench, const Analyst& analyst, LevelCanvas& canvas, MapPainter& painter, QWidget& scope);

    const QList<QAction*>& requests() const { return requests_; }
    void ask(const Goal& goal);
    /// Drops the suggestions and any search for them. They were made for one version of the map.
    void clear();
    void setCompact(bool isCompact) { buttons_->setHidden(isCompact); }

Q_SIGNALS:
    /// The designer wants to draw a target curve.
    void curveWanted();
    void cleared();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fillSelection();
    void say(const QString& text);
    void offer(std::vector<Suggestion> suggestions, const Scores& before);
    void preview(const SuggestionCard& card);

    Workbench* bench_;
    const Analyst* analyst_;
    LevelCanvas* canvas_;
    MapPainter* painter_;
    QList<QAction*> requests_;
    QWidget* buttons_;
    QWidget* shelf_; ///< Takes room only while there is something on it.
    QHBoxLayout* cards_;
    QLabel* status_;
    std::uint64_t seed_ = 0; // Asking again gives other suggestions.
    Worker searching_;
};

} // namespace triptych::levels
