#pragma once

#include "widgets/cards/document/set_document.h"

class QAction;
class QMenu;
class QWidget;

namespace triptych::cards {

struct ExportSettings;

/// Brings cards into the document from files and the clipboard, and takes them out again.
class SetFiles : public QObject {
    Q_OBJECT

public:
    /// Dialogs open over `window`.
    SetFiles(SetDocument& document, QWidget& window);

    /// For the File menu.
    const QList<QAction*>& actions() const { return actions_; }

    void addAction(QAction* action) { actions_ << action; }
    /// Among the exports for other programs to play with.
    void addExport(QAction* action);
    /// Asks for the file, and says what came of it.
    void exportAs(const QString& title, const QString& suffix, const ExportSettings& settings);

    void startEmpty(std::shared_ptr<const Schema> schema);
    /// Throws Error, leaving the document as it was.
    void open(const std::filesystem::path& file);

    void copy(const std::vector<std::size_t>& cards) const;
    /// Takes copied cards whole, and reads any other text as spreadsheet rows or as plain-text cards.
    void paste(std::size_t at);

Q_SIGNALS:
    void message(const QString& text);

private:
    QMenu* createNewMenu();
    QMenu* createExportMenu();
    void reload();
    void importFile();
    void exportFolder(const CardFormat& format);
    void exportTo(const std::filesystem::path& file, const ExportSettings& settings);

    SetDocument* document_;
    QWidget* window_;
    QMenu* exports_ = nullptr;
    QAction* beforeFormats_ = nullptr;
    QList<QAction*> actions_;
};

} // namespace triptych::cards
