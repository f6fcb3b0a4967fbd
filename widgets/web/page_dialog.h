#pragma once

#include "widgets/render/web/pages.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace triptych::web {

/// Asks what a web page's title screen says, and whose art it carries.
class PageDialog : public QDialog {
    Q_OBJECT

public:
    /// `levels` is the field that chooses the page's levels; it may be null.
    PageDialog(const Caption& caption, QWidget* levels, QWidget* parent);

    PageOptions options() const;
    /// Replaces the title, unless the user has typed one.
    void suggestTitle(const QString& title);

private:
    QLineEdit* title_;
    QPlainTextEdit* description_;
    QLineEdit* credit_;
    QCheckBox* ownArt_;
};

} // namespace triptych::web
