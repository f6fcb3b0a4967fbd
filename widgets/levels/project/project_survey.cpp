#include "widgets/levels/project/project_survey.h"

#include "core/levels/formats/map_file.h"
#include "core/levels/formats/settings/settings.h"
#include "core/levels/map/roles.h"
#include "core/levels/rating/judgement.h"
#include "widgets/common/strings.h"
#include "widgets/levels/common/colours.h"
#include "widgets/levels/common/verdict.h"
#include "widgets/render/levels/thumbnail.h"
#include <triptych/error.h>

#include <QThread>

namespace triptych::levels {
namespace {

using Row = ProjectSurvey::Row;

LevelSummary summaryOf(const Level& level, const ProjectSurvey::Judges& judges, const Job& job) {
    const auto& [rater, player, skill] = judges;
    const Solution solution = solve(level, Thoroughness::Full, job);
    PlaytestOptions options = gaugeOptions(solution);
    options.skill = skill;
    const auto played = player ? simulate(level, *player, options, job) : std::unexpected(std::string());
    std::optional<Rating> rating;
    if (rater) {
        rating = played ? judge(level, solution, *rater, *player, servesGauges(options) ? &*played : nullptr, job)
                        : rate(level, *rater, job);
    }
    return summarise(level, solution, rating ? &*rating : nullptr, played ? &*played : nullptr);
}

/// Brings a copy of a row up to date.
Row survey(Row row, const ProjectSurvey::Judges& judges, const Job& job) {
    const auto& [file, part, title] = row.level;
    row.inputs = stampsOf(settingsFilesOf(file));
    row.inputs.merge(stampsOf({&file, 1}));
    const auto fail = [&](const std::exception& error) {
        row.summary = LevelSummary{.error = error.what()};
        row.judged.reset();
        row.png.clear();
    };
    try {
        const OpenedMap opened = openMap(file, {.part = part});
        row.inputs.merge(stampsOf(filesBehind(opened.map)));
        // Saving one level of an LDtk project writes the file of them all.
        if (Level level = flatten(opened.map); row.judged != level) {
            row.summary = summaryOf(level, judges, job);
            row.summary->notes.append_range(opened.warnings);
            row.judged = std::move(level);
        }
        row.png = renderThumbnail(opened.map, row.summary->start);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        fail(error);
        row.inputs.merge(stampsOf({&error.place().file, 1}));
    } catch (const std::exception& error) {
        fail(error);
    }
    row.thumbnail = QImage::fromData(QByteArrayView(row.png));
    return row;
}

QString notesOf(const Row& row) {
    QStringList lines{toQt(row.level.file.string())};
    if (row.summary) {
        lines << toQt(row.summary->error + row.summary->reason);
        std::ranges::transform(row.summary->notes, std::back_inserter(lines), toQt);
    }
    lines.removeAll("");
    return lines.join("\n\n");
}

} // namespace

ProjectSurvey::ProjectSurvey(QObject* parent)
    : QAbstractTableModel(parent), workers_(std::clamp(QThread::idealThreadCount() / 2, 2, 6)) {
    connect(&watch_, &FileWatch::changed, this, &ProjectSurvey::list);
}

void ProjectSurvey::open(const std::filesystem::path& path) {
    path_ = absolute(path).lexically_normal();
    list();
    std::ranges::for_each(workers_, &Worker::cancel);
    sources_.clear();
    beginResetModel();
    rows_.clear();
    spikes_.clear();
    endResetModel();
    take({.name = path.stem().string()});
}

void ProjectSurvey::setJudges(const Judges& judges) {
    if (std::exchange(judges_, judges) == judges) {
        return;
    }
    std::ranges::for_each(workers_, &Worker::cancel);
    for (Row& row : rows_) {
        row.state = State::Waiting;
        row.judged.reset();
    }
    startWork();
}

void ProjectSurvey::setPaused(bool isPaused) {
    isPaused_ = isPaused;
    if (!isPaused && !path_.empty()) {
        list();
    }
}

void ProjectSurvey::list() {
    if (isPaused_) {
        return;
    }
    lister_.run(
        [path = path_](const Job&) {
            Stamps stamps = stampsOf({&path, 1});
            Listing listing{.name = path.stem().string()};
            try {
                listing = listLevels(path);
            } catch (const std::exception& error) {
                listing.warnings.emplace_back(error.what());
            }
            stamps.merge(stampsOf(listing.sources));
            return std::pair(std::move(listing), std::move(stamps));
        },
        [this](std::pair<Listing, Stamps> result) {
            sources_ = std::move(result.second);
            take(result.first);
        });
}

void ProjectSurvey::take(const Listing& listing) {
    name_ = listing.name;
    problems_ = listing.warnings;
    if (!std::ranges::equal(rows_, listing.levels, {}, &Row::level)) {
        beginResetModel();
        std::vector<Row> before = std::exchange(rows_, {});
        for (const ListedLevel& level : listing.levels) {
            const auto known = std::ranges::find_if(before, [&](const Row& row) { return row.level.isSame(level); });
            rows_.push_back(known == before.end() ? Row() : std::move(*known));
            rows_.back().level = level;
        }
        spikes_ = findSpikes(summaries());
        endResetModel();
    }
    for (Row& row : rows_) {
        // What an unreadable level lacks may be any file.
        if (row.state == State::Current && (!areCurrent(row.inputs) || !row.summary->error.empty())) {
            row.state = State::Waiting;
        }
    }
    startWork();
}

void ProjectSurvey::startWork() {
    for (Worker& worker : workers_) {
        const auto next = std::ranges::find(rows_, State::Waiting, &Row::state);
        if (next != rows_.end() && !worker.isBusy() && !isPaused_) {
            next->state = State::Working;
            worker.run([row = *next, judges = judges_](const Job& job) { return survey(row, judges, job); },
                       std::bind_front(&ProjectSurvey::finish, this));
        }
    }
    announce();
}

void ProjectSurvey::finish(Row row) {
    const auto place = std::ranges::find_if(rows_, [&](const Row& each) { return each.level.isSame(row.level); });
    if (place != rows_.end()) {
        row.level = place->level;
        row.state = areCurrent(row.inputs) ? State::Current : State::Waiting;
        *place = std::move(row);
    }
    startWork();
}

void ProjectSurvey::announce() {
    // The levels' own files wait until all are done, as gathering them after each of a thousand would be slow.
    Stamps all = sources_;
    if (currentCount() == rowCount()) {
        std::ranges::for_each(rows_, [&](const Row& row) { all.insert_range(row.inputs); });
    }
    watch_.watch(std::move(all));
    spikes_ = findSpikes(summaries());
    if (!rows_.empty()) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
    Q_EMIT changed();
}

std::vector<LevelSummary> ProjectSurvey::summaries() const {
    std::vector<LevelSummary> all;
    for (const Row& row : rows_) {
        all.emplace_back(row.summary.value_or(LevelSummary())).title = row.level.title;
    }
    return all;
}

bool ProjectSurvey::lists(const std::filesystem::path& file) const {
    std::error_code missing;
    return std::ranges::any_of(rows_, [&](const Row& row) { return equivalent(row.level.file, file, missing); });
}

int ProjectSurvey::currentCount() const {
    return static_cast<int>(std::ranges::count(rows_, State::Current, &Row::state));
}

int ProjectSurvey::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int ProjectSurvey::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ProjectSurvey::data(const QModelIndex& index, int role) const {
    const Row& row = rows_.at(index.row());
    const std::optional<LevelSummary>& summary = row.summary;
    if (role != Qt::DisplayRole) {
        return role == Qt::ToolTipRole ? plainToolTip(notesOf(row)) : QVariant();
    }
    switch (index.column()) {
    case Picture:
        return toQt(row.level.title);
    case Verdict:
        if (!summary) {
            return tr("Working…");
        }
        return summary->error.empty() ? verdictText(summary->beatable, summary->seconds) : tr("Cannot be read");
    case ClearRate:
        return summary && summary->clearRate ? percent(*summary->clearRate) : "–";
    default:
        return summary && summary->scores
                   ? QString::number(summary->scores->values.at(index.column() - Difficulty).value, 'f', 1)
                   : "–";
    }
}

QVariant ProjectSurvey::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    const std::array titles{
        tr("Level"),     QString(), titleOf(Aspect::Difficulty), titleOf(Aspect::Fun), titleOf(Aspect::Aesthetics),
        tr("Clear rate")};
    return role == Qt::DisplayRole ? titles.at(section) : QVariant();
}

} // namespace triptych::levels
