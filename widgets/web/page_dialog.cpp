#include "widgets/web/page_dialog.h"

#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace triptych::web {

PageDialog::PageDialog(const Caption& caption, QWidget* levels, QWidget* parent)
    : QDialog(parent), title_(new QLineEdit(toQt(caption.title))),
      description_(new QPlainTextEdit(toQt(caption.description))), credit_(new QLineEdit(toQt(caption.credit))),
      ownArt_(new QCheckBox(tr("Use my own &art"))) {
    setObjectName("pageDialog");
    setWindowTitle(tr("Export as a Web Page"));
    setMinimumWidth(500);
    title_->setObjectName("pageTitle");
    description_->setObjectName("pageDescription");
    description_->setPlaceholderText(tr("A few words for the title screen"));
    description_->setTabChangesFocus(true);
    description_->setFixedHeight(6 * fontMetrics().lineSpacing());
    credit_->setObjectName("pageCredit");
    credit_->setPlaceholderText(tr("Who made it"));
    credit_->setCursorPosition(0);
    ownArt_->setObjectName("ownArt");

    const auto note = [](const QString& text) {
        QLabel* label = mutedLabel(text);
        label->setWordWrap(true);
        return label;
    };
    auto* form = new QFormLayout;
    form->addRow(tr("&Title"), title_);
    form->addRow(tr("&Description"), description_);
    form->addRow(tr("C&redit"), credit_);
    if (levels != nullptr) {
        levels->setObjectName("pageLevels");
        form->addRow(tr("&Levels"), levels);
    }
    form->addRow(QString(), ownArt_);
    form->addRow(QString(), note(tr("Tick this only if you may pass the pictures on. Otherwise the page has "
                                    "Triptych's stand-ins.")));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = primaryButton(tr("Export…"));
    buttons->addButton(accept, QDialogButtonBox::AcceptRole);
    accept->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(title_, &QLineEdit::textChanged, accept,
            [accept](const QString& title) { accept->setEnabled(!title.trimmed().isEmpty()); });
    setLayout(stacked({note(tr("One file that plays in any browser, offline, with keyboard, gamepad or touch.")), form,
                       Stretch{}, buttons},
                      {.between = 14}));
}

PageOptions PageDialog::options() const {
    const auto typed = [](const QString& text) { return text.trimmed().toStdString(); };
    return {{typed(title_->text()), typed(description_->toPlainText()), typed(credit_->text())}, ownArt_->isChecked()};
}

void PageDialog::suggestTitle(const QString& title) {
    if (!title_->isModified()) {
        title_->setText(title);
    }
}

} // namespace triptych::web
