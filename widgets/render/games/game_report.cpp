#include "widgets/render/games/game_report.h"

#include "core/games/expansion/blend_space.h"
#include "core/games/explain/description.h"
#include "core/games/explain/relations.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/conflicts.h"
#include "core/games/graph/sentences.h"
#include "core/games/level_model/needs.h"
#include "core/io/files.h"
#include "widgets/render/games/game_html.h"
#include "widgets/render/games/graph_figure.h"
#include "widgets/render/games/level_painter.h"
#include <triptych/error.h>

#include <QBuffer>
#include <QCoreApplication>
#include <QEventLoop>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace triptych::games {
namespace {

using html::escaped;

constexpr int kPageWidth = 640;
constexpr const char* kStyle = "body { font-family: Inter, sans-serif; color: #1c1c24; background: #fff }"
                               "h2 { margin-top: 26px } h3 { margin: 16px 0 4px 0 } .aside { color: #5c5c68 }"
                               ".warning { color: #9a5b00 } .lined td { border-top: 1px solid #dcdce4 }";
constexpr const char* kScreenStyle = "body { max-width: 760px; margin: 40px auto; padding: 0 16px; line-height: 1.4 }"
                                     ".figure img { width: 100%; height: auto } img { vertical-align: middle }"
                                     "table { border-collapse: collapse } .figure { break-inside: avoid }";

QString tr(const char* text) {
    return QCoreApplication::translate("games", text);
}

QString imageTag(const QImage& image, QSize size, const QString& description) {
    return QString("<img width='%1' height='%2' alt=\"%3\" src='data:image/png;base64,%4'>")
        .arg(QString::number(size.width()), QString::number(size.height()), description,
             QByteArray::fromStdString(pngOf(image)).toBase64());
}

QString spriteTag(const GameGraph& game, NodeId node) {
    QImage image(48, 48, QImage::Format_RGB32);
    image.fill(game.backdrop);
    QPainter painter(&image);
    drawFitted(painter, QRectF(4, 4, 40, 40), toImage(game.nodes[node].picture));
    painter.end();
    return imageTag(image, {20, 20}, {}) + "&nbsp;";
}

QString linedTable(const QString& rows) {
    return "<table class='lined' width='100%' cellspacing='0' cellpadding='3'>" + rows + "</table>";
}

class Report {
public:
    Report(const SavedGame& saved, const Trial& trial, const Job& job)
        : game_(saved.game), graph_(game_.graph.get()), session_(&saved.session) {
        addOpening();
        addLevel(trial, job);
        addGraphs();
        if (game_.recipe) {
            addPairing();
            addSearch();
        }
        addRules();
        addSources();
    }

    [[nodiscard]] const QString& body() const { return body_; }

private:
    void addHeading(const QString& text) { body_ += "<h2>" + text + "</h2>"; }

    /// The caption is HTML.
    void addFigure(const QImage& image, const QString& caption) {
        const QString label = tr("Figure %1").arg(++figures_);
        body_ += "<p class='figure'>" +
                 imageTag(image, image.size().scaled(kPageWidth, kPageWidth, Qt::KeepAspectRatio), label) +
                 "<br><span class='aside'><b>" + label + ".</b> " + caption + "</span></p>";
    }

    void addOpening() {
        const Description description = describeGame(game_);
        body_ += "<h1>" + escaped(description.name) + "</h1><p class='aside'>" + escaped(description.lineage) + "</p>" +
                 html::paragraph(description.paragraph) + "<h3>" + tr("Controls") + "</h3>" + html::controls(*graph_);
        if (game_.recipe) {
            addHeading(tr("What it takes from each parent"));
            body_ += html::parents(game_);
        }
    }

    void addLevel(const Trial& trial, const Job& job) {
        addHeading(tr("A level"));
        const QString verdict = (trial.playable ? tr("Playable. ") : tr("Not playable. ")) + escaped(trial.verdict);
        if (trial.level.columns == 0) {
            body_ += "<p>" + verdict + "</p>";
        } else {
            LevelPainter painter(*graph_, trial.level);
            if (trial.deadEnd) {
                painter.markDeadEnd(*trial.deadEnd);
            }
            const QImage level = painter.overview({kPageWidth, kPageWidth / 2});
            addFigure(level.scaled(level.size() * std::max(1, 2 * kPageWidth / level.width())),
                      tr("Sampled from seed %1. ").arg(session_->levelSeed) + verdict + ' ' +
                          needsText(needsOf(*graph_, trial, job)));
        }
        if (game_.recipe) {
            body_ += "<h3>" + tr("Scores, from 0 to 1") + "</h3>" +
                     html::scores(appraise(*game_.recipe, *graph_, trial, job));
        }
    }

    void addGraphs() {
        body_ += "<h2 style='page-break-before:always'>" + tr("The game graph") + "</h2>";
        addFigure(imageOf({figureOf(game_)}),
                  tr("%1 nodes and %2 edges. Only the strongest arrows are drawn; dashed ones are assumed rules.")
                      .arg(graph_->nodeCount())
                      .arg(graph_->edgeCount()));
        for (int parent = 0; game_.recipe && parent < std::ssize(game_.recipe->sources); ++parent) {
            const Difference difference = differenceFrom(game_, parent);
            addFigure(imageOf({figureOf(game_, &difference)}),
                      tr("Only the things and rules that differ from %1’s.").arg(escaped(difference.parent->name)));
        }
    }

