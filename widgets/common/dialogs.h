#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <optional>

class QWidget;

namespace triptych {

class Document;

/// Shows the text as typed, never as markup.
void showProblem(QWidget* parent, const QString& headline, const QString& detail);

/// Runs the action, and shows what it throws under the headline. Returns whether it succeeded.
bool attempt(QWidget* parent, const QString& headline, const std::function<void()>& action);

bool confirmReplace(QWidget* parent, const QString& name);

/// Asks where to write. A name typed without a suffix gets the chosen filter's.
std::optional<std::filesystem::path> askSavePath(QWidget* parent, const QString& title, const QString& suggestion,
                                                 const QString& filter);

/// These return false if the user backed out or saving failed.
bool saveDocument(QWidget* parent, Document& document, const QString& filter);
bool saveDocumentAs(QWidget* parent, Document& document, const QString& filter);
/// Offers to save unsaved work. Returns whether the document may now be dropped.
bool confirmClose(QWidget* parent, Document& document, const QString& filter);
/// The same where saving would defeat the purpose, as before taking the file's own version.
bool confirmDiscard(QWidget* parent, const Document& document);

} // namespace triptych
