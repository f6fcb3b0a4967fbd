#include "widgets/cards/themes/themes_dialog.h"

#include "core/cards/magic/colors.h"
#include "core/cards/rules_text.h"
#include "core/cards/themes/theme_input.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QTabWidget>

namespace triptych::cards {
namespace {

template <typename Box>
Box* named(Box* box, const QString& name, const QString& spoken) {
    box->setObjectName(name);
    box->setAccessibleName(spoken);
    return box;
}

QGridLayout* gridWith(const QStringList& headings) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(5);
    for (int column = 0; column < headings.size(); ++column) {
        grid->addWidget(headingLabel(headings[column]), 0, column);
    }
    return grid;
}

QWidget* pageOf(const QString& hint, QLayout* content, bool fillsPage = false) {
    auto* page = new QWidget;
    page->setLayout(stacked({mutedLabel(hint), Gap{4}, {content, fillsPage ? 1000 : 0}, Stretch{}}));
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(page);
    return scroller;
}

QLabel* plainLabel(const std::string& text) {
    auto* label = new QLabel(toQt(text));
    label->setTextFormat(Qt::PlainText);
    return label;
}

} // namespace

ThemesDialog::ThemesDialog(const SetDocument& document, std::span<const Mechanic> inferred, QWidget* parent)
    : QDialog(parent), details_(document.details()), problem_(mutedLabel()) {
    setWindowTitle(tr("Themes"));
    resize(800, 560);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("themeTabs");
    tabs->setDocumentMode(true);
    tabs->addTab(createMechanics(inferred, document.set().cards.size()), tr("Mechanics"));
    if (const auto pairs = archetypePairs(document.schema()); !pairs.empty()) {
        tabs->addTab(createArchetypes(pairs), tr("Archetypes"));
    }
    tabs->addTab(createWorld(), tr("World"));
    problem_->setObjectName("themeProblem");
    problem_->setStyleSheet("color: " + currentTheme().bad.name());
    auto* cancel = new QPushButton(tr("Cancel"));
    QPushButton* done = primaryButton(tr("Done"));
    done->setObjectName("acceptThemes");
    done->setDefault(true);
    setLayout(stacked({{tabs, 1}, sideBySide({{problem_, 1}, cancel, done})}));
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
}

QWidget* ThemesDialog::createMechanics(std::span<const Mechanic> inferred, std::size_t cards) {
    if (inferred.empty()) {
        return pageOf(tr("The set has no keywords of its own. Add them under Keywords and title, left of the card."),
                      gridWith({}));
    }
    const bool hasTypes = !inferred.front().types().empty();
    const QStringList headings{tr("Keyword"), tr("Cards so far"), tr("Share"), tr("Types"), tr("Colours")};
    QGridLayout* grid = gridWith(headings.first(hasTypes ? 5 : 3));
    grid->setColumnStretch(3, 3);
    grid->setColumnStretch(4, 1);
    for (const Keyword& keyword : details_.keywords) {
        const Mechanic& mechanic = inferred[mechanics_.size()];
        const QString name = toQt(keyword.name);
        const QString number = QString::number(mechanics_.size());
        const auto& [share, types, colors] = mechanics_.emplace_back(
            named(new QSpinBox, "share" + number, tr("Share of %1").arg(name)),
            named(new QLineEdit(toQt(join(keyword.types, ", "))), "types" + number, tr("Types of %1").arg(name)),
            named(new QLineEdit(toQt(keyword.colors)), "colors" + number, tr("Colours of %1").arg(name)));
        share->setRange(0, 100);
        share->setSuffix("%");
        share->setValue(keyword.share);
        types->setPlaceholderText(toQt(join(mechanic.types(), ", ")));
        colors->setPlaceholderText(mechanic.colors().empty() ? tr("any") : toQt(mechanic.colors()));
        QLabel* label = plainLabel(keyword.name);
        label->setToolTip(plainToolTip(toQt(keyword.reminder)));
        const int row = static_cast<int>(mechanics_.size());
        int column = 0;
        for (QWidget* cell : std::initializer_list<QWidget*>{
                 label, plainLabel(tr("%1 of %2").arg(mechanic.exampleCount()).arg(cards).toStdString()), share, types,
                 colors}) {
            grid->addWidget(cell, row, column++);
        }
        if (!hasTypes) {
            types->hide();
            colors->hide();
        }
    }
    return pageOf(tr("Completions put each keyword on its share of the set's cards. Types and colours that you leave "
                     "empty are inferred, from its reminder text and from the cards that have it."),
                  grid);
}