    void addPairing() {
        addHeading(tr("How the things were paired"));
        const std::vector<SharedGraph>& sources = game_.recipe->sources;
        QStringList titles{tr("In the blend")};
        for (const SharedGraph& source : sources) {
            titles << escaped(source->name);
        }
        QString rows = html::row(titles, "th");
        const auto addRow = [&](const QString& first, const auto& kin) {
            QStringList cells(titles.size());
            cells[0] = first;
            for (const auto& [game, node, share] : kin) {
                QString& cell = cells[game + 1];
                cell += (cell.isEmpty() ? "" : "<br>") + spriteTag(*sources[game], node) +
                        escaped(sources[game]->nodes[node].name) +
                        (share > 0 ? QString(" %1%").arg(qRound(100 * share)) : "");
            }
            rows += html::row(cells, "td", true);
        };
        const auto pairing = pairingOf(*game_.recipe);
        for (NodeId id = 0; id < graph_->nodeCount(); ++id) {
            if (!isUnused(game_.recipe->nodes[id])) {
                addRow(spriteTag(*graph_, id) + escaped(graph_->nodes[id].name), pairing.parentsOf[id]);
            }
        }
        if (!pairing.leftOut.empty()) {
            addRow(tr("Left out"), pairing.leftOut);
        }
        body_ += linedTable(rows);
    }

    void addSearch() {
        if (!session_->search) {
            return;
        }
        addHeading(tr("The search"));
        body_ += html::paragraph(searchSummary(*session_->search));
        const Blend& found = session_->search->path[session_->step].blend;
        const bool isAsFound =
            std::ranges::equal(found.nodes, game_.recipe->nodes, {}, &ExpandedNode::terms, &ExpandedNode::terms);
        body_ += "<p>" +
                 (isAsFound ? tr("This blend has the weights of step %1.")
                            : tr("This blend is step %1, with its weights changed since."))
                     .arg(session_->step) +
                 "</p>";
        QString rows = html::row({tr("Step"), tr("Change"), tr("Distance from the goal")}, "th");
        for (int index = 0; const SearchStep& step : session_->search->path) {
            rows += html::row({QString::number(index++), escaped(stepText(step)), QString::number(step.score, 'f', 4)},
                              "td", true);
        }
        body_ += linedTable(rows);
    }

    void addRules() {
        addHeading(tr("All %1 rules").arg(graph_->ruleCount()));
        for (const auto& conflict : conflictsOf(*graph_)) {
            body_ += "<p class='warning'>" + tr("Contradiction: ") + escaped(conflict.sentence) + "</p>";
        }
        for (NodeId id = 0; id < graph_->nodeCount(); ++id) {
            const std::vector<std::string> histories = ruleHistories(game_, id);
            QString rows;
            for (const RuleGroup& group : groupedRules(*graph_, id)) {
                QString topic = escaped(topicName(group.topic));
                for (const RuleRef rule : group.rules) {
                    rows += "<tr><td width='20%' valign='top'>" + std::exchange(topic, {}) + "</td><td>" +
                            escaped(realSentence(*graph_, rule)) + (histories[rule.rule].empty() ? "" : "<br>") +
                            "<span class='aside'>" + escaped(histories[rule.rule]) + "</span></td></tr>";
                }
            }
            if (!rows.isEmpty()) {
                body_ += "<h3>" + spriteTag(*graph_, id) + escaped(graph_->nodes[id].name) + "</h3>" + linedTable(rows);
            }
        }
    }

    void addSources() {
        addHeading(tr("Sources"));
        for (const SharedGraph& source : game_.recipe ? game_.recipe->sources : std::vector{game_.graph}) {
            body_ += "<h3>" + escaped(source->name) + "</h3>" + html::paragraph(source->credit) + "<ul class='aside'>";
            for (const std::string& line : source->report) {
                body_ += "<li>" + escaped(line) + "</li>";
            }
            body_ += "</ul>";
        }
        body_ += "<h3>" + tr("Method") + "</h3><p>" +
                 tr("Made with Triptych, which follows Matthew Guzdial and Mark Riedl, <i>Automated Game Design via "
                    "Conceptual Expansion</i>, 2018. The description and the rules’ sentences were written by the "
                    "program.") +
                 "</p>";
    }

    Game game_;
    const GameGraph* graph_;
    const Session* session_;
    QString body_;
    int figures_ = 0;
};

std::string pdfOf(const QString& title, const QString& body) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&buffer);
        writer.setTitle(title);
        writer.setCreator("Triptych");
        writer.setPageSize(QPageSize::A4);
        writer.setPageMargins({});
        const QEventLoop timers; // A document starts some, and complains on a worker that has no loop.
        QTextDocument document;
        QFont font = document.defaultFont();
        font.setPointSize(9);
        document.setDefaultFont(font);
        document.setDefaultStyleSheet(kStyle);
        document.setHtml(body);
        document.print(&writer);
    }
    return buffer.data().toStdString();
}

} // namespace

Trial writeReport(const SavedGame& saved, const std::filesystem::path& file, const Job& job) {
    const std::string suffix = suffixOf(file);
    if (suffix != ".html" && suffix != ".pdf") {
        throw Error(Place{file}, "a report is written as .html or .pdf");
    }
    const GameGraph& graph = *saved.game.graph;
    Trial trial = saved.session.level ? judgeLevel(graph, *saved.session.level)
                                      : sampleLevel(graph, saved.session.levelSeed, job);
    const Report report(saved, trial, job);
    job.throwIfCancelled();
    if (suffix == ".pdf") {
        writeFileAtomically(file, pdfOf(QString::fromStdString(graph.name), report.body()));
    } else {
        const QString page = "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
                             "<meta name='viewport' content='width=device-width'><title>" +
                             escaped(graph.name) + "</title><style>" + kStyle + kScreenStyle + "</style></head><body>" +
                             report.body() + "</body></html>\n";
        writeFileAtomically(file, page.toStdString());
    }
    return trial;
}

} // namespace triptych::games
