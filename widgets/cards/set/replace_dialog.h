#pragma once

#include "widgets/cards/document/set_document.h"
#include "widgets/common/worker.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace triptych::cards {

class SetTable;

/// Find and replace across the set. It shows every change first, and makes them all as one undo step.
class ReplaceDialog : public QDialog {
    Q_OBJECT

public:
    ReplaceDialog(SetDocument& document, const SetTable& table, const QString& sought, QWidget* parent);

    void accept() override;

private:
    struct Outcome {
        PlacedCards cards;
        std::vector<Keyword> keywords;
        /// The first few, as the preview's rows.
        std::vector<QStringList> rows;
        qsizetype changes = 0;
    };

    void layOut();
    void refresh();
    void preview(Outcome outcome);

    SetDocument* document_;
    std::vector<Entry> entries_;
    std::vector<std::vector<std::size_t>> scopes_;
    QLineEdit* sought_;
    QLineEdit* substitute_;
    QComboBox* field_;
    QComboBox* scope_;
    QCheckBox* matchesCase_;
    QCheckBox* wholeWords_;
    QTreeWidget* preview_;
    QLabel* summary_;
    QPushButton* replace_;
    Outcome outcome_;
    Worker worker_;
};

} // namespace triptych::cards
