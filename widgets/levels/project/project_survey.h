#pragma once

#include "core/levels/project/listing.h"
#include "core/levels/project/summary.h"
#include "widgets/common/worker.h"
#include "widgets/levels/state/file_watch.h"

#include <QAbstractTableModel>
#include <QImage>

namespace triptych::levels {

/// The levels of a game, a row each, with what the models make of them. It works in the background, and follows the
/// files.
class ProjectSurvey : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Picture, Verdict, Difficulty, Fun, Aesthetics, ClearRate, ColumnCount };

    /// Either model may be null.
    struct Judges {
        std::shared_ptr<const LevelRater> rater;
        std::shared_ptr<const PlayerPolicy> player;
        Skill skill = Skill::Average;

        bool operator==(const Judges&) const = default;
    };

    enum class State : std::uint8_t { Waiting, Working, Current };

    struct Row {
        ListedLevel level;
        std::optional<LevelSummary> summary; ///< The last known.
        std::string png;                     ///< Apart from the summary, which is copied often.
        QImage thumbnail;
        State state = State::Waiting;
        Stamps inputs;
        std::optional<Level> judged; ///< What the summary is of.
    };

    explicit ProjectSurvey(QObject* parent = nullptr);

    /// Anything that listLevels() takes.
    void open(const std::filesystem::path& path);
    void setJudges(const Judges& judges);
    /// While it is paused it starts no work, which would slow the editor's.
    void setPaused(bool isPaused);

    const std::filesystem::path& path() const { return path_; }
    const Judges& judges() const { return judges_; }
    const std::string& name() const { return name_; }
    /// Why the list is empty or incomplete.
    const std::vector<std::string>& problems() const { return problems_; }
    const std::vector<Row>& rows() const { return rows_; }
    bool lists(const std::filesystem::path& file) const;
    /// One for each row; blank for a level of which nothing is known yet.
    std::vector<LevelSummary> summaries() const;
    float spikeAt(int row) const { return spikes_.at(row); }
    int currentCount() const;
    bool isComplete() const { return !lister_.isBusy() && currentCount() == rowCount(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    void changed();

private:
    void list();
    void take(const Listing& listing);
    void startWork();
    void finish(Row row);
    void announce();

    std::filesystem::path path_;
    std::string name_;
    std::vector<std::string> problems_;
    Stamps sources_;
    std::vector<Row> rows_;
    std::vector<float> spikes_;
    Judges judges_;
    bool isPaused_ = false;
    FileWatch watch_;
    Worker lister_;
    std::vector<Worker> workers_;
};

} // namespace triptych::levels
