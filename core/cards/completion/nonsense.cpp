#include "core/cards/completion/nonsense.h"
namespace triptych::cards {
std::string findNonsense(const Face&) {
    return {};
}
} // namespace triptych::cards
