#include "app/manual.h"

#include "core/io/resources.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include <triptych/error.h>

#include <QBoxLayout>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QTextTable>

namespace triptych {
namespace {

/// Scales pictures smoothly to the width of the text.
class Pages : public QTextBrowser {
    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int kPictureWidth = 760;
        QVariant loaded = QTextBrowser::loadResource(type, name);
        QImage picture = type == QTextDocument::ImageResource ? QImage::fromData(loaded.toByteArray()) : QImage();
        if (picture.width() <= kPictureWidth) {
            return loaded;
        }
        picture = picture.scaledToWidth(qRound(kPictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }
};

/// Lets "page.md#the-heading" lead to it, as on the web.
void anchor(const QTextBlock& heading) {
    static const QRegularExpression kPunctuation(R"([^\w -])");
    QTextCharFormat format;
    format.setAnchor(true);
    format.setAnchorNames({heading.text().toLower().remove(kPunctuation).replace(' ', '-')});
    QTextCursor cursor(heading);
    cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(format);
}

/// Qt sets Markdown tight, and lets a long line of code widen the whole page.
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
        QTextBlockFormat format = block.blockFormat();
        format.setNonBreakableLines(false);
        if (cursor.currentTable() != nullptr) { // The first cell has the margins of what came before the table.
            format.setTopMargin(0);
            format.setBottomMargin(0);
        } else if (!format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setTopMargin(format.headingLevel() > 1 ? 22 : 8);
            format.setBottomMargin(8);
        }
        cursor.setBlockFormat(format);
        if (format.headingLevel() > 0) {
            anchor(block);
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
    auto* text = new Pages;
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
    connect(text, &QTextBrowser::sourceChanged, text, [text](const QUrl& source) {
        typeset(*text->document());
        text->scrollToAnchor(source.fragment());
    });
    connect(contents, &QPushButton::clicked, text, [text, root] {
        text->setSource(QUrl::fromLocalFile(toQt((root / "README.md").string())).resolved(QUrl("#manual")));
    });
    text->setSource(QUrl::fromLocalFile(toQt(file.string())));
    text->setFocus();
}

} // namespace triptych
