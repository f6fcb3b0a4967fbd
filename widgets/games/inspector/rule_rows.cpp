#include "widgets/games/inspector/rule_rows.h"

#include "core/games/explain/relations.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/conflicts.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QPainterStateGuard>

#include <map>

namespace triptych::games {
namespace {

constexpr QMargins kMargins{9, 4, 6, 5};

struct Passage {
    QString text;
    QFont font;
    QColor colour;
    int height = 0;
};

std::vector<Passage> passagesOf(const QModelIndex& index, const QFont& font, int width) {
    const Theme theme = currentTheme();
    const bool isHeading = index.data(RuleRowDelegate::IsHeading).toBool();
    QFont small = font;
    small.setPixelSize(11);
    small.setWeight(isHeading ? QFont::DemiBold : QFont::Normal);
    const bool isLost = !isHeading && !index.flags().testFlag(Qt::ItemIsSelectable);
    std::vector<Passage> passages{
        {index.data().toString(), isHeading ? small : font, isLost ? theme.muted : theme.text},
        {index.data(RuleRowDelegate::History).toString(), small, theme.muted},
        {index.data(RuleRowDelegate::Warning).toString(), small, theme.warning}};
    std::erase_if(passages, [](const Passage& passage) { return passage.text.isEmpty(); });
    for (Passage& passage : passages) {
        passage.height =
            QFontMetrics(passage.font).boundingRect({0, 0, width, 1000}, Qt::TextWordWrap, passage.text).height() + 1;
    }
    return passages;
}

} // namespace

std::vector<RuleRow> ruleRowsOf(const Game& game, NodeId node, const Difference* difference) {
    const GameGraph& graph = *game.graph;
    const std::vector<Conflict> conflicts = conflictsOf(graph);
    std::map<NodeId, std::vector<std::string>> histories;
    std::vector<RuleRow> rows;
    const auto addGroup = [&](const QString& heading, std::vector<RuleRef> rules) {
        std::erase_if(rules, [&](RuleRef r) {
            return difference != nullptr && difference->nodes[r.node].rules[r.rule] == Likeness::Same;
        });
        if (!rules.empty()) {
            rows.push_back({.text = heading, .isHeading = true});
        }
        for (const RuleRef which : rules) {
            if (!histories.contains(which.node)) {
                histories[which.node] = ruleHistories(game, which.node);
            }
            Rule rule = graph.rule(which);
            QStringList warnings;
            if (std::exchange(rule.assumed, false)) {
                warnings << QObject::tr("Assumed, not seen on film.");
            }
            for (const Conflict& conflict : conflicts) {
                if (conflict.first == which || conflict.second == which) {
                    warnings << QObject::tr("Contradicts: %1")
                                    .arg(toQt(realSentence(graph, conflict.first == which ? conflict.second
                                                                                          : conflict.first)));
                }
            }
            rows.push_back({toQt(realSentence(graph, which.node, rule)), which, toQt(histories[which.node][which.rule]),
                            warnings.join('\n')});
        }
    };
    for (const RuleGroup& group : groupedRules(graph, node)) {
        addGroup(toQt(topicName(group.topic)), group.rules);
    }
    addGroup(QObject::tr("Others’ rules about %1").arg(toQt(graph.nodes[node].name)), rulesConcerning(graph, node));
    if (difference != nullptr && !difference->nodes[node].lost.empty()) {
        rows.push_back({.text = QObject::tr("Lost from %1").arg(toQt(difference->parent->name)), .isHeading = true});
        for (const RuleRef lost : difference->nodes[node].lost) {
            rows.push_back({toQt(realSentence(*difference->parent, lost))});
        }
    }
    return rows;
}

RuleRowDelegate::RuleRowDelegate(QAbstractItemView* list) : QStyledItemDelegate(list), list_(list) {}

void RuleRowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QPainterStateGuard guard(painter);
    const Theme theme = currentTheme();
    const double glow = index.data(Glow).toDouble();
    if (index.data(IsHeading).toBool()) {
        painter->fillRect(option.rect, withAlpha(theme.muted, 0.14));
    } else if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, withAlpha(theme.accent, 0.16));
    }
    painter->fillRect(option.rect, withAlpha(theme.good, 0.22 * glow));
    painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), withAlpha(theme.good, glow));
    painter->fillRect(QRect(option.rect.bottomLeft(), QSize(option.rect.width(), 1)), withAlpha(theme.border, 0.6));
    QRect room = option.rect - kMargins;
    for (const Passage& passage : passagesOf(index, option.font, room.width())) {
        painter->setFont(passage.font);
        painter->setPen(passage.colour);
        painter->drawText(room, Qt::TextWordWrap, passage.text);
        room.setTop(room.top() + passage.height);
    }
}

QSize RuleRowDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QSize size = QSize(list_->viewport()->width(), 0).shrunkBy({kMargins.left(), 0, kMargins.right(), 0});
    for (const Passage& passage : passagesOf(index, option.font, size.width())) {
        size.rheight() += passage.height;
    }
    return size.grownBy(kMargins);
}

} // namespace triptych::games
