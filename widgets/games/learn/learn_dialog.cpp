#include "widgets/games/learn/learn_dialog.h"

#include "core/games/learning/lesson_file.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/level_model/sampling.h"
#include "core/io/resources.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/learn/footage_page.h"
#include "widgets/games/learn/record_dialog.h"
#include "widgets/games/learn/report_page.h"
#include "widgets/games/learn/review_page.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>

namespace triptych::games {
namespace {

QString verdictOn(const Footage& footage) {
    QStringList notes;
    if (footage.shortfall().empty() && footage.sprites.wereFound) {
        notes << LearnDialog::tr("The player is in sight %1% of the time.").arg(qRound(100 * playerShare(footage)));
    } else if (footage.shortfall().empty()) {
        notes << LearnDialog::tr("%1% of the found sprites' pixels match.")
                     .arg(qRound(100 * footage.clips.front().film.matchRate));
    } else if (footage.playerEntity() < 0) {
        notes << LearnDialog::tr("No player was found. If it is in the list, select it and press “Is the player”.");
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
      pages_(new QStackedWidget), footagePage_(new FootagePage), reviewPage_(new ReviewPage),
      reportPage_(new ReportPage), status_(mutedLabel()), progress_(new QProgressBar),
      stop_(new QPushButton(tr("Stop"))), back_(new QPushButton(tr("Back"))), next_(primaryButton({})) {
    setWindowTitle(tr("Learn from Video"));
    resize(940, 640);
    title_->setStyleSheet("font-size: 17px; font-weight: 600;");
    pages_->addWidget(footagePage_);
    pages_->addWidget(reviewPage_);
    pages_->addWidget(reportPage_);

    setLayout(stacked({title_, hint_, Gap(4), {pages_, 1}, makeButtonRow()}, {.margins = QMargins(16, 12, 16, 12)}));

    connect(footagePage_, &FootagePage::changed, this, &LearnDialog::refresh);
    connect(footagePage_, &FootagePage::recordRequested, this, &LearnDialog::record);
    connect(footagePage_, &FootagePage::sampleRequested, this, [this] {
        attempt(this, tr("The bundled clip could not be opened."), [this] {
            footagePage_->useFilm(resourcePath("games/sample/platformer.mkv"), tr("My platformer"));
            goOn();
        });
    });
    connect(reviewPage_, &ReviewPage::corrected, this, [this] {
        footagePage_->keepCorrections(reviewPage_->lesson());
        look();
    });
    connect(reviewPage_, &ReviewPage::noticed, status_, &QLabel::setText);
    connect(&worker_, &Worker::busyChanged, this, &LearnDialog::refresh);
    connect(&worker_, &Worker::failed, status_, &QLabel::setText);
    connect(&worker_, &Worker::progressed, this, [this](double fraction, const QString& step) {
        progress_->setValue(qRound(100 * fraction));
        status_->setText(step + "…");
    });
    goTo(Choose);
}

void LearnDialog::start(const std::filesystem::path& video) {
    footagePage_->addVideo(video);
    goTo(Choose);
    goOn();
}

void LearnDialog::addTo(const Game& game, const std::filesystem::path& file) {
    footagePage_->resume(lessonOf(game, file), toQt(game.graph->name));
    footagePage_->hideStarters();
    before_ = game;
    setWindowTitle(tr("Add a Clip"));
    hint_->setText(tr(
        "Add more footage of this game. It is learned again from all of it, and your corrections and edits are kept."));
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
    const bool watches = step == Choose || !footage_;
    next_->setText(step == Report ? (before_.graph ? tr("Update the game") : tr("Add to library"))
                                  : (watches && !isBusy() ? tr("Watch") : tr("Learn")));
    next_->setEnabled(footagePage_->hasVideos() && !isBusy());
    back_->setEnabled(step != Choose);
    progress_->setVisible(isBusy());
    stop_->setVisible(isBusy());
}

void LearnDialog::goOn() {
    if (pages_->currentIndex() == Choose) {
        reviewPage_->begin(footagePage_->lesson());
        goTo(Review);
        look();
    } else if (pages_->currentIndex() == Review) {
        footage_ ? learn() : look();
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

void LearnDialog::look() {
    footage_.reset();
    const Lesson& lesson = reviewPage_->lesson();
    if (!lesson.looksAlike(viewed_)) {
        viewing_.reset();
        reviewPage_->setFootage(nullptr);
    }
    worker_.run(
        [lesson, known = viewing_](const Job& job) {
            const auto viewing = known ? known : std::make_shared<const Viewing>(view(lesson, job.part(0, 0.95)));
            return std::pair(viewing, std::make_shared<const Footage>(review(*viewing, lesson, job.part(0.95, 1))));
        },
        [this, lesson](auto result) {
            std::tie(viewing_, footage_) = std::move(result);
            viewed_ = lesson;
            reviewPage_->setFootage(footage_);
            status_->setText(verdictOn(*footage_));
            refresh();
        });
}

void LearnDialog::learn() {
    worker_.run(
        [footage = footage_, lesson = reviewPage_->lesson(), before = before_,
         name = footagePage_->gameName().toStdString()](const Job& job) {
            ReportPage::Findings findings{footage, learnGame(*footage, name, 0, job)};
            findings.learned.graph.credit = before.graph ? before.graph->credit : "";
            findings.sampled = sampleLevel(findings.learned.graph, 0, job).level;
            findings.replay = std::make_shared<const Replay>(putToTheTest(findings.learned, *footage));
            Game game = withLesson(findings.learned.graph, lesson, before);
            return std::pair(std::move(findings), std::move(game));
        },
        [this](const auto& result) {
            game_ = result.second;
            reportPage_->setFindings(result.first);
            goTo(Report);
        });
}

} // namespace triptych::games
