#pragma once

#include "core/games/learning/lesson.h"
#include "core/games/learning/vision/frame_picker.h"
#include "widgets/common/worker.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;
class QPushButton;
class QSlider;

namespace triptych::games {

class ClipView;

/// The second step of learning: what vision found, frame by frame, and the user's corrections to it.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    explicit ReviewPage(QWidget* parent = nullptr);

    void begin(Lesson lesson);
    const Lesson& lesson() const { return lesson_; }
    /// Null while nothing has been found.
    void setFootage(std::shared_ptr<const Footage> footage);

Q_SIGNALS:
    void corrected();
    void noticed(const QString& text);

private:
    QLayout* makeFrameColumn();
    QLayout* makeThingColumn();

    void fetchFrame();
    void markFrame();
    void listThings();
    /// Goes to a frame that shows the selected thing.
    void seekSelected();
    void selectAt(QPoint pixel);
    void takeBox(const Box& box);
    void correctPicture();
    void undo();
    /// Applies a change to the lesson as one step that can be undone.
    void correct(const std::function<void(Lesson&)>& change);
    std::vector<int> selectedEntities() const;
    std::vector<std::string> selectedSprites() const;

    Lesson lesson_;
    std::vector<Lesson> history_;
    std::shared_ptr<const Footage> footage_;
    Picture wholeFrame_;
    Picture frame_; ///< in game pixels
    int shownClip_ = 0;
    int shownFrame_ = 0;

    ClipView* view_;
    QComboBox* clips_;
    QSlider* time_;
    QLabel* counter_;
    QPushButton* boxing_ = nullptr;
    QPushButton* ignoring_ = nullptr;
    QPushButton* undo_ = nullptr;
    QListWidget* things_;
    QList<QPushButton*> thingButtons_;
    FramePicker picker_; ///< the worker's alone
    Worker frames_;
};

} // namespace triptych::games
