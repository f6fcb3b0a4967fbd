#include "widgets/games/play/rule_scene.h"

#include "core/games/graph/sentences.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QPainter>

#include <ranges>

namespace triptych::games {
namespace {

constexpr double kGlowSeconds = 0.5;

} // namespace

void RuleScene::restart(const play::Simulation& /*world*/) {
    glow_->clear();
    for (const Node& node : game_->nodes) {
        glow_->emplace_back(node.rules.size());
    }
}

void RuleScene::step(play::Simulation& world, Buttons buttons) {
    const auto fade = static_cast<float>(1 / (kGlowSeconds * game_->ticksPerSecond));
    for (float& glow : *glow_ | std::views::join) {
        glow = std::max(0.0F, glow - fade);
    }
    std::vector<Firing> firings;
    dynamic_cast<World&>(world).step(buttons, &firings);
    for (const Firing firing : firings) {
        (*glow_)[firing.node][firing.rule] = 1;
    }
}

void RuleScene::paint(QPainter& painter, const play::Simulation& world, const QRectF& box) {
    const QRectF room = box.adjusted(8, 6, -8, -6);
    QRectF screen(
        room.topLeft(),
        QSizeF(game_->screenColumns, game_->screenRows).scaled(0.7 * room.width(), room.height(), Qt::KeepAspectRatio));
    screen.translate(0, std::floor((room.height() - screen.height()) / 2));
    paintFiring(painter, QRectF(screen.topRight() + QPointF(10, 0), room.bottomRight()));

    const auto& played = dynamic_cast<const World&>(world);
    const double scale = screen.height() / (game_->screenRows * game_->tileSize);
    painter.setClipRect(screen);
    painter.fillRect(screen, QColor(game_->backdrop));
    painter.translate(screen.topLeft());
    painter.scale(scale, scale);
    painter.translate(-std::round(played.camera().x), -std::round(played.camera().y));
    painter_.paint(painter, played.bodies(), played.tick());
}

/// Lists the rules that have just fired. Those that fire in every tick would drown the rest, so they are left out.
void RuleScene::paintFiring(QPainter& painter, QRectF box) const {
    const Theme theme = currentTheme();
    QFont small = painter.font();
    small.setPixelSize(12);
    painter.setFont(small);
    const auto write = [&](const QString& text, const QColor& colour) {
        QRectF used;
        painter.setPen(colour);
        painter.drawText(box, Qt::TextWordWrap, text, &used);
        box.setTop(used.bottom() + 6);
    };
    write(QObject::tr("Firing now"), theme.muted);
    for (NodeId node = 0; node < std::ssize(*glow_); ++node) {
        for (std::size_t index = 0; index < (*glow_)[node].size() && box.height() > 30; ++index) {
            if (const Rule& rule = game_->nodes[node].rules[index];
                (*glow_)[node][index] > 0 && !rule.conditions.empty()) {
                write(toQt(sentence(*game_, node, rule)), withAlpha(theme.text, std::sqrt((*glow_)[node][index])));
            }
        }
    }
}

} // namespace triptych::games
