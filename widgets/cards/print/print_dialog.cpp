#include "widgets/cards/print/print_dialog.h"

#include "core/cards/rules_text.h"
#include "widgets/cards/print/sheet_preview.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include <triptych/error.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QMetaProperty>
#include <QPainter>
#include <QPushButton>
#include <QRandomGenerator>
#include <QSettings>
#include <QSpinBox>

namespace triptych::cards {
namespace {

struct Preview {
    std::vector<QImage> pages;
    int sheets = 0;
    QString summary;
};

template <typename Box>
Box* named(const char* name, Box* box) {
    box->setObjectName(name);
    return box;
}

QSpinBox* countBox(const char* name, int most, int value) {
    auto* box = named(name, new QSpinBox);
    box->setRange(1, most);
    box->setValue(value);
    return box;
}

QDoubleSpinBox* lengthBox(const char* name, double least) {
    auto* box = named(name, new QDoubleSpinBox);
    box->setRange(least, kMostBleed);
    box->setDecimals(1);
    box->setSingleStep(0.5);
    box->setSuffix(PrintDialog::tr(" mm"));
    return box;
}

QString keyOf(const QWidget* box) {
    return "cards/print/" + box->objectName();
}

Preview previewOf(const CardSet& set, const ExportSettings& settings, std::size_t sheet, int height, const Job& job) {
    const PrintRun run = printRunOf(set, settings.order, job);
    const Sheets sheets(set, run, settings.sheets);
    const std::size_t sides = settings.sheets.hasBacks ? 2 : 1;
    Preview preview{.sheets = static_cast<int>(sheets.pageCount() / sides),
                    .summary = toQt(sheets.describe() + " " + run.note).trimmed()};
    const double scale = height / sheets.pageSize().height();
    for (std::size_t side = 0; side < sides; ++side) {
        QImage& page = preview.pages.emplace_back((sheets.pageSize() * scale).toSize(), QImage::Format_RGB32);
        page.fill(Qt::white);
        QPainter painter(&page);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        sheets.paintPage(painter, std::min(sheet * sides, sheets.pageCount() - sides) + side, job);
    }
    return preview;
}

} // namespace

PrintDialog::PrintDialog(std::shared_ptr<const CardSet> set, Pile selection, int boosterSize, QWidget* parent)
    : QDialog(parent), set_(std::move(set)), selection_(std::move(selection)), boosterSize_(boosterSize),
      seed_(QRandomGenerator::global()->generate64()), cards_(named("cards", new QComboBox)),
      copies_(countBox("copies", kMostCopies, 1)), boosters_(countBox("boosters", 1000, 24)),
      shuffle_(new QPushButton(tr("Shuffle"))), paper_(named("paper", new QComboBox)),
      size_(named("size", new QComboBox)), bleed_(lengthBox("bleed", 0)),
      lowInk_(named("lowInk", new QCheckBox(tr("&Low ink")))),
      backs_(named("backs", new QCheckBox(tr("Bac&ks, for printing on both sides")))),
      shiftRight_(lengthBox("shiftRight", -kMostBleed)), shiftDown_(lengthBox("shiftDown", -kMostBleed)),
      form_(createForm()), sheet_(countBox("sheet", 1, 1)), preview_(named("preview", new SheetPreview)),
      summary_(named("summary", mutedLabel())), write_(named("write", primaryButton(tr("Write PDF…")))) {
    setWindowTitle(tr("Print"));
    resize(1120, 650);
    const QSettings stored;
    for (QWidget* box : rememberedBoxes()) {
        if (stored.contains(keyOf(box))) {
            box->metaObject()->userProperty().write(box, stored.value(keyOf(box)));
        }
    }
    sheet_->setPrefix(tr("Sheet "));
    sheet_->setAccessibleName(tr("Sheet"));
    auto* previous = new QPushButton(tr("Previous"));
    auto* next = new QPushButton(tr("Next"));
    auto* cancel = new QPushButton(tr("Cancel"));
    write_->setDefault(true);
    auto* left = new QWidget;
    left->setFixedWidth(340);
    left->setLayout(stacked({form_, Stretch{}, summary_, sideBySide({Stretch{}, cancel, write_})}, {QMargins()}));
    setLayout(
        sideBySide({left, {stacked({{preview_, 1}, sideBySide({Stretch{}, previous, sheet_, next, Stretch{}})}), 1}}));

    for (QComboBox* box : {cards_, paper_, size_}) {
        connect(box, &QComboBox::currentTextChanged, this, &PrintDialog::refresh);
    }
    for (QSpinBox* box : {copies_, boosters_, sheet_}) {
        connect(box, &QSpinBox::valueChanged, this, &PrintDialog::refresh);
    }
    for (QDoubleSpinBox* box : {bleed_, shiftRight_, shiftDown_}) {
        connect(box, &QDoubleSpinBox::valueChanged, this, &PrintDialog::refresh);
    }
    for (QCheckBox* box : {lowInk_, backs_}) {
        connect(box, &QCheckBox::toggled, this, &PrintDialog::refresh);
    }
    connect(shuffle_, &QPushButton::clicked, this, [this] {
        ++seed_;
        refresh();
    });
    connect(previous, &QPushButton::clicked, sheet_, &QSpinBox::stepDown);
    connect(next, &QPushButton::clicked, sheet_, &QSpinBox::stepUp);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(write_, &QPushButton::clicked, this, &QDialog::accept);
    connect(&drawing_, &Worker::failed, this, &PrintDialog::showProblem);
    refresh();
}

QFormLayout* PrintDialog::createForm() {
    cards_->addItem(tr("The whole set"), All);
    if (!selection_.empty()) {
        cards_->addItem(selection_.size() == 1 ? tr("The selected card")
                                               : tr("The %L1 selected cards").arg(selection_.size()),
                        Selected);
    }
    cards_->addItem(tr("Changed since the last print"), Changed);
    cards_->addItem(tr("Shuffled boosters"), Boosted);
    cards_->setCurrentIndex(selection_.size() > 1 ? 1 : 0);
    copies_->setToolTip(tr("Of each card whose own Copies box is empty"));
    paper_->addItems({tr("A4"), tr("US Letter")});
    paper_->setCurrentIndex(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? 1 : 0);
    size_->setEditable(true);
    size_->setInsertPolicy(QComboBox::NoInsert);
    size_->setToolTip(tr("Choose a size, or type one such as 70x120"));
    const auto offer = [&](const QString& name, const QSizeF& size) {
        size_->addItem(tr("%1, %L2 × %L3 mm").arg(name).arg(size.width()).arg(size.height()), size);
    };
    offer(tr("The set's own"), CardStyle::of(*set_).size / 10);
    for (const auto& [name, size] : kCardSizes) {
        offer(toQt(capitalised(std::string(name))), size);
    }
    bleed_->setToolTip(tr("How far the frame runs on beyond each cut"));
    for (QWidget* shift : {shiftRight_, shiftDown_}) {
        shift->setToolTip(
            tr("For a printer whose two sides do not meet: hold a sheet to the light, with its backs toward you"));
    }
    auto* form = new QFormLayout;
    form->addRow(tr("&Cards"), cards_);
    form->addRow(tr("C&opies of each"), copies_);
    form->addRow(tr("Boosters"), sideBySide({{boosters_, 1}, shuffle_}));
    form->addRow(tr("&Paper"), paper_);
    form->addRow(tr("Card &size"), size_);
    form->addRow(tr("&Bleed"), bleed_);
    form->addRow(lowInk_);
    form->addRow(backs_);
    form->addRow(tr("Move backs &right"), shiftRight_);
    form->addRow(tr("Move backs &down"), shiftDown_);
    boosters_->setAccessibleName(tr("Boosters"));
    return form;
}

QList<QWidget*> PrintDialog::rememberedBoxes() const {
    return {paper_, bleed_, lowInk_, backs_, shiftRight_, shiftDown_};
}

ExportSettings PrintDialog::settings() const {
    const int choice = cards_->currentData().toInt();
    const int offered = size_->findText(size_->currentText());
    return {.order = {.only = choice == Selected ? std::optional(selection_) : std::nullopt,
                      .skipsPrinted = choice == Changed,
                      .copies = copies_->value(),
                      .boosters = choice == Boosted ? boosters_->value() : 0,
                      .boosterSize = boosterSize_,
                      .seed = seed_},
            .sheets = {.usesLetterPaper = paper_->currentIndex() == 1,
                       .hasBacks = backs_->isChecked(),
                       .backShift = {shiftRight_->value(), shiftDown_->value()},
                       .bleed = bleed_->value(),
                       .isLowInk = lowInk_->isChecked(),
                       .cardSize = offered >= 0 ? size_->itemData(offered).toSizeF()
                                                : parseCardSize(size_->currentText().section(", ", -1).toStdString())}};
}

void PrintDialog::accept() {
    QSettings stored;
    for (const QWidget* box : rememberedBoxes()) {
        stored.setValue(keyOf(box), box->metaObject()->userProperty().read(box));
    }
    QDialog::accept();
}

void PrintDialog::refresh() {
    const bool isBoosted = cards_->currentData() == Boosted;
    form_->setRowVisible(copies_, !isBoosted);
    form_->setRowVisible(2, isBoosted);
    form_->setRowVisible(shiftRight_, backs_->isChecked());
    form_->setRowVisible(shiftDown_, backs_->isChecked());
    try {
        const int pixels = static_cast<int>(2 * std::max(preview_->height(), 600) * devicePixelRatioF());
        const auto draw = [set = set_, chosen = settings(), sheet = sheet_->value() - 1, pixels](const Job& job) {
            return previewOf(*set, chosen, sheet, pixels, job);
        };
        drawing_.run(draw, [this](Preview preview) {
            const QSignalBlocker quiet(sheet_);
            sheet_->setMaximum(preview.sheets);
            sheet_->setSuffix(tr(" of %L1").arg(preview.sheets));
            preview_->setPages(std::move(preview.pages));
            summary_->setText(preview.summary);
            write_->setEnabled(true);
        });
    } catch (const Error& error) {
        drawing_.cancel();
        showProblem(toQt(error.cause()));
    }
}

void PrintDialog::showProblem(const QString& cause) {
    preview_->setProblem(toQt(capitalised(cause.toStdString())) + '.');
    summary_->clear();
    write_->setEnabled(false);
}

} // namespace triptych::cards
