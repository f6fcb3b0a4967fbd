#include "widgets/cards/advice/insights.h"

#include "core/cards/completion/forecast.h"
#include "core/cards/completion/intent.h"
#include "core/cards/completion/judge.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/games/games.h"
#include "core/cards/rules_text.h"
#include "core/cards/themes/set_completion.h"
#include "core/io/text.h"
#include "widgets/cards/controls/bar_chart.h"
#include "widgets/cards/controls/strength_gauge.h"
#include "widgets/cards/files/file_filters.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>

namespace triptych::cards {
namespace {

constexpr int kLastCost = 8;

QListWidget* makeList(const char* name, const QString& title) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setAccessibleName(title);
    list->setProperty("role", "bare");
    list->setWordWrap(true);
    list->setIconSize({14, 14});
    list->setResizeMode(QListView::Adjust);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return list;
}

QString percent(double share) {
    return QString("%1%").arg(qRound(100 * share));
}

Findings alarmsOf(const Schema& schema, const Verdict& verdict) {
    Findings alarms;
    if (verdict.balance != Balance::Fair) {
        const QString message = verdict.balance == Balance::Strong ? Insights::tr("Too strong for its cost.")
                                                                   : Insights::tr("Too weak for its cost.");
        alarms.push_back({"balance", schema.costField()->key, message.toStdString()});
    }
    for (const OffColor& found : verdict.offColor) {
        alarms.push_back({"off-color", key::kText, found.message});
    }
    return alarms;
}

} // namespace

struct Insights::Review {
    bool isUnfinished = false;
    Findings problems;
    Findings advice;
    std::optional<Verdict> verdict;
    std::vector<Reason> reasons;
    std::vector<std::pair<Field, Forecast>> forecasts;
    std::vector<CardIndex::Neighbor> nearest;
};

Insights::Insights(std::shared_ptr<ModelShelf> models, QWidget* parent)
    : QWidget(parent), models_(std::move(models)), findings_(makeList("findings", tr("Checks"))),
      opinions_(new QTabWidget), strengthHeading_(headingLabel({})), strength_(new StrengthGauge),
      reasons_(makeList("reasons", tr("What makes it strong or weak"))),
      fairCost_(new QPushButton(tr("Set a Fair Cost"))), costHeading_(headingLabel({})),
      costs_(new BarChart(Qt::Vertical)), otherForecasts_(mutedLabel()),
      nearest_(makeList("nearest", tr("Nearest real cards"))), databaseNote_(mutedLabel()),
      chooseDatabase_(new QPushButton(tr("Choose Database…"))) {
    strengthHeading_->setObjectName("strengthHeading");
    reasons_->setWordWrap(false);
    fairCost_->setObjectName("fairCost");
    fairCost_->hide();
    costHeading_->setObjectName("costHeading");
    costs_->setObjectName("costForecast");
    costs_->setAccessibleName(tr("What cards like this cost"));
    costs_->setToolTip(tr("The model's guess, in percent, from all but the cost. This card's own cost is outlined."));
    otherForecasts_->setToolTip(tr("The likeliest colours and rarity of cards like this."));
    for (QLabel* label : {otherForecasts_, databaseNote_}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignTop);
    }
    layOut();

    const auto pick = [this](const QListWidgetItem* item) {
        Q_EMIT fieldPicked(item->data(Qt::UserRole).toString().toStdString());
    };
    connect(findings_, &QListWidget::itemClicked, this, pick);
    connect(findings_, &QListWidget::itemActivated, this, pick);
    connect(reasons_, &QListWidget::itemClicked, this, pick);
    connect(fairCost_, &QPushButton::clicked, this,
            [this] { Q_EMIT costChosen(fairCost_->property("cost").toString().toStdString()); });
    connect(chooseDatabase_, &QPushButton::clicked, this, &Insights::chooseDatabase);
    connect(&databaseWorker_, &Worker::failed, databaseNote_, &QLabel::setText);
}

