#include "widgets/common/theme.h"

#include "core/io/files.h"
#include "core/io/resources.h"
#include "widgets/common/strings.h"

#include <QApplication>
#include <QLabel>
#include <QPushButton>
#include <QStyleHints>

namespace triptych {
namespace {

Theme themeFor(bool isDark) {
    const auto pick = [isDark](QRgb light, QRgb dark) { return QColor(isDark ? dark : light); };
    return {.isDark = isDark,
            .window = pick(0xf5f5f8, 0x212229),
            .surface = pick(0xffffff, 0x2b2c35),
            .canvas = pick(0xe8e9ef, 0x17181d),
            .border = pick(0xd5d7e0, 0x3c3e4b),
            .text = pick(0x1e2029, 0xe8e9f0),
            .muted = pick(0x656979, 0x9fa3b4),
            .accent = pick(0x5b4fd6, 0xa198ff),
            .onAccent = pick(0xffffff, 0x17142e),
            .good = pick(0x00795a, 0x45c79f),
            .warning = pick(0x9a6200, 0xedb24a),
            .bad = pick(0xc2410c, 0xff8a5c)};
}

QPalette paletteFor(const Theme& theme) {
    QPalette palette(theme.surface, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(theme.muted, 0.6));
    }
    for (const auto role : {QPalette::Highlight, QPalette::Accent, QPalette::Link}) {
        palette.setColor(role, theme.accent);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::Mid, theme.border);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    return palette;
}

QString styleSheetFor(const Theme& theme) {
    QString sheet = toQt(readFile(resourcePath("style/studio.qss")));
    for (const auto& [name, color] :
         std::initializer_list<std::pair<const char*, QColor>>{{"@window", theme.window},
                                                               {"@surface", theme.surface},
                                                               {"@canvas", theme.canvas},
                                                               {"@border", theme.border},
                                                               {"@text", theme.text},
                                                               {"@muted", theme.muted},
                                                               {"@accent", theme.accent},
                                                               {"@onAccent", theme.onAccent},
                                                               {"@wash", withAlpha(theme.accent, 0.16)},
                                                               {"@hover", withAlpha(theme.text, 0.07)},
                                                               {"@faint", withAlpha(theme.muted, 0.45)},
                                                               {"@caution", withAlpha(theme.warning, 0.2)},
                                                               {"@warning", theme.warning},
                                                               {"@good", theme.good},
                                                               {"@bad", theme.bad}}) {
        sheet.replace(name, color.name(QColor::HexArgb));
    }
    return sheet.replace("@style", toQt(resourcePath("style").string()));
}

QLabel* styledLabel(const char* role, const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

} // namespace

Theme currentTheme() {
    return themeFor(QApplication::palette().window().color().lightness() < 128);
}

void applyTheme(Qt::ColorScheme scheme) {
    if (scheme == Qt::ColorScheme::Unknown) {
        scheme = QApplication::styleHints()->colorScheme();
    }
    const Theme theme = themeFor(scheme == Qt::ColorScheme::Dark);
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QFont font("Inter");
        font.setPixelSize(13);
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteFor(theme));
    qApp->setStyleSheet(styleSheetFor(theme));
}

QColor withAlpha(QColor color, double alpha) {
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

QLabel* headingLabel(const QString& text, QWidget* parent) {
    return styledLabel("heading", text, parent);
}

QLabel* mutedLabel(const QString& text, QWidget* parent) {
    QLabel* label = styledLabel("muted", text, parent);
    label->setWordWrap(true);
    return label;
}

QPushButton* primaryButton(const QString& text, QWidget* parent) {
    auto* button = new QPushButton(text, parent);
    button->setProperty("role", "primary");
    return button;
}

} // namespace triptych
