#include "widgets/levels/panels/feedback_panel.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/verdict.h"
#include "widgets/levels/panels/gauge.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QStyle>
#include <QVBoxLayout>

namespace triptych::levels {
namespace {

constexpr int kPatienceMs = 60;

QLabel* figureLabel(const char* name) {
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    QFont font = label->font();
    font.setPixelSize(17);
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    return label;
}

} // namespace

FeedbackPanel::FeedbackPanel(Analyst& analyst, QWidget* parent)
    : QWidget(parent), analyst_(&analyst), heading_(headingLabel({})), verdict_(figureLabel("verdict")),
      clearRate_(figureLabel("clearRate")), fates_(mutedLabel()), warnings_(mutedLabel()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 10, 10, 10);
    layout->addWidget(heading_);
    for (const Aspect aspect : kAspects) {
        layout->addWidget(gauges_[aspect] = new Gauge(aspect));
    }
    layout->addSpacing(8);
    solverHeading_ = headingLabel({});
    solverHeading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout->addWidget(solverHeading_);
    layout->addWidget(verdict_);
    layout->addWidget(createRemedies());
    layout->addSpacing(4);

    auto* skill = new QComboBox;
    skill->setObjectName("skill");
    skill->setAccessibleName(tr("Skill of the simulated player"));
    skill->addItems({tr("Novice"), tr("Average"), tr("Expert")});
    skill->setCurrentIndex(std::to_underlying(analyst.skill()));
    skill->setFocusPolicy(Qt::TabFocus);
    connect(skill, &QComboBox::currentIndexChanged, this, [this](int index) { analyst_->setSkill(kSkills.at(index)); });
    auto* player = new QWidget;
    auto* row = new QHBoxLayout(player);
    row->setContentsMargins({});
    row->addWidget(headingLabel(tr("Simulated player")), 1);
    row->addWidget(skill);
    layout->addWidget(player);
    layout->addWidget(clearRate_);
    layout->addWidget(fates_);
    layout->addSpacing(8);

    warnings_->setObjectName("warnings");
    warnings_->setProperty("role", "warning");
    warnings_->setAlignment(Qt::AlignTop);
    warnings_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* scroller = new QScrollArea;
    auto* page = new QWidget;
    auto* pageLayout = new QVBoxLayout(page);
    pageLayout->setContentsMargins({});
    pageLayout->addWidget(warnings_);
    pageLayout->addStretch();
    scroller->setWidget(page);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    layout->addWidget(scroller, 1);
    details_ = {solverHeading_, player, fates_, scroller};

    patience_.setSingleShot(true);
    patience_.setInterval(kPatienceMs);
    connect(&patience_, &QTimer::timeout, this, &FeedbackPanel::showWaiting);
    connect(&analyst, &Analyst::changed, this, &FeedbackPanel::showAnalysis);
}

/// A designer's own level is more often misread, or played by the wrong hero, than broken.
QWidget* FeedbackPanel::createRemedies() {
    remedies_ = new QWidget;
    auto* row = new QHBoxLayout(remedies_);
    row->setContentsMargins({});
    const auto add = [&](const char* name, const QString& text, void (FeedbackPanel::*signal)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, signal);
        row->addWidget(button);
    };
    add("checkRoles", tr("Check Roles"), &FeedbackPanel::rolesWanted);
    add("checkGame", tr("My Game…"), &FeedbackPanel::gameWanted);
    remedies_->hide();
    return remedies_;
}

void FeedbackPanel::setNotes(std::vector<std::string> notes) {
    notes_ = std::move(notes);
    showWarnings();
}

void FeedbackPanel::setModelName(const QString& name) {
    heading_->setText(name);
}

void FeedbackPanel::setCompact(bool isCompact) {
    for (QWidget* detail : details_) {
        detail->setHidden(isCompact);
    }
    for (Gauge* gauge : gauges_.values) {
        gauge->setCompact(isCompact);
    }
}

void FeedbackPanel::showAnalysis() {
    const auto& [rating, solution, simulation, contributions] = analyst_->analysis();
    if (rating) {
        for (const Aspect aspect : kAspects) {
            gauges_[aspect]->setEstimate(rating->overall[aspect]);
            if (!rating->reasons[aspect].empty()) {
                gauges_[aspect]->setReason(toQt(rating->reasons[aspect]));
            }
        }
    }
    const Map& map = analyst_->map();
    const SharedDefinition& game = map.game;
    solverHeading_->setText(game == standardGame() ? tr("Solver") : tr("Solver, under %1").arg(toQt(game->name)));
    if (solution) {
        const double seconds = static_cast<double>(solution->inputs.size()) / solution->ticksPerSecond;
        constexpr std::array kTones{"good", "bad", "doubtful"};
        showVerdict(verdictText(solution->beatable, seconds), kTones[std::to_underlying(solution->beatable)]);
        remedies_->setVisible(map.isForeign() && (solution->beatable != Beatable::Yes || map.movement == Movement{}));
        for (Gauge* gauge : gauges_.values) {
            gauge->setDoubtful(solution->beatable == Beatable::No || !solution->ends);
        }
    }
    if (simulation && *simulation) {
        const Playtest& runs = **simulation;
        clearRate_->setText(tr("Clears %1 of runs").arg(percent(runs.rateOf(Fate::Cleared))));
        fates_->setText(tr("Dies in %1, gets stuck in %2")
                            .arg(percent(runs.rateOf(Fate::Died)), percent(runs.rateOf(Fate::Stuck))));
    } else {
        clearRate_->setText(simulation || !analyst_->player() ? tr("Cannot play") : tr("Playing…"));
        fates_->setText(" ");
    }
    if (solution && (rating || !analyst_->rater())) {
        patience_.stop();
        showWarnings();
    } else if (!patience_.isActive()) {
        patience_.start();
    }
}

void FeedbackPanel::showWaiting() {
    if (!analyst_->analysis().rating) {
        std::ranges::for_each(gauges_.values, &Gauge::setOutdated);
    }
    if (!analyst_->analysis().solution) {
        showVerdict(tr("Searching…"), "waiting");
    }
    showWarnings();
}

void FeedbackPanel::showVerdict(const QString& text, const char* tone) {
    verdict_->setText(text);
    if (verdict_->property("tone") != QString(tone)) {
        verdict_->setProperty("tone", QString(tone));
        verdict_->style()->polish(verdict_);
    }
}

void FeedbackPanel::showWarnings() {
    const auto& [rating, solution, simulation, contributions] = analyst_->analysis();
    QStringList lines;
    const auto add = [&](const std::vector<std::string>& warnings) {
        std::ranges::transform(warnings, std::back_inserter(lines), toQt);
    };
    if (solution) {
        add(solution->notes());
        if (!solution->ends && !analyst_->map().hasOwnArt()) {
            lines << tr("Start and Exit are under Markers and pieces, in the list above the tiles.");
        }
    }
    add(notes_);
    if (rating) {
        add(rating->warnings);
    }
    if (simulation && *simulation) {
        add((*simulation)->warnings);
    }
    warnings_->setText(lines.join("\n\n"));
    warnings_->setHidden(lines.isEmpty());
}

} // namespace triptych::levels
