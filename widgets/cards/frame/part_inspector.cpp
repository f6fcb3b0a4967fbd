#include "widgets/cards/frame/part_inspector.h"

#include "widgets/cards/controls/text_boxes.h"
#include "widgets/cards/frame/frame_controls.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>

namespace triptych::cards {
namespace {

using enum FramePart::Kind;

template <typename Box>
Box* named(Box* box, const QString& name) {
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setToolTip(name);
    return box;
}

auto side(double FrameBox::* member) {
    return [member](auto& part) -> auto& { return part.box.*member; };
}

} // namespace

template <typename Access, typename Value>
void PartInspector::store(const QWidget* box, Access access, const Value& value) {
    if (draft_->part() != nullptr) {
        draft_->change(
            tr("Change %1").arg(box->objectName()),
            [&](FrameDraft::State& state) { std::invoke(access, state.part()) = value; }, box->objectName());
    }
}

template <typename Access>
QWidget* PartInspector::number(const QString& name, Access access, double least, double most, double step,
                               const QString& unit) {
    QDoubleSpinBox* box = named(makeSpinBox(least, most, step, unit), name);
    box->setPrefix(name.toLower() + " ");
    connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double value) { store(box, access, value); });
    displays_.emplace_back([=](const FramePart& part) { showQuietly(*box, std::invoke(access, part)); });
    return box;
}

