#include "widgets/cards/frame/part_shelf.h"

#include "core/io/text.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/card_plan.h"
#include "widgets/render/cards/pictures.h"

#include <QMimeData>
#include <QRegularExpression>

namespace triptych::cards {
namespace {

using Kind = FramePart::Kind;

const QString kRowType = "application/x-triptych-frame-part";

/// On a plate of its own, so that it can be read wherever it lands.
FramePart partForField(const Schema& schema, const std::string& key) {
    const Field* field = schema.find(key);
    FramePart part{.kind = Kind::Line, .box = {.width = 30, .height = 6}, .text = "[" + key + "]", .radius = 1.5};
    if (key == key::kText || key == key::kFlavor || key == key::kNotes) {
        part.kind = Kind::Paragraphs;
        part.box = {.width = 50, .height = key == key::kText ? 24.0 : 10.0};
        part.fill = "paper";
        part.isItalic = key == key::kFlavor;
        part.padding = 2;
        return part;
    }
    part.fill = "deep";
    part.stroke = "trim";
    part.color = "#ffffff";
    part.isBold = true;
    part.align = FramePart::Align::Center;
    part.padding = 1.2;
    if (field != nullptr && field->kind == FieldKind::Number) {
        part.box = {.width = 9, .height = 9};
        part.shape = FramePart::Shape::Oval;
        part.size = 14;
    }
    return part;
}

FramePart partForPicture(const std::string& name, const std::string& bytes) {
    const QSizeF natural = pictureSize(bytes).expandedTo({1, 1});
    const double longest = bytes.contains("<svg") || natural.width() < 300 ? 8 : 30;
    const QSizeF size = natural.scaled(longest, longest, Qt::KeepAspectRatio).expandedTo({1, 1});
    return {.kind = Kind::Picture,
            .box = {.width = std::round(size.width()), .height = std::round(size.height())},
            .text = name,
            .color = "trim",
            .align = FramePart::Align::Center};
}

} // namespace

QIcon iconOfPicture(const std::string& bytes) {
    const QSize size = pictureSize(bytes).scaled(48, 48, Qt::KeepAspectRatio);
    return QPixmap::fromImage(pictureAt(bytes, size, currentTheme().text));
}

PartShelf::PartShelf(FrameDraft& draft, QWidget* parent) : QListWidget(parent), draft_(&draft) {
    setObjectName("partShelf");
    setAccessibleName(tr("What can go on the frame"));
    setDragDropMode(DragOnly);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* remove = addAction(tr("Remove This Picture from the Frame"), this, &PartShelf::removePicture);
    connect(this, &QListWidget::currentRowChanged, remove,
            [this, remove](int row) { remove->setVisible(parts_.contains(row) && parts_[row].kind == Kind::Picture); });
    connect(this, &QListWidget::itemDoubleClicked, this, [this](QListWidgetItem* item) {
        if (const QSizeF size = panelSizeOf(draft_->frame(), draft_->layout()); parts_.contains(row(item))) {
            placePart(parts_[row(item)], {size.width() / 2, size.height() / 3});
        }
    });
    connect(&draft, &FrameDraft::changed, this, &PartShelf::refresh);
    refresh();
}

void PartShelf::refresh() {
    if (shownPictures_ == draft_->frame().pictures) {
        return;
    }
    shownPictures_ = draft_->frame().pictures;
    clear();
    parts_.clear();
    if (!shownPictures_->empty()) {
        addHeading(tr("Pictures and symbols"));
    }
    for (const auto& [name, bytes] : *shownPictures_) {
        offer(partForPicture(name, bytes), iconOfPicture(bytes));
        item(count() - 1)->setText(toQt("{" + name + "}"));
        item(count() - 1)
            ->setToolTip(plainToolTip(tr("Drag it onto the card, or type {%1} in any text.").arg(toQt(name))));
    }
    const Schema& schema = *draft_->samples().schema;
    addHeading(tr("Fields"));
    for (const std::string& key : draft_->keys()) {
        if (const Field* field = schema.find(key); field == nullptr || !field->isHidden) {
            offer(partForField(schema, key));
        }
    }
    addHeading(tr("Other parts"));
    offer({.kind = Kind::Art, .box = {.width = 40, .height = 28}, .stroke = "trim"});
    offer({.kind = Kind::SetSymbol, .box = {.width = 5, .height = 5}});
    offer({.radius = 1.5, .fill = "deep"});
    offer({.kind = Kind::Line,
           .text = tr("Fixed words").toStdString(),
           .color = "trim",
           .align = FramePart::Align::Center});
}

void PartShelf::addHeading(const QString& text) {
    auto* item = new QListWidgetItem(text, this);
    item->setFlags({});
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    item->setFont(bold);
    item->setForeground(currentTheme().muted);
}

void PartShelf::offer(FramePart part, const QIcon& mark) {
    addItem(new QListWidgetItem(mark, draft_->describe(part)));
    parts_[count() - 1] = std::move(part);
}

QMimeData* PartShelf::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* data = new QMimeData;
    data->setData(kRowType, QByteArray::number(row(items.value(0))));
    return data;
}

bool PartShelf::canPlace(const QMimeData& data) {
    return data.hasFormat(kRowType) || data.urls().value(0).isLocalFile();
}

void PartShelf::place(const QMimeData& data, QPointF at) {
    if (!data.hasFormat(kRowType)) {
        const std::string name = addPicture(toPath(data.urls().value(0).toLocalFile()));
        placePart(partForPicture(name, draft_->frame().pictures.at(name)), at);
    } else if (const int row = data.data(kRowType).toInt(); parts_.contains(row)) {
        placePart(parts_[row], at);
    }
}

void PartShelf::placePart(FramePart part, QPointF at) {
    const QSizeF panel = panelSizeOf(draft_->frame(), draft_->layout());
    const auto start = [](double middle, double length, double room) {
        return std::round(5 * std::clamp(middle - length / 2, 0.0, std::max(0.0, room - length))) / 5;
    };
    part.box.x = start(at.x(), part.box.width, panel.width());
    part.box.y = start(at.y(), part.box.height, panel.height());
    draft_->addPart(std::move(part));
}

std::string PartShelf::addPicture(const std::filesystem::path& file) {
    static const QRegularExpression unfit(R"([\s{}\[\]]+)");
    const std::string bytes = readSymbolFile(file);
    std::string name = toQt(file.stem().string()).toLower().replace(unfit, "-").toStdString();
    draft_->change(tr("Add Picture"), [&](FrameDraft::State& state) { state.frame.pictures[name] = bytes; });
    return name;
}

void PartShelf::removePicture() {
    if (!parts_.contains(currentRow())) {
        return;
    }
    draft_->change(tr("Remove Picture"), [name = parts_[currentRow()].text](FrameDraft::State& state) {
        state.frame.pictures.erase(name);
        state.partIndex = -1;
        for (FrameLayout& layout : state.frame.layouts) {
            std::erase_if(layout.parts,
                          [&](const FramePart& part) { return part.kind == Kind::Picture && part.text == name; });
        }
    });
}

} // namespace triptych::cards
