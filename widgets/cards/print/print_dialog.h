#pragma once

#include "widgets/common/worker.h"
#include "widgets/render/cards/card_export.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace triptych::cards {

class SheetPreview;

/// Asks which cards to print and how, and shows each sheet as it will be. It remembers what belongs to the printer.
class PrintDialog : public QDialog {
    Q_OBJECT

public:
    PrintDialog(std::shared_ptr<const CardSet> set, Pile selection, int boosterSize, QWidget* parent = nullptr);

    ExportSettings settings() const;
    bool isBusy() const { return drawing_.isBusy(); }

    void accept() override;

private:
    enum Choice { All, Selected, Changed, Boosted };

    QFormLayout* createForm();
    QList<QWidget*> rememberedBoxes() const;
    void refresh();
    void showProblem(const QString& cause);

    std::shared_ptr<const CardSet> set_;
    Pile selection_;
    int boosterSize_;
    std::uint64_t seed_;
    QComboBox* cards_;
    QSpinBox* copies_;
    QSpinBox* boosters_;
    QPushButton* shuffle_;
    QComboBox* paper_;
    QComboBox* size_;
    QDoubleSpinBox* bleed_;
    QCheckBox* lowInk_;
    QCheckBox* backs_;
    QDoubleSpinBox* shiftRight_;
    QDoubleSpinBox* shiftDown_;
    QFormLayout* form_;
    QSpinBox* sheet_;
    SheetPreview* preview_;
    QLabel* summary_;
    QPushButton* write_;
    Worker drawing_;
};

} // namespace triptych::cards
