#include "widgets/cards/frame/frame_pages.h"

#include "core/cards/frame/frame_values.h"
#include "core/common/mapped.h"
#include "widgets/cards/controls/text_boxes.h"
#include "widgets/cards/frame/frame_controls.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/card_plan.h"

#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolBar>

namespace triptych::cards {
namespace {

using State = FrameDraft::State;

QString tr(const char* text) {
    return QCoreApplication::translate("FramePages", text);
}

/// Calls `refresh` now and after every change.
void follow(FrameDraft& draft, QWidget* page, const std::function<void()>& refresh) {
    QObject::connect(&draft, &FrameDraft::changed, page, refresh);
    refresh();
}

QListWidget* makeList(const char* name, const QString& title) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setAccessibleName(title);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->ensurePolished(); // Or the rows keep the height that they had without the style sheet.
    return list;
}

/// Keeps the items that it can, so that the list does not scroll away.
void showRows(QListWidget& list, const std::vector<QString>& rows, int current) {
    const QSignalBlocker quiet(list);
    while (list.count() > std::ssize(rows)) {
        delete list.takeItem(list.count() - 1);
    }
    for (int row = 0; row < std::ssize(rows); ++row) {
        row < list.count() ? list.item(row)->setText(rows[row]) : list.addItem(rows[row]);
    }
    list.setCurrentRow(current);
}

QPushButton* makeButton(const char* name, const char* iconName, const QString& text, std::function<void()> action) {
    auto* button = new QPushButton(icon(iconName), text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(action));
    return button;
}

void moveInOrder(State& state, int step) {
    auto& parts = state.layout().parts;
    const int other = std::clamp<int>(state.partIndex + step, 0, std::ssize(parts) - 1);
    std::swap(parts[state.partIndex], parts[other]);
    state.partIndex = other;
}

/// Starts with the sample card's value and colours, so that it shows at once.
FrameLook lookForSample(const FrameDraft& draft) {
    const Schema& schema = *draft.samples().schema;
    const FrameValues values(schema, draft.samples().cards.at(draft.sampleIndex()).front());
    // The field that the frame's colours follow already.
    std::map<std::string, int> uses{{schema.sideField() == nullptr ? "" : schema.sideField()->key, 1}};
    uses[draft.frame().colorBy] += draft.frame().colorBy.empty() ? 0 : 2;
    for (const FrameLook& look : draft.frame().looks) {
        uses[look.when.field] += values[look.when.field].empty() ? 0 : 2;
    }
    const std::string field = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
    FrameLook look{.when = {field, field.empty() || values[field].empty() ? std::vector<std::string>()
                                                                          : std::vector{values[field]}}};
    for (const char* name : {"left", "right"}) {
        look.colors[name] = frameColorsOf(draft.frame(), values).named(name).name().toStdString();
    }
    return look;
}

/// The second colour follows the main one for as long as they are the same.
void setColor(FrameLook& look, const std::string& name, const std::string& color) {
    auto& colors = look.colors;
    if (name == "left" && colors["left"] == colors["right"]) {
        colors["right"] = color;
    }
    colors[name] = color;
    std::erase_if(colors, [](const auto& named) { return named.second.empty(); });
}

/// Parts keep their share of the card when `reshape` changes its size or turns it.
void refit(FrameTemplate& frame, const std::function<void()>& reshape) {
    const auto sizes = mapped(frame.layouts, [&](const FrameLayout& layout) { return panelSizeOf(frame, layout); });
    reshape();
    for (const auto& [layout, before] : std::views::zip(frame.layouts, sizes)) {
        const double across = panelSizeOf(frame, layout).width() / before.width();
        const double down = panelSizeOf(frame, layout).height() / before.height();
        for (FramePart& part : layout.parts) {
            const auto [x, y, width, height] = part.box;
            part.box = {x * across, y * down, std::max(0.1, width * across), std::max(0.1, height * down)};
        }
    }
}

} // namespace

