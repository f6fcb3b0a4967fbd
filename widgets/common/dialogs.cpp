#include "widgets/common/dialogs.h"

#include "widgets/common/document.h"
#include "widgets/common/strings.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace triptych {
namespace {

int ask(QWidget* parent, const QString& headline, const QString& detail, QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Warning, "Triptych", headline + "\n\n" + detail, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    if (QAbstractButton* discard = box.button(QMessageBox::Discard)) {
        discard->setText(QObject::tr("&Discard"));
    }
    if (QAbstractButton* overwrite = box.button(QMessageBox::Apply)) {
        overwrite->setText(QObject::tr("&Overwrite"));
        box.setDefaultButton(QMessageBox::Cancel);
    }
    return box.exec();
}

bool saveTo(QWidget* parent, Document& document, const std::filesystem::path& file) {
    const Document::Origin before = document.origin();
    try {
        document.saveAs(file);
    } catch (const std::exception& error) {
        if (document.path() == before.file && document.origin().writtenAt == before.writtenAt) {
            showProblem(parent, QObject::tr("The file was not saved. Your work is still open."), toQt(error.what()));
            return false;
        }
        // The file is written, so the trouble is a view's.
        Q_EMIT document.noticed(QObject::tr("%1 was saved. After that, something went wrong: %2")
                                    .arg(document.displayName(), toQt(error.what())));
    }
    return true;
}

QString firstSuffixOf(const QString& filter) {
    return QRegularExpression(R"(\*\.([\w-]+))").match(filter).captured(1);
}

} // namespace

void showProblem(QWidget* parent, const QString& headline, const QString& detail) {
    ask(parent, headline, detail, QMessageBox::Ok);
}

bool attempt(QWidget* parent, const QString& headline, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        showProblem(parent, headline, toQt(error.what()));
        return false;
    }
}

bool confirmReplace(QWidget* parent, const QString& name) {
    return ask(parent, QObject::tr("%1 already exists.").arg(name), QObject::tr("Saving replaces it."),
               QMessageBox::Apply | QMessageBox::Cancel) == QMessageBox::Apply;
}

std::optional<std::filesystem::path> askSavePath(QWidget* parent, const QString& title, const QString& suggestion,
                                                 const QString& filter) {
    QFileDialog dialog(parent, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // Qt's own question draws markup in a file's name.
    for (const QString& choice : dialog.nameFilters()) {
        if (firstSuffixOf(choice) == QFileInfo(suggestion).suffix()) {
            dialog.selectNameFilter(choice);
            break;
        }
    }
    dialog.setDefaultSuffix(firstSuffixOf(dialog.selectedNameFilter()));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& choice) { dialog.setDefaultSuffix(firstSuffixOf(choice)); });
    while (dialog.exec() == QDialog::Accepted) {
        const QFileInfo chosen(dialog.selectedFiles().constFirst());
        if (!chosen.exists() || confirmReplace(parent, chosen.fileName())) {
            return toPath(chosen.filePath());
        }
    }
    return std::nullopt;
}

bool saveDocument(QWidget* parent, Document& document, const QString& filter) {
    if (document.path().empty()) {
        return saveDocumentAs(parent, document, filter);
    }
    if (document.changedOnDisk() &&
        ask(parent, QObject::tr("Another program has changed %1.").arg(document.displayName()),
            QObject::tr("Saving replaces those changes with yours. To keep both, cancel and use Save As."),
            QMessageBox::Apply | QMessageBox::Cancel) != QMessageBox::Apply) {
        return false;
    }
    return saveTo(parent, document, document.path());
}

bool saveDocumentAs(QWidget* parent, Document& document, const QString& filter) {
    const QString suggestion = document.path().empty() ? document.displayName() : toQt(document.path().string());
    const auto file = askSavePath(parent, QObject::tr("Save As"), suggestion, filter);
    return file && saveTo(parent, document, *file);
}

bool confirmDiscard(QWidget* parent, const Document& document) {
    return !document.isModified() || ask(parent, QObject::tr("Discard your changes to %1?").arg(document.displayName()),
                                         QObject::tr("To keep them, cancel and use Save As."),
                                         QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard;
}

bool confirmClose(QWidget* parent, Document& document, const QString& filter) {
    if (!document.isModified()) {
        return true;
    }
    const int answer = ask(parent, QObject::tr("Save your changes to %1?").arg(document.displayName()),
                           QObject::tr("They are lost if you discard them."),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveDocument(parent, document, filter));
}

} // namespace triptych
