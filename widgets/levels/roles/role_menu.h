#pragma once

#include "core/levels/formats/settings/settings.h"
#include "core/levels/roles/guesses.h"

#include <QMenu>

namespace triptych::levels {

class MapPainter;

/// The corrections that say that a guess is right.
Roles confirmationOf(const Map& map, const RoleGuess& guess);

/// A picture of a tile or, without one, of a role.
QIcon swatchOf(MapPainter& painter, const Map& map, TileId tile, Tile role);

/// Offers the roles that something can have. It deletes itself when it closes.
class RoleMenu : public QMenu {
    Q_OBJECT

public:
    /// The first guess is the one to correct, and the others lie in the same place. `object` may be null.
    RoleMenu(const Map& map, std::span<const RoleGuess> guesses, const MapObject* object, MapPainter& painter,
             QWidget* parent);

Q_SIGNALS:
    void chosen(const triptych::levels::Roles& corrections);

private:
    void offerRoles(QMenu& menu, const Map& map, const RoleGuess& guess);

    std::map<Tile, QIcon> icons_;
    MapPainter* painter_;
};

} // namespace triptych::levels
