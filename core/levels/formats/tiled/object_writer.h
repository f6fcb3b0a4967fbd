#pragma once

#include "core/levels/formats/tiled/document.h"
#include "core/levels/map/map.h"

namespace triptych::levels::tiled {

/// Writes into an `object` element whatever of `now` differs from `asRead`, which is what the element says already.
/// So an object goes on following its template in all that the designer has not changed.
void patchObject(const Document& document, pugi::xml_node node, const MapObject& asRead, const MapObject& now);

} // namespace triptych::levels::tiled
