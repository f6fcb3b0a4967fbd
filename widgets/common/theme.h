#pragma once

#include <QColor>

class QLabel;
class QPushButton;
class QWidget;

namespace triptych {

/// The studio's colours. Ask for them when painting: they change with the system's light and dark.
struct Theme {
    bool isDark = false;
    QColor window;  ///< Side panels.
    QColor surface; ///< Fields, lists and tiles that sit on a panel.
    QColor canvas;  ///< Behind the work itself.
    QColor border;
    QColor text;
    QColor muted;
    QColor accent; ///< Selection, the main action, and whatever a model made.
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor bad;
};

Theme currentTheme();

/// Unknown follows the system.
void applyTheme(Qt::ColorScheme scheme = Qt::ColorScheme::Unknown);

QColor withAlpha(QColor color, double alpha);

/// Styled parts that look alike in every pane. Labels show their text as typed, never as markup.
QLabel* headingLabel(const QString& text, QWidget* parent = nullptr);
QLabel* mutedLabel(const QString& text = {}, QWidget* parent = nullptr);
QPushButton* primaryButton(const QString& text, QWidget* parent = nullptr);

} // namespace triptych
