#include "widgets/render/games/game_html.h"

#include "core/common/mapped.h"
#include "core/games/expansion/invention.h"
#include "core/games/explain/controls.h"
#include "core/games/explain/inheritance.h"
#include "core/games/explain/wording.h"
#include "core/games/runtime/world.h"

#include <QCoreApplication>

namespace triptych::games {
namespace {

QString tr(const char* text) {
    return QCoreApplication::translate("games", text);
}

QString table(const QString& rows) {
    return "<table cellspacing='0' cellpadding='2'>" + rows + "</table>";
}

QString namesOf(const std::vector<Mechanic>& mechanics) {
    return html::escaped(inWords(mapped(mechanics, [](const Mechanic& m) { return std::string(m.name); })));
}

} // namespace

QString html::escaped(std::string_view text) {
    return QString::fromUtf8(text).toHtmlEscaped();
}

QString html::paragraph(std::string_view text) {
    return "<p style='margin:0 0 7px 0'>" + escaped(text) + "</p>";
}

QString html::row(const QStringList& cells, const char* tag, bool isLined) {
    const char* line = isLined ? "; border-top:1px solid #dcdce4" : "";
    QString made = "<tr>";
    for (const QString& cell : cells) {
        made += QString("<%1 align='left' valign='top' style='padding-right:8px%2'>%3</%1>").arg(tag, line, cell);
    }
    return made + "</tr>";
}

std::array<html::Score, 3> html::scoreKinds() {
    return {{{tr("Novelty"), tr("how far it is from its nearest parent"), &Appraisal::novelty},
             {tr("Surprise"), tr("how evenly its things mix the parents"), &Appraisal::surprise},
             {tr("Value"), tr("whether each parent’s mechanics matter, in a fair level"), &Appraisal::value}}};
}

QString html::controls(const GameGraph& game) {
    QString rows;
    for (const Control& control : controlsOf(game)) {
        rows += row({"<b>" + escaped(control.keys).replace(' ', "&nbsp;") + "</b>", escaped(control.action)});
    }
    return table(rows);
}

QString html::scores(const Appraisal& appraisal) {
    QString rows;
    for (const Score& score : scoreKinds()) {
        rows += row({score.name, "<b>" + QString::number(appraisal.*score.value, 'f', 2) + "</b>", score.meaning});
    }
    return table(rows);
}

QString html::parents(const Game& blend) {
    const Inheritance inheritance = inheritanceOf(blend);
    const std::vector<int> taken = rulesTakenFrom(*blend.recipe);
    QString made;
    for (std::size_t index = 0; index < taken.size(); ++index) {
        const GameGraph& source = *blend.recipe->sources[index];
        const Abilities can = measureAbilities(source);
        QString text = tr("<b>%1</b> runs at %2 tiles a second and jumps %3 high. It gave %4 of its %5 rules.")
                           .arg(escaped(source.name), QString::number(can.topSpeed, 'f', 1),
                                QString::number(can.jumpHeight, 'f', 1), QString::number(taken[index]),
                                QString::number(source.ruleCount()));
        if (!inheritance.fromParent[index].empty()) {
            text += tr(" From it alone: %1.").arg(namesOf(inheritance.fromParent[index]));
        }
        if (!inheritance.lost[index].empty()) {
            text += tr(" Lost: %1.").arg(namesOf(inheritance.lost[index]));
        }
        made += "<p style='margin:0 0 7px 0'>" + text + "</p>";
    }
    return made;
}

QString needsText(std::span<const std::string_view> needs) {
    const std::string moves = inWords(mapped(needs, [](std::string_view name) { return std::string(name); }));
    return needs.empty() ? QString() : tr("Moves that it needs: %1.").arg(QString::fromStdString(moves));
}

} // namespace triptych::games
