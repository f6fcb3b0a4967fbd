#pragma once

#include "core/levels/formats/rated_levels.h"

#include <QObject>
#include <QProcess>

namespace triptych::levels {

/// The designer's own ratings, and the model trained on them. Training is a child process.
class OwnModel : public QObject {
    Q_OBJECT

public:
    explicit OwnModel(QObject* parent = nullptr);
    ~OwnModel() override;

    static std::filesystem::path weights();
    /// Throws Error.
    static void addRating(const std::string& name, const Level& level, const Scores& scores);
    /// Throws Error.
    static int ratingCount();

    bool isTraining() const { return trainer_.state() != QProcess::NotRunning; }
    /// Throws Error if there are too few ratings.
    void train();

Q_SIGNALS:
    /// `report` gives the error on held-out levels before and after.
    void trained(const QString& report);
    void failed(const QString& cause);

private:
    QProcess trainer_;
};

} // namespace triptych::levels