template <typename Enum>
QWidget* PartInspector::choice(const QString& name, Enum FramePart::* member, const QStringList& labels) {
    auto* box = named(new QComboBox, name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItems(labels);
    connect(box, &QComboBox::activated, this, [=, this](int row) { store(box, member, static_cast<Enum>(row)); });
    displays_.emplace_back([=](const FramePart& part) { box->setCurrentIndex(static_cast<int>(part.*member)); });
    return box;
}

QWidget* PartInspector::words(const QString& name, std::string FramePart::* member, const QString& help) {
    auto* box = named(new LineBox, name);
    box->setToolTip(help);
    connect(box, &QLineEdit::textEdited, this,
            [=, this](const QString& text) { store(box, member, text.toStdString()); });
    displays_.emplace_back([=](const FramePart& part) { showQuietly(*box, toQt(part.*member)); });
    return box;
}

QWidget* PartInspector::color(const QString& name, std::string FramePart::* member, const QString& none) {
    auto* box = named(new ColorBox(*draft_, none, true), name);
    connect(box, &ColorBox::edited, this, [=, this](const std::string& color) { store(box, member, color); });
    displays_.emplace_back([=](const FramePart& part) { box->display(part.*member); });
    return box;
}

QWidget* PartInspector::flag(const QString& name, bool FramePart::* member) {
    auto* box = named(new QCheckBox(name), name);
    connect(box, &QCheckBox::clicked, this, [=, this](bool isOn) { store(box, member, isOn); });
    displays_.emplace_back([=](const FramePart& part) { box->setChecked(part.*member); });
    return box;
}

PartInspector::PartInspector(FrameDraft& draft, QWidget* parent)
    : QWidget(parent), draft_(&draft), form_(new QFormLayout(this)) {
    form_->setVerticalSpacing(5);
    QLabel* hint =
        mutedLabel(tr("Click a part of the card to change it, or drag one there from the list on the left."));
    hint->setWordWrap(true);
    form_->addRow(hint);
    addContentRows();
    addPlateRows();
    connect(&draft, &FrameDraft::changed, this, &PartInspector::refresh);
    refresh();
}

void PartInspector::addContentRows() {
    addRow(tr("Shows"),
           {words(tr("Text"), &FramePart::text,
                  tr("Words, with [key] for a field and {name} for a symbol. For a picture, its name: [key] shows the "
                     "one that is named after the field's value."))},
           {Line, Paragraphs, Picture});
    addRow(tr("Then"),
           {words(tr("Aside"), &FramePart::aside, tr("At the right end of a line, or in italics below paragraphs."))},
           {Line, Paragraphs});
    auto* when = named(new ConditionBox(*draft_), tr("Condition"));
    connect(when, &ConditionBox::edited, this,
            [=, this](const Condition& condition) { store(when, &FramePart::when, condition); });
    displays_.emplace_back([=](const FramePart& part) { when->display(part.when); });
    addRow(tr("When"), {when});

    auto* repeat = named(new FieldBox(*draft_, tr("Once")), tr("Repeat"));
    connect(repeat, &QComboBox::activated, this, [=, this] { store(repeat, &FramePart::repeat, repeat->key()); });
    displays_.emplace_back([=](const FramePart& part) { repeat->display(part.repeat); });
    addRow(tr("Times"), {repeat}, {Picture});

    auto* font = static_cast<LineBox*>(words(tr("Font"), &FramePart::font, tr("A font that is installed.")));
    font->setPlaceholderText(tr("Noto Serif"));
    font->setWords(QFontDatabase::families(QFontDatabase::Latin), false);
    addRow(tr("Font"), {font, number(tr("Size"), &FramePart::size, 1, 300, 0.5, tr("pt"))}, {Line, Paragraphs});
    addRow({}, {flag(tr("Bold"), &FramePart::isBold), flag(tr("Italic"), &FramePart::isItalic)}, {Line, Paragraphs});
    addRow(tr("Colour"), {color(tr("Colour"), &FramePart::color, tr("Ink"))}, {Line, Paragraphs, Picture});
    addRow(tr("Align"),
           {choice(tr("Alignment"), &FramePart::align, {tr("Left"), tr("Centre"), tr("Right")}),
            number(tr("Padding"), &FramePart::padding, 0, 50, 0.2, tr("mm"))},
           {Line, Paragraphs, Picture});
    addRow(tr("Rows"), {choice(tr("Rows"), &FramePart::rows, {tr("Plain"), tr("Bands"), tr("Timeline")})},
           {Paragraphs});
    addRow(tr("Give text"), {number(tr("Up to"), &FramePart::yields, 0, 200, 1, tr("mm"))}, {Art});
}

void PartInspector::addPlateRows() {
    const QString mm = tr("mm");
    addRow(tr("Shape"), {choice(tr("Shape"), &FramePart::shape,
                                {tr("Box"), tr("Arch"), tr("Oval"), tr("Hexagon"), tr("Diamond"), tr("Shield"),
                                 tr("Banner"), tr("Cut box")}),
                         number(tr("Corners"), &FramePart::radius, 0, 100, 0.2, mm)});
    addRow(tr("Fill"), {color(tr("Fill"), &FramePart::fill, tr("None")),
                        number(tr("Opacity"), &FramePart::opacity, 0, 1, 0.05, {})});
    addRow(tr("Outline"), {color(tr("Outline"), &FramePart::stroke, tr("None")),
                           number(tr("Line"), &FramePart::strokeWidth, 0, 20, 0.05, mm)});
    addRow(tr("Place"), {number(tr("Left"), side(&FrameBox::x), -300, 300, 0.2, mm),
                         number(tr("Top"), side(&FrameBox::y), -300, 300, 0.2, mm)});
    addRow(tr("Size"), {number(tr("Width"), side(&FrameBox::width), 0.1, 600, 0.2, mm),
                        number(tr("Height"), side(&FrameBox::height), 0.1, 600, 0.2, mm)});
    if (!draft_->samples().schema->rules->traits().secondFaces.empty()) {
        addRow(tr("Face"), {choice(tr("Face"), &FramePart::face, {tr("First"), tr("Second"), tr("Third")})});
    }
    addRow({}, {flag(tr("Upside down"), &FramePart::isUpsideDown)});
}

void PartInspector::addRow(const QString& label, std::initializer_list<QWidget*> boxes,
                           std::vector<FramePart::Kind> kinds) {
    auto* row = new QHBoxLayout;
    row->setSpacing(5);
    for (QWidget* box : boxes) {
        row->addWidget(box, 1);
    }
    form_->addRow(headingLabel(label), row);
    displays_.emplace_back([this, row, kinds = std::move(kinds)](const FramePart& part) {
        form_->setRowVisible(row, kinds.empty() || std::ranges::contains(kinds, part.kind));
    });
}

void PartInspector::refresh() {
    const FramePart* part = draft_->part();
    form_->setRowVisible(0, part == nullptr);
    for (int row = 1; part == nullptr && row < form_->rowCount(); ++row) {
        form_->setRowVisible(row, false);
    }
    for (std::size_t index = 0; part != nullptr && index < displays_.size(); ++index) {
        displays_[index](*part);
    }
}

} // namespace triptych::cards
