#pragma once

#include "core/levels/map/map.h"
#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"
#include "widgets/common/worker.h"

#include <QTimer>

#include <memory>
#include <optional>

namespace triptych::levels {

/// What the models have said about the map as it is now. A part is empty while it is being worked out.
struct Analysis {
    std::optional<Rating> rating; ///< A quick one at first, and the full one when the runs have ended.
    std::optional<Solution> solution;
    std::optional<std::expected<Playtest, std::string>> simulation;
    std::optional<Grid<Scores>> contributions;
};

/// Keeps an analysis up to date in the background. Each part has its own worker, so a slow search never holds
/// up the gauges, and nothing here ever holds up painting.
class Analyst : public QObject {
    Q_OBJECT

public:
    explicit Analyst(QObject* parent = nullptr);

    /// Forgets what was known, and starts on this map.
    void analyse(const Map& map);
    const Analysis& analysis() const { return analysis_; }

    const Map& map() const { return map_; }

    /// Either model may be null, and its parts of the analysis then stay empty.
    const std::shared_ptr<const LevelRater>& rater() const { return rater_; }
    void setRater(std::shared_ptr<const LevelRater> rater);
    const std::shared_ptr<const PlayerPolicy>& player() const { return player_; }
    void setPlayer(std::shared_ptr<const PlayerPolicy> player) { player_ = std::move(player); }
    Skill skill() const { return skill_; }
    void setSkill(Skill skill);
    /// Contributions cost more than the rest, and are worked out only while they are wanted.
    void setExplaining(bool isOn);

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    template <typename Part, typename Work>
    void workOut(Worker& worker, std::optional<Part> Analysis::* part, Work work);
    void startSolving();
    void simulateRuns();
    void refine();
    void explain();

    std::shared_ptr<const LevelRater> rater_;
    std::shared_ptr<const LevelRater> memory_; // Of `rater_`, for the rating worker alone.
    std::shared_ptr<const PlayerPolicy> player_;
    Map map_;
    Analysis analysis_;
    Skill skill_ = Skill::Average;
    bool explaining_ = false;
    /// What the last runs showed, and of which tiles. After a small edit it stands in until the next runs end, so
    /// that the gauges move by the edit and do not jump to the quick rating and back. So do the reasons.
    struct Precedent {
        TileGrid tiles;
        Evidence evidence;

        bool holdsFor(const TileGrid& edited) const;
    };
    std::shared_ptr<const Precedent> lastPlayed_;
    bool isRefining_ = false; // For this map, whether or not that has ended.
    QTimer pause_;
    Worker rating_;
    Worker solving_;
    Worker simulating_;
    Worker refining_;
    Worker explainer_;
};

} // namespace triptych::levels
