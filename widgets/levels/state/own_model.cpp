#include "widgets/levels/state/own_model.h"

#include "core/io/resources.h"
#include "core/io/table.h"
#include "core/levels/rating/statistics.h"
#include "widgets/common/strings.h"
#include <triptych/error.h>

#include <QCoreApplication>
#include <fmt/format.h>

namespace triptych::levels {
namespace {

std::filesystem::path ratingsFolder() {
    return userDataPath("triptych/my-ratings");
}

} // namespace

OwnModel::OwnModel(QObject* parent) : QObject(parent) {
    connect(&trainer_, &QProcess::finished, this, [this](int status, QProcess::ExitStatus ending) {
        if (status == 0 && ending == QProcess::NormalExit) {
            Q_EMIT trained(QString::fromUtf8(trainer_.readAllStandardOutput()).trimmed());
        } else {
            Q_EMIT failed(QString::fromUtf8(trainer_.readAllStandardError()).trimmed().section('\n', -1));
        }
    });
    connect(&trainer_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            Q_EMIT failed(trainer_.errorString());
        }
    });
}

OwnModel::~OwnModel() {
    trainer_.disconnect(this);
    trainer_.kill();
    trainer_.waitForFinished();
}

std::filesystem::path OwnModel::weights() {
    return ratingsFolder() / "my-model.safetensors";
}

void OwnModel::addRating(const std::string& name, const Level& level, const Scores& scores) {
    RatedLevel rated{.name = name, .level = level};
    std::ranges::copy(scores.values, rated.ratings.values.begin());
    addRatedLevel(ratingsFolder(), rated);
}

int OwnModel::ratingCount() {
    const auto table = ratingsFolder() / "ratings.csv";
    return exists(table) ? static_cast<int>(readTable(table).rows.size()) : 0;
}

void OwnModel::train() {
    if (const int count = ratingCount(); count < Split::kFolds) {
        throw Error(
            fmt::format("Training needs at least {} of your ratings, and there are {}. Play a level, then rate it.",
                        Split::kFolds, count));
    }
    if (!isTraining()) {
        trainer_.start(QCoreApplication::applicationDirPath() + "/triptych",
                       {"level", "train", toQt(ratingsFolder().string()), "-o", toQt(weights().string())});
    }
}

} // namespace triptych::levels
