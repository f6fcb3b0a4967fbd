#pragma once

#include "widgets/cards/frame/frame_draft.h"
#include "widgets/common/worker.h"

#include <QDialog>

class QLabel;
class QMenu;

namespace triptych::cards {

class PartShelf;

/// Lays out a frame by dragging. It changes nothing by itself: take frame() once it is accepted.
class FrameDesigner : public QDialog {
    Q_OBJECT

public:
    /// Starts from frameOf(samples), and shows it on their cards. A schema alone will do: `{.schema = schema}`.
    explicit FrameDesigner(CardSet samples, std::size_t shownCard = 0, QWidget* parent = nullptr);

    const FrameTemplate& frame() const { return draft_.frame(); }
    FrameDraft& draft() { return draft_; }

    void reject() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* createToolBar();
    QMenu* createPictureMenu();
    void startFrom(const std::function<FrameTemplate()>& make);
    void save(const std::filesystem::path& file);
    void review();

    FrameDraft draft_;
    PartShelf* shelf_;
    QLabel* sampleName_;
    QLabel* verdict_;
    /// What the verdict is of.
    std::shared_ptr<const FrameTemplate> reviewed_;
    Worker reviewer_;
};

} // namespace triptych::cards
