// What resources/web/engine.js calls. Only `./run web-engine` compiles this file.

#include "core/web/cartridge.h"
#include "core/web/moment.h"

using namespace triptych;

/// Every cartridge brings its own game, so the engine does without the reader of definitions.
const levels::SharedDefinition& levels::standardGame() {
    static const SharedDefinition kNone;
    return kNone;
}

namespace {

std::string mailbox; // Holds what the page hands over, or what it is told.
std::unique_ptr<play::Arena> arena;
std::unique_ptr<play::Simulation> world;

} // namespace

extern "C" {

/// Where to put a cartridge of this size.
char* reserve(std::size_t size) {
    mailbox.resize(size);
    return mailbox.data();
}

/// Begins a life in that cartridge's level. Returns false if it is no cartridge.
bool begin() {
    world.reset();
    arena = web::loadCartridge(mailbox);
    world = arena ? arena->begin() : nullptr;
    return world != nullptr;
}

void step(play::Buttons buttons) {
    world->step(buttons);
}

const char* describe(int x, int y, int width, int height) {
    mailbox = web::describeMoment(*world, {x, y, width, height});
    return mailbox.c_str();
}
}