QWidget* ThemesDialog::createArchetypes(std::span<const std::string> pairs) {
    QGridLayout* grid = gridWith({tr("Colours"), tr("What they are about"), tr("Mechanic")});
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(2, 1);
    for (const std::string& pair : pairs) {
        const Archetype archetype = details_.archetypes.contains(pair) ? details_.archetypes.at(pair) : Archetype();
        const std::string title = capitalised(describeColors(pair));
        const auto& [brief, keyword] =
            archetypes_[pair] = {named(new QLineEdit(toQt(archetype.brief)), "brief" + toQt(pair), toQt(title)),
                                 named(new QComboBox, "keyword" + toQt(pair), tr("Mechanic of %1").arg(toQt(title)))};
        brief->setPlaceholderText(archetypes_.size() == 1 ? tr("such as: fliers that gain life") : QString());
        keyword->setEditable(true);
        keyword->addItem({});
        for (const Keyword& own : details_.keywords) {
            keyword->addItem(toQt(own.name));
        }
        keyword->setCurrentText(toQt(archetype.keyword));
        const int row = static_cast<int>(archetypes_.size());
        grid->addWidget(plainLabel(title), row, 0);
        grid->addWidget(brief, row, 1);
        grid->addWidget(keyword, row, 2);
    }
    return pageOf(tr("An archetype is the brief of each card of its two colours, and of some cards of either. Its "
                     "mechanic is one of the set's keywords, or of the game's."),
                  grid);
}

QWidget* ThemesDialog::createWorld() {
    QGridLayout* grid = gridWith({tr("Places"), tr("Factions"), tr("People")});
    auto& [places, factions, people] = details_.world;
    for (const auto& [names, name, title, example] :
         {std::tuple{&places, "places", tr("Places"), tr("Saltmarsh")},
          std::tuple{&factions, "factions", tr("Factions"), tr("the Lamplighters")},
          std::tuple{&people, "people", tr("People"), tr("Ysolde")}}) {
        auto* box = named(new QPlainTextEdit(toQt(join(*names, "\n"))), name, title);
        box->setPlaceholderText(tr("such as: %1").arg(example));
        box->setTabChangesFocus(true);
        grid->addWidget(box, 1, static_cast<int>(world_.size()));
        world_.emplace_back(box, names);
    }
    return pageOf(tr("Names and flavour text draw on these. Put one on each line."), grid, true);
}

void ThemesDialog::accept() {
    for (std::size_t index = 0; index < mechanics_.size(); ++index) {
        Keyword& keyword = details_.keywords[index];
        const auto& [share, types, colors] = mechanics_[index];
        keyword.share = share->value();
        keyword.types = parseTypes(types->text().toStdString());
        try {
            keyword.colors = parseColors(colors->text().toStdString());
        } catch (const Error& error) {
            problem_->setText(toQt(keyword.name + ": " + error.cause()));
            findChild<QTabWidget*>()->setCurrentIndex(0);
            colors->setFocus();
            return;
        }
    }
    for (const auto& [pair, row] : archetypes_) {
        details_.archetypes[pair] = {row.brief->text().trimmed().toStdString(),
                                     row.keyword->currentText().trimmed().toStdString()};
    }
    std::erase_if(details_.archetypes, [](const auto& pair) { return pair.second == Archetype(); });
    for (const auto& [box, names] : world_) {
        names->clear();
        addNames(*names, mapped(box->toPlainText().split('\n'), &QString::toStdString));
    }
    QDialog::accept();
}

} // namespace triptych::cards
