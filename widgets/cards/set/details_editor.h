#pragma once

#include "widgets/cards/document/set_document.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace triptych::cards {

/// The set's title, its code, and its own keywords with their reminder text.
class DetailsEditor : public QWidget {
    Q_OBJECT

public:
    explicit DetailsEditor(SetDocument& document, QWidget* parent = nullptr);

private:
    void refresh();
    void showKeyword();
    void storeTyping(const QWidget* box);
    void addKeyword();
    void removeKeyword();

    SetDocument* document_;
    QLabel* game_;
    QLineEdit* title_;
    QLineEdit* code_;
    QListWidget* keywords_;
    QLineEdit* name_;
    QPlainTextEdit* reminder_;
};

} // namespace triptych::cards
