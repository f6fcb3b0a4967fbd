#include "widgets/cards/frame/frame_designer.h"

#include "core/cards/frame/frame_file.h"
#include "core/cards/rules_text.h"
#include "core/io/files.h"
#include "widgets/cards/frame/frame_canvas.h"
#include "widgets/cards/frame/frame_pages.h"
#include "widgets/cards/frame/part_inspector.h"
#include "widgets/cards/frame/part_shelf.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/pictures.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QStyle>
#include <QTabWidget>
#include <QToolBar>

namespace triptych::cards {
namespace {

QString frameFilter() {
    return FrameDesigner::tr("Card frames (*%1)").arg(toQt(kFrameSuffix));
}

QWidget* scrolling(QWidget* page) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(page);
    return area;
}

QTabWidget* tabsOf(int width, std::initializer_list<std::pair<QString, QWidget*>> pages) {
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->setFixedWidth(width);
    for (const auto& [title, page] : pages) {
        tabs->addTab(page, title);
    }
    return tabs;
}

struct Review {
    std::vector<std::string> problems;
    QStringList misfits;
};

} // namespace

FrameDesigner::FrameDesigner(CardSet samples, std::size_t shownCard, QWidget* parent)
    : QDialog(parent), draft_(std::move(samples)), shelf_(new PartShelf(draft_)), sampleName_(mutedLabel()),
      verdict_(mutedLabel()) {
    setWindowTitle(tr("Frame for %1").arg(toQt(draft_.samples().schema->title)));
    auto* canvas = new FrameCanvas(draft_);
    auto* addPicture = new QPushButton(icon("plus"), tr("Picture or Symbol"));
    addPicture->setAutoDefault(false);
    addPicture->setMenu(createPictureMenu());
    auto* shelfPage = new QWidget;
    shelfPage->setLayout(
        stacked({mutedLabel(tr("Drag onto the card")), {shelf_, 1}, addPicture}, {QMargins(0, 6, 0, 0), 5}));
    QTabWidget* left = tabsOf(200, {{tr("Add"), shelfPage}, {tr("Layers"), makeLayersPage(draft_, *canvas)}});
    QTabWidget* right = tabsOf(360, {{tr("Part"), scrolling(new PartInspector(draft_))},
                                     {tr("Colours"), makeLooksPage(draft_)},
                                     {tr("Size and layouts"), makeLayoutsPage(draft_)}});

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Use This Frame"));
    verdict_->setObjectName("frameVerdict");
    verdict_->setWordWrap(true);
    verdict_->setProperty("role", {});
    verdict_->setFixedHeight(34);
    setLayout(
        stacked({createToolBar(), {sideBySide({left, {canvas, 1}, right}), 1}, sideBySide({{verdict_, 1}, buttons})},
                {.between = 6}));
    resize(1120, 660);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &FrameDesigner::reject);
    connect(canvas, &FrameCanvas::dropped, this, [this](const QMimeData& data, QPointF at) {
        attempt(this, tr("The picture could not be used."), [&] { shelf_->place(data, at); });
    });
    connect(&draft_, &FrameDraft::changed, this, &FrameDesigner::review);
    connect(&draft_, &FrameDraft::changed, right, [this, right, selected = -1]() mutable {
        if (std::exchange(selected, draft_.partIndex()) != draft_.partIndex() && selected >= 0) {
            right->setCurrentIndex(0);
        }
    });
    const auto& cards = draft_.samples().cards;
    while (cards[shownCard % cards.size()].name().empty()) { // A blank card shows little of a frame.
        ++shownCard;
    }
    draft_.selectSample(shownCard);
    canvas->setFocus();
}

