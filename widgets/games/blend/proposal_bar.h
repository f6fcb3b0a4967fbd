#pragma once

#include <QWidget>

class QHBoxLayout;
class QPushButton;

namespace triptych::games {

class GameDocument;
class ProposalCard;

/// The gallery of blends that the last search proposed, with a button to keep one.
class ProposalBar : public QWidget {
    Q_OBJECT

public:
    explicit ProposalBar(QWidget* parent = nullptr);

    void clear();
    void add(GameDocument& document);
    void setCurrent(const GameDocument& document);
    /// Leaves out the words, for a narrow pane.
    void setCompact(bool isCompact);
    int count() const { return static_cast<int>(cards_.size()); }

Q_SIGNALS:
    void chosen(triptych::games::GameDocument* document);
    void keepRequested();
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<ProposalCard*> cards_;
    QHBoxLayout* gallery_;
    QPushButton* keep_;
    bool isCompact_ = false;
};

} // namespace triptych::games
