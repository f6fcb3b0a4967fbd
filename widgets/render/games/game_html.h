#pragma once

#include "core/games/expansion/appraisal.h"
#include "core/games/graph/game_file.h"

#include <QString>

/// The passages that the inspector and the report share, in the HTML that Qt's rich text knows. All text is escaped.
namespace triptych::games::html {

QString escaped(std::string_view text);
QString paragraph(std::string_view text);
/// Of cells that are HTML already.
QString row(const QStringList& cells, const char* tag = "td", bool isLined = false);

/// Novelty, surprise and value, with what each means.
struct Score {
    QString name;
    QString meaning;
    float Appraisal::* value;
};
std::array<Score, 3> scoreKinds();

QString controls(const GameGraph& game);
QString scores(const Appraisal& appraisal);
/// For each parent: how its player runs and jumps, how many of its rules were taken, and which of its mechanics.
QString parents(const Game& blend);

} // namespace triptych::games::html

namespace triptych::games {

/// "It needs: jump, climb."
QString needsText(std::span<const std::string_view> needs);

} // namespace triptych::games
