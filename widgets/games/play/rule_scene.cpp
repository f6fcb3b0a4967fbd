#include "widgets/games/play/rule_scene.h"

#include "core/games/explain/relations.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/mechanics.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>

#include <ranges>

namespace triptych::games {
namespace {

constexpr double kGlowSeconds = 0.5;
constexpr double kListHeight = 96;

constexpr int kMostHearts = 10;
constexpr double kHeart = 18;

QPainterPath heartAt(QPointF corner) {
    QPainterPath heart({0.5, 0.95});
    heart.cubicTo(-0.35, 0.4, 0.2, -0.2, 0.5, 0.28);
    heart.cubicTo(0.8, -0.2, 1.35, 0.4, 0.5, 0.95);
    return QTransform::fromTranslate(corner.x(), corner.y()).scale(kHeart, kHeart).map(heart);
}

/// Light with a dark edge, so that it reads on any level.
void paintOutlined(QPainter& painter, const QPainterPath& shape, const QColor& colour) {
    painter.strokePath(shape, QPen(QColor(0, 0, 0, 200), 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(shape, colour);
}

} // namespace

RuleScene::RuleScene(SharedGraph game, const GameLevel& level, RuleGlow& glow)
    : game_(std::move(game)), painter_(*game_, level), glow_(&glow),
      keepsScore_(std::ranges::contains(mechanicsOf(*game_), "score", &Mechanic::name)) {
    const play::Area goal = level.goalArea();
    goal_ = {QPointF(goal.x, goal.y) * game_->tileSize, QSizeF(goal.width, goal.height) * game_->tileSize};
}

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
    // The rules that fire are listed beside the game or under it, whichever leaves the game larger.
    const QSizeF shape(game_->screenColumns, game_->screenRows);
    const QSizeF beside = shape.scaled(0.7 * room.width(), room.height(), Qt::KeepAspectRatio);
    const QSizeF over = shape.scaled(room.width(), room.height() - kListHeight, Qt::KeepAspectRatio);
    const bool isOver = over.height() > beside.height();
    QRectF screen(room.topLeft(), isOver ? over : beside);
    screen.translate(isOver ? std::floor((room.width() - screen.width()) / 2) : 0, 0);
    paintFiring(painter, {isOver ? QPointF(room.left(), screen.bottom() + 6) : screen.topRight() + QPointF(10, 0),
                          room.bottomRight()});

    const auto& played = dynamic_cast<const World&>(world);
    const double scale = screen.height() / (game_->screenRows * game_->tileSize);
    painter.setClipRect(screen);
    painter.fillRect(screen, QColor(game_->backdrop));
    const QTransform toScreen = QTransform::fromTranslate(screen.left(), screen.top())
                                    .scale(scale, scale)
                                    .translate(-std::round(played.camera().x), -std::round(played.camera().y));
    {
        const QPainterStateGuard guard(&painter);
        painter.setTransform(toScreen, true);
        painter_.paint(painter, played.bodies(), played.tick());
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintGoalPointer(painter, screen, toScreen);
    paintStatus(painter, played, screen);
}

std::string RuleScene::causeOfEnd(const play::Simulation& world) const {
    if (const std::optional<RuleRef> rule = dynamic_cast<const World&>(world).ending()) {
        return QObject::tr("By this rule: %1").arg(toQt(realSentence(*game_, *rule))).toStdString();
    }
    return world.outcome() == play::Outcome::Fell
               ? QObject::tr("It left the level, and no rule brings it back.").toStdString()
               : "";
}

/// Hit points, form and score, where the game has them.
void RuleScene::paintStatus(QPainter& painter, const World& world, const QRectF& screen) const {
    const QColor red(0xFF, 0x5A, 0x64);
    QPointF at = screen.topLeft() + QPointF(8, 7);
    const int most = world.mostHitPoints();
    for (int heart = 0; most > 1 && heart < (most > kMostHearts ? 1 : most); ++heart, at.rx() += kHeart + 2) {
        paintOutlined(painter, heartAt(at), heart < world.hitPoints() ? red : QColor(110, 110, 125));
    }
    QFont font = painter.font();
    font.setPixelSize(15);
    font.setWeight(QFont::Bold);
    QStringList status;
    if (most > kMostHearts) {
        status << QString("%1 / %2").arg(world.hitPoints()).arg(most);
    }
    if (world.form() > 0) {
        status << QObject::tr("Form %1").arg(world.form());
    }
    const QString score = keepsScore_ ? QObject::tr("Score %1").arg(world.score()) : QString();
    QPainterPath words;
    words.addText(at + QPointF(2, 15), font, status.join("   "));
    words.addText({screen.right() - 8 - QFontMetricsF(font).horizontalAdvance(score), at.y() + 15}, font, score);
    paintOutlined(painter, words, Qt::white);
}

/// A level may run any way, so an arrow at the screen's edge points to a goal that is out of sight.
void RuleScene::paintGoalPointer(QPainter& painter, const QRectF& screen, const QTransform& toScreen) const {
    const QRectF goal = toScreen.mapRect(goal_);
    if (goal.intersects(screen)) {
        return;
    }
    const auto nearest = [](const QRectF& box, QPointF to) {
        return QPointF(qBound(box.left(), to.x(), box.right()), qBound(box.top(), to.y(), box.bottom()));
    };
    const QPointF target = nearest(goal, screen.center());
    const QPointF tip = nearest(screen.adjusted(6, 6, -6, -6), target);
    QPainterPath arrow;
    arrow.addPolygon(QPolygonF({{0, 0}, {-13, -8}, {-9, 0}, {-13, 8}, {0, 0}}));
    paintOutlined(painter, QTransform::fromTranslate(tip.x(), tip.y()).rotate(-QLineF(tip, target).angle()).map(arrow),
                  QColor(255, 240, 160));
}

/// Lists the rules that have just fired. The camera's, and those that fire in every tick, would drown the rest.
void RuleScene::paintFiring(QPainter& painter, QRectF box) const {
    const Theme theme = currentTheme();
    QFont small = painter.font();
    small.setPixelSize(12);
    painter.setFont(small);
    const auto write = [&](const QString& text, const QColor& colour) {
        QRectF used;
        painter.setPen(colour);
        painter.drawText(box, Qt::TextWordWrap, text, &used);
        box.setTop(used.bottom() + 4);
    };
    write(QObject::tr("Firing now"), theme.muted);
    for (NodeId node = 0; node < std::ssize(*glow_); ++node) {
        for (int index = 0; index < std::ssize((*glow_)[node]) && box.height() > 16; ++index) {
            if (const Rule& rule = game_->nodes[node].rules[index]; (*glow_)[node][index] > 0 &&
                                                                    !rule.conditions.empty() &&
                                                                    topicOf(*game_, {node, index}) != Topic::Camera) {
                write(toQt(realSentence(*game_, node, rule)), withAlpha(theme.text, std::sqrt((*glow_)[node][index])));
            }
        }
    }
}

} // namespace triptych::games
