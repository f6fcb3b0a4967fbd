#pragma once

#include "core/cards/checker/checker.h"
#include "core/cards/completion/card_index.h"
#include "widgets/cards/document/model_shelf.h"
#include "widgets/common/worker.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;
class QTabWidget;

namespace triptych::cards {

class BarChart;
class StrengthGauge;

/// What there is to say of the card on show: findings, strength, what such cards cost, and its real kin.
class Insights : public QWidget {
    Q_OBJECT

public:
    explicit Insights(std::shared_ptr<ModelShelf> models, QWidget* parent = nullptr);

    void review(std::shared_ptr<const Schema> schema, std::optional<Face> face);
    /// What does not fit the frame is listed among the findings.
    void setMisfits(const Findings& misfits);
    bool isBusy() const { return worker_.isBusy() || databaseWorker_.isBusy(); }

    /// Asks for a file of real cards, and remembers it for this game.
    void chooseDatabase();

Q_SIGNALS:
    void fieldPicked(const std::string& key);
    void costChosen(const std::string& cost);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Review;

    static Review reviewOf(const Schema& schema, const Face& face, ModelShelf& models, const CardIndex* database);
    void layOut();
    void refresh();
    void showFindings(const Review& review);
    void showForecast(const Review& review);
    void showVerdict(const Review& review);
    void showNearest(const Review& review);
    void loadDatabase(const QString& file);
    QString databaseSetting() const;

    std::shared_ptr<ModelShelf> models_;
    std::shared_ptr<const Schema> schema_;
    std::optional<Face> face_;
    std::shared_ptr<const CardIndex> database_;
    Findings misfits_;
    QListWidget* findings_;
    QTabWidget* opinions_;
    QLabel* strengthHeading_;
    StrengthGauge* strength_;
    QListWidget* reasons_;
    QPushButton* fairCost_;
    QLabel* costHeading_;
    BarChart* costs_;
    QLabel* otherForecasts_;
    QListWidget* nearest_;
    QLabel* databaseNote_;
    QPushButton* chooseDatabase_;
    Worker databaseWorker_;
    Worker worker_;
};

} // namespace triptych::cards
