#include "widgets/games/learn/learn_dialog.h"

#include "core/games/level_model/sampling.h"
#include "core/io/resources.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/learn/footage_page.h"
#include "widgets/games/learn/record_dialog.h"
#include "widgets/games/learn/review_page.h"
#include "widgets/render/games/level_painter.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>

namespace triptych::games {
namespace {

void showLevel(QLabel& label, const GameGraph& game, const GameLevel& level) {
    constexpr QSize kRoom{880, 130};
    QPixmap picture = QPixmap::fromImage(
        LevelPainter(game, level)
            .still()
            .scaled(kRoom * label.devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    picture.setDevicePixelRatio(label.devicePixelRatio());
    label.setPixmap(level.columns > 0 ? picture : QPixmap());
}

QString verdictOn(const Footage& footage) {
    QStringList notes;
    if (footage.shortfall().empty()) {
        notes << LearnDialog::tr("%1% of the found sprites' pixels match.")
                     .arg(qRound(100 * footage.clips.front().film.matchRate));
    } else if (footage.playerEntity() < 0) {
        notes << LearnDialog::tr("No player was found. Box it, or select it and press “Is the player”.");
    } else {
        notes << LearnDialog::tr("Little can be learned: %1.").arg(toQt(std::string(footage.shortfall())));
    }
    for (const Clip& clip : footage.clips) {
        std::ranges::transform(clip.film.warnings, std::back_inserter(notes), toQt);
    }
    return notes.join(' ');
}

} // namespace

LearnDialog::LearnDialog(std::function<levels::Level()> openLevel, QWidget* parent)
    : QDialog(parent), openLevel_(std::move(openLevel)), title_(new QLabel), hint_(mutedLabel()),
      pages_(new QStackedWidget), footagePage_(new FootagePage), reviewPage_(new ReviewPage), report_(new QLabel),
      filmed_(new QLabel), sampled_(new QLabel), status_(mutedLabel()), progress_(new QProgressBar),
      stop_(new QPushButton(tr("Stop"))), back_(new QPushButton(tr("Back"))), next_(primaryButton({})) {
    setWindowTitle(tr("Learn from Video"));
    resize(940, 640);
    title_->setStyleSheet("font-size: 17px; font-weight: 600;");
    pages_->addWidget(footagePage_);
    pages_->addWidget(reviewPage_);
    pages_->addWidget(makeReportPage());

    setLayout(stacked({title_, hint_, Gap(4), {pages_, 1}, makeButtonRow()}, {.margins = QMargins(16, 12, 16, 12)}));

    connect(footagePage_, &FootagePage::changed, this, &LearnDialog::refresh);
    connect(footagePage_, &FootagePage::recordRequested, this, &LearnDialog::record);
    connect(footagePage_, &FootagePage::sampleRequested, this, [this] {
        attempt(this, tr("The bundled clip could not be opened."), [this] {
            footagePage_->useFilm(resourcePath("games/sample/platformer.mkv"), tr("My platformer"));
            goOn();
        });
    });
    connect(reviewPage_, &ReviewPage::corrected, this, &LearnDialog::look);
    connect(reviewPage_, &ReviewPage::noticed, status_, &QLabel::setText);
    connect(&worker_, &Worker::busyChanged, this, &LearnDialog::refresh);
    connect(&worker_, &Worker::failed, status_, &QLabel::setText);
    connect(&worker_, &Worker::progressed, this, [this](double fraction, const QString& step) {
        progress_->setValue(qRound(100 * fraction));
        status_->setText(step + "…");
    });
    goTo(Choose);
}

QWidget* LearnDialog::makeReportPage() {
    report_->setObjectName("report");
    report_->setTextFormat(Qt::RichText);
    report_->setWordWrap(true);
    report_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* content = new QWidget;
    content->setLayout(stacked({report_, headingLabel(tr("The map, stitched from the film")), filmed_,
                                headingLabel(tr("A new level, sampled from what was learned")), sampled_, Stretch()},
                               {.margins = QMargins()}));
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QLayout* LearnDialog::makeButtonRow() {
    auto* cancel = new QPushButton(tr("Cancel"));
    status_->setObjectName("status");
    stop_->setObjectName("stop");
    next_->setObjectName("next");
    next_->setDefault(true);
    progress_->setFixedWidth(140);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(next_, &QPushButton::clicked, this, &LearnDialog::goOn);
    connect(back_, &QPushButton::clicked, this, [this] { goTo(static_cast<Step>(pages_->currentIndex() - 1)); });
    connect(stop_, &QPushButton::clicked, this, [this] {
        worker_.cancel();
        status_->setText(tr("Stopped."));
    });
    return sideBySide({{status_, 1}, progress_, stop_, cancel, back_, next_});
}

void LearnDialog::goTo(Step step) {
    const std::array titles{tr("1. Choose the footage"), tr("2. Check what was found"), tr("3. What was learned")};
    const std::array hints{
        tr("Triptych watches a side-view game being played, and learns its rules and the look of its levels."),
        tr("The player has a yellow box, other figures blue ones, and tiles a faint grid. Drag the slider to look "
           "through the video, and correct whatever is wrong."),
        tr("A game knows only what its footage showed. Add it to the library to read its rules, play it and blend "
           "it.")};
    worker_.cancel();
    title_->setText(titles.at(step));
    hint_->setText(hints.at(step));
    status_->clear();
    pages_->setCurrentIndex(step);
    refresh();
}

void LearnDialog::refresh() {
    const int step = pages_->currentIndex();
    const bool isReady =
        step == Report || (step == Choose ? footagePage_->hasVideos() : !reviewPage_->lesson().sprites.empty());
    const bool watches = step == Choose || !footage_;
    next_->setText(step == Report ? tr("Add to library") : (watches && !isBusy() ? tr("Watch") : tr("Learn")));
    next_->setEnabled(isReady && !isBusy());
    back_->setEnabled(step != Choose);
    progress_->setVisible(isBusy());
    stop_->setVisible(isBusy());
}

void LearnDialog::goOn() {
    if (pages_->currentIndex() == Choose) {
        reviewPage_->begin(footagePage_->lesson());
        goTo(Review);
        look(true);
    } else if (pages_->currentIndex() == Review) {
        footage_ ? learn() : look(false);
    } else {
        accept();
    }
}

void LearnDialog::record() {
    attempt(this, tr("Play could not be recorded."), [this] {
        RecordDialog dialog(openLevel_(), this);
        if (dialog.exec() == QDialog::Accepted) {
            footagePage_->useFilm(dialog.video(), tr("My play"));
            goOn();
        }
    });
}

void LearnDialog::look(bool watchAgain) {
    footage_.reset();
    if (watchAgain) {
        viewing_.reset();
    }
    if (reviewPage_->lesson().sprites.empty()) {
        worker_.cancel();
        reviewPage_->setFootage(nullptr);
        status_->setText(
            tr("There are no sprites yet. Press “Find repeated tiles”, then box the player in each of its poses."));
        refresh();
        return;
    }
    worker_.run(
        [lesson = reviewPage_->lesson(), known = viewing_](const Job& job) {
            const auto viewing = known ? known : std::make_shared<const Viewing>(view(lesson, job.part(0, 0.9)));
            return std::pair(viewing, std::make_shared<const Footage>(review(*viewing, lesson, job.part(0.9, 1))));
        },
        [this](auto result) {
            std::tie(viewing_, footage_) = std::move(result);
            reviewPage_->setFootage(footage_);
            status_->setText(verdictOn(*footage_));
            refresh();
        });
}

void LearnDialog::learn() {
    worker_.run(
        [footage = footage_, name = footagePage_->gameName().toStdString()](const Job& job) {
            LearnedGame learned = learnGame(*footage, name, 0, job);
            GameLevel sampled = sampleLevel(learned.graph, 0, job).level;
            return std::pair(std::move(learned), std::move(sampled));
        },
        [this](const auto& result) { showReport(result.first, result.second); });
}

void LearnDialog::showReport(const LearnedGame& learned, const GameLevel& sampled) {
    const GameGraph& graph = learned.graph;
    game_ = Game::from(graph);
    QString html =
        "<p><b>" +
        tr("%1 things, %L2 edges and %3 rules.").arg(graph.nodeCount()).arg(graph.edgeCount()).arg(graph.ruleCount()) +
        "</b></p>";
    for (const std::string& line : graph.report) {
        html += "<p style='margin:0 0 4px 0'>" + toQt(line).toHtmlEscaped() + "</p>";
    }
    report_->setText(html);
    showLevel(*filmed_, graph, std::ranges::max(learned.filmedLevels, {}, &GameLevel::columns));
    showLevel(*sampled_, graph, sampled);
    goTo(Report);
}

} // namespace triptych::games
