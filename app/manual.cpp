#include "app/manual.h"

#include "core/io/resources.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include <triptych/error.h>

#include <QBoxLayout>
#include <QPushButton>
#include <QTextBrowser>
#include <QTextTable>

namespace triptych {
namespace {

/// Qt sets Markdown tight, and its pictures at full size.
void typeset(QTextDocument& document) {
    document.setDocumentMargin(24);
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderBrush(currentTheme().border);
            format.setCellPadding(5);
            table->setFormat(format);
        }
    }
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 1) {
            format.setTopMargin(22);
            cursor.setBlockFormat(format);
        }
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        if (QTextImageFormat picture = cursor.charFormat().toImageFormat(); picture.isValid()) {
            picture.setMaximumWidth(QTextLength(QTextLength::PercentageLength, 100));
            cursor.setCharFormat(picture);
        }
    }
}

} // namespace

Manual::Manual(const std::string& page, QWidget* parent) : QDialog(parent) {
    const std::filesystem::path root = weakly_canonical(resourcePath("style")).parent_path().parent_path();
    const std::filesystem::path file = root / "docs" / (page + ".md");
    if (!exists(file)) {
        throw Error({file}, "this page of the manual is missing");
    }
    setWindowTitle(tr("Triptych Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(860, 640);
    auto* text = new QTextBrowser;
    text->setAccessibleName(windowTitle());
    text->setOpenExternalLinks(true);
    auto* back = new QPushButton(tr("&Back"));
    auto* contents = new QPushButton(tr("&Contents"));
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {back, contents}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(buttons);
    layout->addWidget(text);

    back->setEnabled(false);
    connect(back, &QPushButton::clicked, text, &QTextBrowser::backward);
    connect(text, &QTextBrowser::backwardAvailable, back, &QPushButton::setEnabled);
    connect(text, &QTextBrowser::sourceChanged, text, [text] { typeset(*text->document()); });
    connect(contents, &QPushButton::clicked, text,
            [text, root] { text->setSource(QUrl::fromLocalFile(toQt((root / "README.md").string()))); });
    text->setSource(QUrl::fromLocalFile(toQt(file.string())));
    text->setFocus();
}

} // namespace triptych