QWidget* makeLayersPage(FrameDraft& draft, QWidget& canvas) {
    auto* page = new QWidget;
    QListWidget* list = makeList("layers", tr("The parts, from front to back"));
    auto* tools = new QToolBar;
    tools->setIconSize({16, 16});
    const auto add = [&](const char* iconName, const QString& text, const QKeySequence& keys, void (*edit)(State&)) {
        QAction* action =
            tools->addAction(icon(iconName), text, page, [&draft, text, edit] { draft.change(text, edit); });
        action->setObjectName(iconName);
        action->setShortcut(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        list->addAction(action);
        canvas.addAction(action);
    };
    add("layer-raise", tr("Bring Forward"), Qt::Key_PageUp, [](State& state) { moveInOrder(state, 1); });
    add("layer-lower", tr("Send Back"), Qt::Key_PageDown, [](State& state) { moveInOrder(state, -1); });
    add("duplicate", tr("Duplicate"), tr("Ctrl+D"), [](State& state) {
        FramePart copy = state.part();
        copy.box.x += 2;
        copy.box.y += 2;
        state.layout().parts.insert(state.layout().parts.begin() + ++state.partIndex, std::move(copy));
    });
    add("trash", tr("Remove"), QKeySequence::Delete, [](State& state) {
        state.layout().parts.erase(state.layout().parts.begin() + std::exchange(state.partIndex, -1));
    });
    canvas.setContextMenuPolicy(Qt::ActionsContextMenu);
    page->setLayout(stacked({{list, 1}, tools}, {QMargins(0, 6, 0, 0), 2}));

    QObject::connect(list, &QListWidget::currentRowChanged, page,
                     [&draft, list](int row) { draft.selectPart(row < 0 ? -1 : list->count() - 1 - row); });
    follow(draft, page, [&draft, list, tools] {
        const auto rows = mapped(std::views::reverse(draft.layout().parts),
                                 [&](const FramePart& part) { return draft.describe(part); });
        showRows(*list, rows, draft.part() == nullptr ? -1 : std::ssize(rows) - 1 - draft.partIndex());
        for (QAction* action : tools->actions()) {
            action->setEnabled(draft.part() != nullptr);
        }
    });
    return page;
}

QWidget* makeLooksPage(FrameDraft& draft) {
    auto* page = new QWidget;
    auto* colorBy = new FieldBox(draft, tr("Nothing"));
    colorBy->setObjectName("colorBy");
    colorBy->setAccessibleName(tr("Each value of this field gets a hue"));
    QListWidget* list = makeList("looks", tr("Looks, of which a later one overrides an earlier"));
    auto* when = new ConditionBox(draft);
    auto* editor = new QWidget;
    auto* form = new QFormLayout(editor);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    form->addRow(headingLabel(tr("When")), when);

    const auto edit = [&draft, list](const QString& run, const std::function<void(FrameLook&)>& change) {
        const int row = list->currentRow();
        draft.change(
            tr("Change Look"), [&](State& state) { change(state.frame.looks.at(row)); }, run + QString::number(row));
    };
    std::map<std::string, ColorBox*> colors;
    for (const char* name : kFrameColors) {
        auto* box = colors[name] = new ColorBox(draft, tr("Unchanged"), false);
        box->setObjectName(name);
        box->setAccessibleName(labelOfColor(name));
        form->addRow(headingLabel(labelOfColor(name)), box);
        QObject::connect(box, &ColorBox::edited, page, [edit, name](const std::string& color) {
            edit(name, [&](FrameLook& look) { setColor(look, name, color); });
        });
    }
    QPushButton* add = makeButton("addLook", "plus", tr("Add"), [&draft, list] {
        draft.change(tr("Add Look"), [&](State& state) { state.frame.looks.push_back(lookForSample(draft)); });
        list->setCurrentRow(list->count() - 1);
    });
    QPushButton* remove = makeButton("removeLook", "trash", tr("Remove"), [&draft, list] {
        draft.change(tr("Remove Look"),
                     [&](State& state) { state.frame.looks.erase(state.frame.looks.begin() + list->currentRow()); });
    });
    page->setLayout(stacked({sideBySide({headingLabel(tr("A hue for each")), {colorBy, 1}}),
                             headingLabel(tr("Colours of your own")),
                             {list, 1},
                             sideBySide({add, remove}),
                             editor},
                            {.between = 5}));

    const auto refresh = [=, &draft] {
        const auto& looks = draft.frame().looks;
        const int row = std::min<int>(std::max(list->currentRow(), 0), std::ssize(looks) - 1);
        colorBy->display(draft.frame().colorBy);
        showRows(*list, mapped(looks, [&](const FrameLook& look) { return draft.describe(look.when); }), row);
        editor->setHidden(row < 0);
        remove->setEnabled(row >= 0);
        FrameLook look = row < 0 ? FrameLook() : looks[row];
        when->display(look.when);
        for (const auto& [name, box] : colors) {
            box->display(look.colors[name]);
        }
    };
    QObject::connect(when, &ConditionBox::edited, page, [edit](const Condition& condition) {
        edit("when", [&](FrameLook& look) { look.when = condition; });
    });
    QObject::connect(colorBy, &QComboBox::activated, page, [&draft, colorBy] {
        draft.change(tr("Change Hues"), [&](State& state) { state.frame.colorBy = colorBy->key(); });
    });
    QObject::connect(list, &QListWidget::currentRowChanged, page, refresh);
    follow(draft, page, refresh);
    return page;
}

QWidget* makeLayoutsPage(FrameDraft& draft) {
    auto* page = new QWidget;
    QDoubleSpinBox* width = makeSpinBox(20, 300, 1, tr("mm"));
    QDoubleSpinBox* height = makeSpinBox(20, 300, 1, tr("mm"));
    QListWidget* list = makeList("layouts", tr("Layouts"));
    auto* name = new LineBox;
    auto* when = new ConditionBox(draft);
    when->setObjectName("layoutCondition");
    auto* arrangement = new QComboBox;
    arrangement->addItems({tr("Upright"), tr("On its side"), tr("On its side, a half for each face")});
    width->setObjectName("cardWidth");
    width->setAccessibleName(tr("Width of the card"));
    height->setAccessibleName(tr("Height of the card"));
    name->setAccessibleName(tr("Name of the layout"));
    arrangement->setAccessibleName(tr("How the card is held"));
    QLabel* forWhom = headingLabel({});

    QPushButton* add = makeButton("addLayout", "duplicate", tr("Copy"), [&draft] {
        draft.change(tr("Add Layout"), [&](State& state) {
            FrameLayout copy = state.layout();
            copy.name = tr("%1 copy").arg(toQt(copy.name)).toStdString();
            copy.when = lookForSample(draft).when;
            state.layoutIndex = 1; // Before the others, so that it is the one that the sample card takes.
            state.frame.layouts.insert(state.frame.layouts.begin() + 1, std::move(copy));
        });
    });
    QPushButton* remove = makeButton("removeLayout", "trash", tr("Remove"), [&draft] {
        draft.change(tr("Remove Layout"), [](State& state) {
            state.frame.layouts.erase(state.frame.layouts.begin() + std::exchange(state.layoutIndex, 0));
            state.partIndex = -1;
        });
    });
    page->setLayout(stacked({headingLabel(tr("Size of the card")),
                             sideBySide({width, height}),
                             headingLabel(tr("Layouts")),
                             {list, 1},
                             sideBySide({add, remove}),
                             name,
                             arrangement,
                             forWhom,
                             when},
                            {.between = 5}));

    for (QDoubleSpinBox* box : {width, height}) {
        QObject::connect(box, &QDoubleSpinBox::valueChanged, page, [=, &draft] {
            draft.change(
                tr("Change Size"),
                [&](State& state) {
                    refit(state.frame, [&] {
                        state.frame.width = width->value();
                        state.frame.height = height->value();
                    });
                },
                "size");
        });
    }
    QObject::connect(list, &QListWidget::currentRowChanged, page,
                     [&draft](int row) { draft.selectLayout(std::max(row, 0)); });
    QObject::connect(name, &QLineEdit::textEdited, page, [&draft](const QString& text) {
        draft.change(tr("Rename Layout"), [&](State& state) { state.layout().name = text.toStdString(); }, "name");
    });
    QObject::connect(when, &ConditionBox::edited, page, [&draft](const Condition& condition) {
        draft.change(tr("Change Layout"), [&](State& state) { state.layout().when = condition; }, "layout");
    });
    QObject::connect(arrangement, &QComboBox::activated, page, [&draft](int row) {
        draft.change(tr("Turn Layout"), [&](State& state) {
            refit(state.frame, [&] { state.layout().arrangement = static_cast<FrameLayout::Arrangement>(row); });
        });
    });
    follow(draft, page, [=, &draft] {
        const bool isFirst = draft.layoutIndex() == 0;
        showQuietly(*width, draft.frame().width);
        showQuietly(*height, draft.frame().height);
        showRows(*list, mapped(draft.frame().layouts, [](const FrameLayout& layout) { return toQt(layout.name); }),
                 static_cast<int>(draft.layoutIndex()));
        showQuietly(*name, toQt(draft.layout().name));
        arrangement->setCurrentIndex(static_cast<int>(draft.layout().arrangement));
        forWhom->setText(isFirst ? tr("For the cards that no other layout is for") : tr("For the cards where"));
        when->display(draft.layout().when);
        when->setHidden(isFirst);
        remove->setEnabled(!isFirst);
    });
    return page;
}

} // namespace triptych::cards
