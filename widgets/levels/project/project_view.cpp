#include "widgets/levels/project/project_view.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/settings/settings.h"
#include "core/levels/project/report_page.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/project/difficulty_chart.h"
#include "widgets/levels/project/level_row.h"
#include "widgets/levels/state/analyst.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QTreeView>

namespace triptych::levels {

ProjectView::ProjectView(const Analyst& analyst, QWidget* parent)
    : QWidget(parent), name_(new QLabel), tally_(mutedLabel()), problems_(mutedLabel()),
      settings_(new QPushButton(tr("My Game…"))), report_(new QPushButton(tr("Save Report…"))), list_(new QTreeView) {
    setObjectName("projectView");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored); // It asks for no room while a level is in its place.
    name_->setTextFormat(Qt::PlainText);
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QFont large = name_->font();
    large.setPixelSize(19);
    large.setWeight(QFont::DemiBold);
    name_->setFont(large);
    tally_->setObjectName("tally");
    problems_->setObjectName("listProblems");
    problems_->setProperty("role", "warning");
    problems_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    settings_->setObjectName("projectSettings");
    report_->setObjectName("saveReport");

    list_->setObjectName("levelList");
    list_->setAccessibleName(tr("Levels of the game"));
    list_->setModel(&survey_);
    list_->setItemDelegate(new LevelRow(survey_, list_));
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->viewport()->setAttribute(Qt::WA_Hover);
    list_->viewport()->setCursor(Qt::PointingHandCursor);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::Fixed);
    list_->header()->setSectionResizeMode(ProjectSurvey::Verdict, QHeaderView::Stretch);
    list_->installEventFilter(this);
    setFocusProxy(list_);

    auto* chart = new DifficultyChart(survey_);
    setLayout(stacked(
        {sideBySide({{stacked({name_, tally_}, {.between = 2}), 1}, settings_, report_}), problems_, chart, list_},
        {QMargins(12, 8, 12, 10), 8}));

    connect(&survey_, &ProjectSurvey::changed, this, &ProjectView::showSurvey);
    connect(&analyst, &Analyst::changed, this,
            [this, &analyst] { survey_.setJudges({analyst.rater(), analyst.player(), analyst.skill()}); });
    connect(list_, &QTreeView::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
    connect(chart, &DifficultyChart::chosen, this, &ProjectView::choose);
    connect(chart, &DifficultyChart::pointed, this, [this](int row) { list_->setCurrentIndex(survey_.index(row, 0)); });
    connect(report_, &QPushButton::clicked, this, &ProjectView::saveReport);
    connect(settings_, &QPushButton::clicked, this, [this] {
        const auto& rows = survey_.rows();
        const auto readable =
            std::ranges::find_if(rows, [](const auto& row) { return !row.summary || row.summary->error.empty(); });
        Q_EMIT settingsWanted(ListedLevel((readable == rows.end() ? rows.front() : *readable).level));
    });
    showSurvey();
}

ProjectView::~ProjectView() {
    delete list_; // Before its model.
}

std::filesystem::path ProjectView::folder() const {
    std::error_code missing;
    return is_directory(survey_.path(), missing) ? survey_.path() : survey_.path().parent_path();
}

void ProjectView::openAround(const std::filesystem::path& level) {
    if (!level.empty() && !survey_.lists(level)) {
        survey_.open(suffixOf(level) == ".ldtk" ? level : proposeProjectFolder(level));
    }
}

bool ProjectView::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        survey_.setPaused(event->type() == QEvent::Hide);
    } else if (event->type() == QEvent::Resize) {
        const bool isNarrow = width() < 760;
        list_->header()->setDefaultSectionSize(isNarrow ? 72 : 104);
        list_->setColumnWidth(ProjectSurvey::Picture, isNarrow ? 78 : 276);
        list_->setColumnHidden(ProjectSurvey::Fun, isNarrow);
        list_->setColumnHidden(ProjectSurvey::Aesthetics, isNarrow);
    }
    return QWidget::event(event);
}

bool ProjectView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride) { // Here letters look for a level, and are not tools.
        event->setAccepted(!key->text().isEmpty() &&
                           !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier));
        return true;
    }
    const bool opens = (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) && list_->currentIndex().isValid();
    if (opens) {
        choose(list_->currentIndex().row());
    }
    return opens;
}

void ProjectView::choose(int row) {
    Q_EMIT chosen(ListedLevel(survey_.rows().at(row).level)); // A copy, as the list may change under a dialog.
}

void ProjectView::showSurvey() {
    const int count = survey_.rowCount();
    name_->setText(toQt(survey_.name()));
    name_->setToolTip(plainToolTip(toQt(survey_.path().string())));
    if (count == 0) {
        tally_->setText(survey_.isComplete() ? tr("No Tiled, LDtk or text level is here yet.") : tr("Looking…"));
    } else if (survey_.currentCount() < count) {
        tally_->setText(tr("Playing the levels: %1 of %2").arg(survey_.currentCount()).arg(count));
    } else {
        tally_->setText(toQt(Tally::of(survey_.summaries()).inWords()));
    }
    problems_->setText(toQt(join(survey_.problems(), "\n")));
    problems_->setHidden(survey_.problems().empty());
    settings_->setEnabled(count > 0);
    report_->setEnabled(count > 0 && survey_.isComplete());
}

void ProjectView::saveReport() {
    std::vector<LevelSummary> levels = survey_.summaries();
    for (const auto& [level, row] : std::views::zip(levels, survey_.rows())) {
        level.picture = row.png;
    }
    const auto file = askSavePath(this, tr("Save Report"), toQt((folder() / (survey_.name() + ".html")).string()),
                                  tr("Web page (*.html)"));
    if (file && attempt(this, tr("The report could not be saved."), [&] {
            writeFileAtomically(*file, reportPage(survey_.name(), levels, survey_.judges().skill));
        })) {
        Q_EMIT message(tr("Saved %1.").arg(toQt(file->string())));
    }
}

} // namespace triptych::levels
