#pragma once

#include "widgets/cards/document/set_document.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QMenu;
class QPlainTextEdit;
class QPushButton;

namespace triptych::cards {

/// The set's title, its code, its symbol and frame, and its own keywords with their reminder text.
class DetailsEditor : public QWidget {
    Q_OBJECT

public:
    explicit DetailsEditor(SetDocument& document, QWidget* parent = nullptr);

Q_SIGNALS:
    void themesRequested();

private:
    QMenu* createSymbolMenu();
    void setSymbol(const std::filesystem::path& file);
    void refresh();
    void showKeyword();
    void storeTyping(const QWidget* box);
    void addKeyword();
    void removeKeyword();

    SetDocument* document_;
    QLabel* game_;
    QLineEdit* title_;
    QLineEdit* code_;
    QPushButton* symbol_;
    QListWidget* keywords_;
    QLineEdit* name_;
    QPlainTextEdit* reminder_;
    QLineEdit* match_;
};

} // namespace triptych::cards
