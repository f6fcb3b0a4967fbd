#pragma once

#include "core/cards/own_game/game_draft.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTableWidget;

namespace triptych::cards {

/// Names the fields of a designer's own game.
class FieldsDialog : public QDialog {
    Q_OBJECT

public:
    /// Only a new game can be taken from a spreadsheet, or keep its name and its rules text in other fields.
    FieldsDialog(GameDraft draft, bool isNew, QWidget* parent);

    GameDraft draft() const;
    const std::optional<Table>& spreadsheet() const { return spreadsheet_; }

    /// Stays open, and says why, if the fields make no game.
    void accept() override;

private:
    void layOut();
    void present(GameDraft draft);
    void addRow(Field field);
    void removeRow();
    void readSpreadsheet();

    GameDraft draft_;
    bool isNew_;
    std::optional<Table> spreadsheet_;
    QLineEdit* title_;
    QLabel* origin_;
    QTableWidget* table_;
};

} // namespace triptych::cards
