#pragma once

#include "core/cards/formats/table_format.h"
#include "widgets/common/progress.h"
#include "widgets/common/worker.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;
class QTableWidget;

namespace triptych::cards {

/// Shows what a file would bring before it does, and lets the designer say what a spreadsheet's columns hold.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// Nothing, if the designer backs out. With `offersGames`, the cards may be read as another game's.
    /// Throws Error if a spreadsheet cannot be read.
    static std::optional<Import> ask(const std::filesystem::path& file, std::shared_ptr<const Schema> schema,
                                     bool offersGames, QWidget* parent);

private:
    ImportDialog(std::filesystem::path file, std::shared_ptr<const Table> table, std::shared_ptr<const Schema> schema,
                 bool offersGames, QWidget* parent);

    void chooseGame(int index);
    void offerMapping();
    void read();
    void preview(Import import);

    std::filesystem::path file_;
    std::vector<std::shared_ptr<const Schema>> games_;
    std::shared_ptr<const Schema> schema_;
    std::shared_ptr<const Table> table_;
    Import import_;
    QComboBox* game_;
    QScrollArea* mapping_;
    std::vector<QComboBox*> columns_;
    QCheckBox* decodes_;
    QTableWidget* preview_;
    QLabel* summary_;
    QPlainTextEdit* messages_;
    QPushButton* accept_;
    LooseWorker worker_{new Worker};
};

/// Asks for the schema file of a designer's own game. Null if none is chosen, or if it is refused.
std::shared_ptr<const Schema> askForSchema(QWidget* parent);

} // namespace triptych::cards
