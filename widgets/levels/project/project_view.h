#pragma once

#include "widgets/levels/project/project_survey.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeView;

namespace triptych::levels {

class Analyst;

/// The whole game: its difficulty curve, over a list of its levels. They are judged by the analyst's models.
class ProjectView : public QWidget {
    Q_OBJECT

public:
    explicit ProjectView(const Analyst& analyst, QWidget* parent = nullptr);
    ~ProjectView() override;

    ProjectSurvey& survey() { return survey_; }
    /// The folder of the game in the list; empty if there is none.
    std::filesystem::path folder() const;
    /// Lists the game that a level belongs to, unless it is in the list already.
    void openAround(const std::filesystem::path& level);

Q_SIGNALS:
    void chosen(const triptych::levels::ListedLevel& level);
    /// The designer wants to set up the game that this level is one of.
    void settingsWanted(const triptych::levels::ListedLevel& level);
    void message(const QString& text);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showSurvey();
    void choose(int row);
    void saveReport();

    ProjectSurvey survey_;
    QLabel* name_;
    QLabel* tally_;
    QLabel* problems_;
    QPushButton* settings_;
    QPushButton* report_;
    QTreeView* list_;
};

} // namespace triptych::levels
