#include "widgets/levels/roles/role_menu.h"

#include "core/common/views.h"
#include "core/levels/map/roles.h"
#include "widgets/levels/roles/role_look.h"
#include "widgets/render/levels/map_painter.h"

#include <QPainter>

namespace triptych::levels {
namespace {

/// What most games have. The rest are a menu further on.
constexpr auto kCommonRoles =
    std::to_array<std::string_view>({"none", "solid", "one-way", "slope", "ladder", "hazard", "walker", "coin", "start",
                                     "exit", "moving-platform", "spring", "key", "door", "water"});

QString asMenuText(const QString& text) {
    constexpr int kLongest = 40;
    return QString(text.size() > kLongest ? text.left(kLongest) + "…" : text).replace("&", "&&");
}

/// The corrections that give a guess, and all that stands or falls with it, a role. An empty role takes them back.
Roles correctionsFor(const RoleGuess& guess, const std::string& role) {
    Roles corrections{{guess.key, role}};
    for (const std::string& key : guess.alike) {
        corrections[key] = role;
    }
    return corrections;
}

} // namespace

Roles confirmationOf(const Map& map, const RoleGuess& guess) {
    const std::string& role = map.game->kind(guess.role).key;
    // Where one door is the exit, "the other doors are decoration" must not take the exits of the game's other maps.
    Roles oneByOne;
    bool hasExceptions = false;
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (roleKeyOf(map, layer, object) != guess.key) {
                continue;
            }
            if (roleOf(map, layer, object) == guess.role) {
                oneByOne[ownRoleKeyOf(object)] = role;
            } else {
                hasExceptions = hasExceptions || map.guesses->contains(ownRoleKeyOf(object));
            }
        }
    }
    return hasExceptions ? oneByOne : correctionsFor(guess, role);
}

QIcon swatchOf(MapPainter& painter, const Map& map, TileId tile, Tile role) {
    constexpr int kSize = 56;
    QPixmap picture(kSize, kSize);
    picture.fill(Qt::transparent);
    if (tile != 0 || role != Tile::Air) {
        QPainter canvas(&picture);
        painter.paintSwatch(canvas, map, tile, role, picture.rect());
    }
    return picture;
}

RoleMenu::RoleMenu(const Map& map, std::span<const RoleGuess> guesses, const MapObject* object, MapPainter& painter,
                   QWidget* parent)
    : QMenu(parent), painter_(&painter) {
    setObjectName("roleMenu");
    setAttribute(Qt::WA_DeleteOnClose);
    const RoleGuess& first = guesses.front();
    addAction(asMenuText(toQt(first.label)))->setEnabled(false);
    if (object != nullptr && first.key != ownRoleKeyOf(*object)) {
        offerRoles(*addMenu(tr("&Only This One")), map, {.key = ownRoleKeyOf(*object), .role = first.role});
    }
    offerRoles(*this, map, first);
    if (guesses.size() > 1) {
        addSeparator();
        QMenu* others = addMenu(tr("&Also Here"));
        for (const RoleGuess& other : guesses.subspan(1)) {
            offerRoles(*others->addMenu(asMenuText(toQt(other.label))), map, other);
        }
    }
}

void RoleMenu::offerRoles(QMenu& menu, const Map& map, const RoleGuess& guess) {
    const Definition& game = *map.game;
    const auto offer = [&](QMenu& where, const QString& text, const Roles& corrections) {
        return where.addAction(text, this, [this, corrections] { Q_EMIT chosen(corrections); });
    };
    const auto offerRole = [&](QMenu& where, Tile role) {
        if (!icons_.contains(role)) {
            icons_[role] = swatchOf(*painter_, map, 0, role);
        }
        const Roles corrections =
            role == guess.role ? confirmationOf(map, guess) : correctionsFor(guess, game.kind(role).key);
        offer(where, asMenuText(nameOfRole(game, role)), corrections)->setIcon(icons_[role]);
    };
    if (guess.confirmed || map.roles.contains(guess.key)) {
        offer(menu, tr("Back to the &Guess"), correctionsFor(guess, ""));
    } else {
        menu.setDefaultAction(
            offer(menu, tr("&Confirm: %1").arg(asMenuText(nameOfRole(game, guess.role))), confirmationOf(map, guess)));
    }
    menu.addSeparator();
    for (const std::string_view key : kCommonRoles) {
        if (const auto role = game.kindNamed(key)) {
            offerRole(menu, *role);
        }
    }
    QMenu* more = menu.addMenu(tr("&More"));
    for (const auto& [index, kind] : enumerated(game.kinds)) {
        if (!kind.has(Unplaced) && !std::ranges::contains(kCommonRoles, kind.key)) {
            offerRole(*more, static_cast<Tile>(index));
        }
    }
}

} // namespace triptych::levels
