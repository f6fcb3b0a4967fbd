#pragma once

#include "core/levels/suggest/suggestions.h"
#include "widgets/levels/state/analyst.h"
#include "widgets/levels/state/own_taste.h"
#include "widgets/levels/tools/tool.h"
#include "widgets/render/levels/map_painter.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QMenu;

namespace triptych::levels {

class LevelCanvas;
class SuggestionCard;

/// What a search has found, and what the designer should know of it.
struct Offer {
    std::vector<Suggestion> suggestions;
    QString note;
};

/// Asks for suggestions and shows them. Pointing at one previews it on the canvas, and a click accepts it. What the
/// designer does with them teaches their taste.
class SuggestionStrip : public QWidget {
    Q_OBJECT

public:
    /// The requests' keys, and Esc, work within `scope`.
    SuggestionStrip(Workbench& bench, const Analyst& analyst, LevelCanvas& canvas, MapPainter& painter, QWidget& scope);

    const QList<QAction*>& requests() const { return requests_; }
    QAction* fillRequest() const { return fill_; }
    void addMenuButton(QMenu& menu);
    OwnTaste& taste() { return taste_; }

    void ask(const Goal& goal);
    void askForCurve();
    /// It is given a request that lacks only its goal, and runs in the background.
    using Search = std::function<Offer(Request, const LevelRater&, const Job&)>;
    /// Takes an accepted map. Without one, that replaces the level's.
    using Taker = std::function<void(const Map&)>;
    void search(const QString& status, Search work, Taker take = {});
    /// Drops the suggestions and any search for them. They were made for one version of the map.
    void clear();
    void setCompact(bool isCompact) { buttons_->setHidden(isCompact); }

Q_SIGNALS:
    /// The designer wants to draw a target curve.
    void curveWanted();
    void fillWanted(Area area);
    void cleared();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void withSelection(const std::function<void(Area)>& use);
    void say(const QString& text);
    void offer(Offer found, const Scores& before, const Taker& take);
    void accept(SuggestionCard& card, const Taker& take);
    void remove(SuggestionCard& card);
    /// Clears suggestions of which the designer wants none.
    void passOver();
    void preview(const SuggestionCard& card);

    Workbench* bench_;
    const Analyst* analyst_;
    LevelCanvas* canvas_;
    MapPainter* painter_;
    QList<QAction*> requests_;
    QAction* fill_ = nullptr;
    QWidget* buttons_;
    QWidget* shelf_; ///< Takes room only while there is something on it.
    QHBoxLayout* cards_;
    QLabel* status_;
    std::uint64_t seed_ = 0; // Asking again gives other suggestions.
    OwnTaste taste_;
    Worker searching_;
};

} // namespace triptych::levels