QWidget* FrameDesigner::createToolBar() {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    const std::shared_ptr<const Schema> schema = draft_.samples().schema;
    auto* menu = new QMenu(tr("Frame"), this);
    menu->addAction(tr("&Open…"), this,
                    [this] {
                        const QString file = QFileDialog::getOpenFileName(this, tr("Open a Frame"), {}, frameFilter());
                        if (!file.isEmpty()) {
                            startFrom([&] { return readFrameFile(toPath(file)); });
                        }
                    })
        ->setObjectName("openFrame");
    menu->addAction(tr("&Save As…"), this, [this, schema] {
        if (const auto file =
                askSavePath(this, tr("Save the Frame"), toQt(schema->id) + toQt(kFrameSuffix), frameFilter())) {
            save(*file);
        }
    });
    if (!schema->isBuiltIn() && is_regular_file(schema->file)) {
        menu->addAction(tr("Save for Every Set of This &Game"), this,
                        [this, schema] { save(frameFileOf(schema->file)); });
    }
    menu->addSeparator();
    menu->addAction(tr("Start Over from the Game's Frame"), this,
                    [this, schema] { startFrom([&] { return *frameOf({.schema = schema}); }); });
    menu->addAction(tr("Start Over from a Plain Frame"), this,
                    [this, schema] { startFrom([&] { return plainFrameFor(*schema); }); });
    menu->addAction(tr("Start Over from an Empty Card"), this, [this] {
        startFrom([this] {
            FrameTemplate empty = frame();
            empty.layouts = {{.name = tr("Standard").toStdString(),
                              .parts = {{.box = {0, 0, empty.width, empty.height}, .fill = "frame"}}}};
            return empty;
        });
    });
    auto* files = new QPushButton(menu->title());
    files->setAutoDefault(false);
    files->setMenu(menu);
    bar->addWidget(files);

    QAction* undo = draft_.history().createUndoAction(this);
    QAction* redo = draft_.history().createRedoAction(this);
    undo->setIcon(icon("undo"));
    redo->setIcon(icon("redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    bar->addActions({undo, redo});
    bar->addSeparator();
    const std::size_t count = draft_.samples().cards.size();
    for (const auto& [text, step] : {std::pair(tr("‹ Previous card"), count - 1), std::pair(tr("Next card ›"), 1UZ)}) {
        bar->addAction(text, this, [this, step] { draft_.selectSample(draft_.sampleIndex() + step); })
            ->setEnabled(count > 1);
    }
    sampleName_->setIndent(8);
    sampleName_->setWordWrap(false);
    bar->addWidget(sampleName_);
    return bar;
}

QMenu* FrameDesigner::createPictureMenu() {
    auto* menu = new QMenu(this);
    const auto add = [this](const std::filesystem::path& file) {
        attempt(this, tr("The picture could not be used."), [&] { shelf_->addPicture(file); });
    };
    menu->addAction(tr("From Files…"), this,
                    [this, add] {
                        for (const QString& file :
                             QFileDialog::getOpenFileNames(this, tr("Add Pictures"), {}, pictureFilter())) {
                            add(toPath(file));
                        }
                    })
        ->setObjectName("addPictures");
    menu->addSeparator();
    for (const auto& file : stockSymbols()) {
        menu->addAction(iconOfPicture(readFile(file)), toQt(capitalised(file.stem().string())), this,
                        [add, file] { add(file); });
    }
    return menu;
}

void FrameDesigner::startFrom(const std::function<FrameTemplate()>& make) {
    attempt(this, tr("The frame could not be opened."), [&] {
        draft_.change(tr("Replace Frame"), [&](FrameDraft::State& state) { state = {make()}; });
        draft_.selectSample(draft_.sampleIndex());
    });
}

void FrameDesigner::save(const std::filesystem::path& file) {
    if (attempt(this, tr("The frame could not be saved."), [&] { writeFrameFile(frame(), file); })) {
        verdict_->setText(tr("Saved %1").arg(toQt(file.string())));
    }
}

void FrameDesigner::review() {
    const CardSet& samples = draft_.samples();
    sampleName_->setText(
        tr("%1, in the layout \"%2\"")
            .arg(toQt(nameOfSide(samples, draft_.sampleIndex(), 0)).left(60), toQt(draft_.layout().name)));
    if (reviewed_ && *reviewed_ == frame()) {
        return;
    }
    const CardStyle style = draft_.style();
    reviewed_ = style.frame;
    const auto work = [style, &samples](const Job& job) {
        Review found{findFrameProblems(*style.frame, samples)};
        for (std::size_t index = 0; index < samples.cards.size() && found.problems.empty(); ++index) {
            job.throwIfCancelled();
            if (const Findings misfits = findMisfits(style, samples.cards[index]); !misfits.empty()) {
                found.misfits << toQt(nameOfSide(samples, index, 0) + ": " + misfits.front().message);
            }
        }
        return found;
    };
    reviewer_.run(work, [this, count = samples.cards.size()](const Review& found) {
        QString text = count > 1 ? tr("The text of all %L1 cards fits.").arg(count) : tr("The card's text fits.");
        if (!found.problems.empty()) {
            text = toQt(capitalised(found.problems.front()));
        } else if (!found.misfits.isEmpty()) {
            text = tr("Cards that do not fit: %L1 of %L2. %3")
                       .arg(found.misfits.size())
                       .arg(count)
                       .arg(found.misfits.front());
        }
        verdict_->setText(text);
        verdict_->setToolTip(found.misfits.isEmpty() ? QString() : plainToolTip(found.misfits.mid(0, 20).join('\n')));
        verdict_->setProperty("tone", !found.problems.empty() ? "bad" : (found.misfits.isEmpty() ? "" : "doubtful"));
        verdict_->style()->polish(verdict_);
    });
}

void FrameDesigner::keyPressEvent(QKeyEvent* event) {
    // Enter ends the typing in a box, and not the whole design.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QDialog::keyPressEvent(event);
    }
}

void FrameDesigner::reject() {
    if (draft_.history().isClean() ||
        QMessageBox::question(this, windowTitle(), tr("Discard your changes to the frame?"),
                              QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard) {
        QDialog::reject();
    }
}

} // namespace triptych::cards