void Insights::layOut() {
    const auto addPage = [this](const QString& title, QLayout* layout) {
        auto* page = new QWidget;
        page->setLayout(layout);
        layout->setContentsMargins(4, 6, 0, 0);
        opinions_->addTab(page, title);
    };
    opinions_->setDocumentMode(true);
    addPage(tr("Strength"), stacked({sideBySide({strengthHeading_, {strength_, 1}}), {reasons_, 1}}, {.between = 2}));
    addPage(tr("Cost"), sideBySide({{stacked({costHeading_, {otherForecasts_, 1}}), 2}, {costs_, 3}}));
    addPage(tr("Nearest real cards"), stacked({{nearest_, 1}, {databaseNote_, 1}, chooseDatabase_}));
    opinions_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QLayout* checks = stacked({headingLabel(tr("Checks")), {findings_, 1}, fairCost_}, {QMargins(0, 7, 0, 0), 3});
    setLayout(sideBySide({{checks, 2}, {opinions_, 3}}, {QMargins(12, 1, 10, 6), 14}));
    setMinimumHeight(150);
}

void Insights::review(std::shared_ptr<const Schema> schema, std::optional<Face> face) {
    const bool isOtherGame = !schema_ || schema_->source != schema->source;
    if (face) {
        face->art.clear();
    }
    if (isOtherGame || face != face_) {
        schema_ = std::move(schema);
        face_ = std::move(face);
        if (isOtherGame) { // It lays the pane out again even if nothing changes.
            opinions_->setTabVisible(0, hasJudge(*schema_));
        }
        isOtherGame ? loadDatabase(QSettings().value(databaseSetting()).toString()) : refresh();
    }
}

void Insights::setMisfits(const Findings& misfits) {
    if (std::exchange(misfits_, misfits) != misfits) {
        refresh();
    }
}

void Insights::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && face_) {
        refresh(); // The lists hold the old theme's colours.
    }
    QWidget::changeEvent(event);
}

void Insights::chooseDatabase() {
    const QString file =
        QFileDialog::getOpenFileName(this, tr("Choose a Database of Real Cards"), {}, readableFilter());
    if (!file.isEmpty()) {
        opinions_->setCurrentWidget(nearest_->parentWidget());
        loadDatabase(file);
    }
}

Insights::Review Insights::reviewOf(const Schema& schema, const Face& face, ModelShelf& models,
                                    const CardIndex* database) {
    Review review{.isUnfinished = isUnfinished(schema, face)};
    review.problems = review.isUnfinished ? findContradictions(schema, face) : findProblems(schema, face);
    if (database != nullptr && !face[key::kText].empty()) {
        review.nearest = database->nearest(face, 5);
    }
    try {
        const auto model = models.modelOf(schema);
        review.advice = findAdvice(schema, face, model->language().facts);
        if (std::string why = whyBriefIsUnused(model->language(), face); !why.empty()) {
            review.advice.push_back({"brief", key::kBrief, std::move(why)});
        }
        review.verdict = verdictOn(*model, face);
        review.reasons = review.verdict ? model->language().judge->explain(*model, face) : review.reasons;
        for (const Field* field : review.isUnfinished ? std::vector<const Field*>() : forecastFields(schema)) {
            review.forecasts.emplace_back(*field, forecastField(*model, face, field->key));
        }
    } catch (const Error&) {
        review.forecasts.clear(); // The gallery says what is wrong with the model, and the checker what with the card.
    }
    return review;
}

void Insights::refresh() {
    const auto showAll = [this](const Review& review) {
        showFindings(review);
        showVerdict(review);
        showForecast(review);
        showNearest(review);
    };
    fairCost_->setEnabled(false); // It is the last card's, until this one has been judged.
    if (!face_) {
        worker_.cancel();
        showAll({});
        return;
    }
    worker_.run([schema = schema_, face = *face_, models = models_,
                 database = database_](const Job&) { return reviewOf(*schema, face, *models, database.get()); },
                showAll);
}

void Insights::showFindings(const Review& review) {
    const Theme theme = currentTheme();
    findings_->clear();
    const auto add = [&](const QIcon& mark, const Findings& findings) {
        for (const Finding& finding : findings) {
            (new QListWidgetItem(mark, toQt(finding.message), findings_))->setData(Qt::UserRole, toQt(finding.field));
        }
    };
    add(icon("warning", theme.bad), review.problems);
    Findings alarms = misfits_;
    alarms.append_range(review.verdict ? alarmsOf(*schema_, *review.verdict) : Findings());
    add(icon("warning", theme.warning), alarms);
    if (face_ && review.problems.empty() && alarms.empty()) {
        new QListWidgetItem(icon("check", review.isUnfinished ? theme.muted : theme.good),
                            review.isUnfinished
                                ? tr("Nothing wrong so far.")
                                : (review.advice.empty() ? tr("No problems found.") : tr("It works as written.")),
                            findings_);
    }
    add(icon("sparkle", theme.warning), review.advice);
}

