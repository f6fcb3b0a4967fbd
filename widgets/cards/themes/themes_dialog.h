#pragma once

#include "core/cards/themes/mechanic.h"
#include "widgets/cards/document/set_document.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace triptych::cards {

/// What a set is about: where its mechanics go, what each pair of colours does, and its places, factions and people.
class ThemesDialog : public QDialog {
    Q_OBJECT

public:
    /// `inferred` has a mechanic for each of the set's keywords, made as if the designer had said nothing of it.
    ThemesDialog(const SetDocument& document, std::span<const Mechanic> inferred, QWidget* parent);

    /// Valid once the dialog is accepted.
    const SetDetails& details() const { return details_; }
    void accept() override;

private:
    struct MechanicRow {
        QSpinBox* share;
        QLineEdit* types;
        QLineEdit* colors;
    };
    struct ArchetypeRow {
        QLineEdit* brief;
        QComboBox* keyword;
    };

    QWidget* createMechanics(std::span<const Mechanic> inferred, std::size_t cards);
    QWidget* createArchetypes(std::span<const std::string> pairs);
    QWidget* createWorld();

    SetDetails details_;
    std::vector<MechanicRow> mechanics_;
    std::map<std::string, ArchetypeRow> archetypes_;
    std::vector<std::pair<QPlainTextEdit*, std::vector<std::string>*>> world_;
    QLabel* problem_;
};

} // namespace triptych::cards