void Insights::showVerdict(const Review& review) {
    const std::optional<Verdict>& verdict = review.verdict;
    strengthHeading_->setText(verdict ? tr("%L1 of 5").arg(verdict->strength.value, 0, 'f', 1) : tr("Not judged"));
    strength_->setStrength(verdict ? std::optional(verdict->strength) : std::nullopt);
    reasons_->clear();
    const Theme theme = currentTheme();
    for (const auto& [field, what, change] : review.reasons) {
        const QString amount = QString(change > 0 ? "+%L1  " : "−%L1  ").arg(std::abs(change), 0, 'f', 1);
        auto* item = new QListWidgetItem(amount + toQt(what), reasons_);
        item->setForeground(change > 0 ? theme.good : theme.bad);
        item->setToolTip(plainToolTip(item->text()));
        item->setData(Qt::UserRole, toQt(field));
    }
    const QString cost = verdict && verdict->balance != Balance::Fair ? toQt(verdict->fairCost) : QString();
    fairCost_->setProperty("cost", cost);
    fairCost_->setText(tr("Make It Cost %1").arg(QString(cost).remove('{').remove('}')));
    fairCost_->setVisible(!cost.isEmpty());
    fairCost_->setEnabled(true);
}

void Insights::showForecast(const Review& review) {
    std::vector<BarChart::Bar> bars;
    QStringList others;
    costHeading_->clear();
    for (const auto& [field, forecast] : review.forecasts) {
        if (forecast.empty()) {
            continue;
        }
        const auto& [likeliest, share] = forecast.front();
        if (field.kind != FieldKind::Number) {
            others << toQt(capitalised(schema_->rules->describe(field, likeliest))) + " " + percent(share);
            continue;
        }
        Face own = *face_;
        schema_->rules->derive(own);
        const int ownCost = std::min(parseInteger(own[field.key]).value_or(-1), kLastCost);
        for (int cost = 0; cost <= kLastCost; ++cost) {
            bars.push_back(
                {.label = QString::number(cost) + (cost == kLastCost ? "+" : ""), .isMarked = cost == ownCost});
        }
        for (const auto& [value, chance] : forecast) {
            if (const auto cost = parseInteger(value)) {
                BarChart::Bar& bar = bars.at(std::clamp(*cost, 0, kLastCost));
                bar.amount += chance;
                bar.caption = bar.amount < 0.05 ? "" : percent(bar.amount);
            }
        }
        costHeading_->setText(likeliest.empty() ? tr("Cards like this have no cost")
                                                : tr("Likely cost: %1").arg(toQt(likeliest)));
    }
    costs_->setBars(std::move(bars));
    otherForecasts_->setText(others.replaceInStrings(" ", QChar(QChar::Nbsp)).join("\n"));
}

void Insights::showNearest(const Review& review) {
    nearest_->clear();
    for (const auto& [face, likeness] : review.nearest) {
        auto* item = new QListWidgetItem(percent(likeness) + "  " + toQt(face[key::kName]), nearest_);
        item->setToolTip(plainToolTip(toQt(formatPlainText(*schema_, {{face}}))));
    }
    nearest_->setVisible(database_ != nullptr);
    databaseNote_->setVisible(database_ == nullptr);
    chooseDatabase_->setVisible(database_ == nullptr);
}

void Insights::loadDatabase(const QString& file) {
    database_.reset();
    databaseWorker_.cancel();
    databaseNote_->setText(file.isEmpty()
                               ? tr("No real card comes with Triptych. Choose a card database to compare with.")
                               : tr("Reading %1…").arg(QFileInfo(file).fileName()));
    refresh();
    if (file.isEmpty()) {
        return;
    }
    databaseWorker_.run(
        [path = toPath(file), schema = schema_](const Job& job) {
            return std::make_shared<const CardIndex>(readCardFile(path, schema, job).set);
        },
        [this, file](std::shared_ptr<const CardIndex> database) {
            QSettings().setValue(databaseSetting(), file);
            database_ = std::move(database);
            refresh();
        });
}

QString Insights::databaseSetting() const {
    return "cards/database/" + toQt(schema_->id);
}

} // namespace triptych::cards
