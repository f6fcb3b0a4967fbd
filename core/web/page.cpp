#include "core/web/page.h"

#include "core/common/mapped.h"
#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "core/web/cartridge.h"

#include <fmt/format.h>

namespace triptych::web {
namespace {

/// Each may use those before it.
constexpr std::array kScripts{"engine.js", "input.js", "sound.js", "pictures.js", "effects.js",
                              "view.js",   "life.js",  "menus.js", "arcade.js",   "main.js"};

std::string resource(const char* name) {
    return readFile(resourcePath("web") / name);
}

std::string squeezed(std::string_view bytes) {
    return encodeBase64(deflateBytes(bytes, Wrapper::Zlib));
}

template <typename Number>
std::string squeezed(std::span<const Number> numbers) {
    return squeezed({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
}

Json figureJson(const Figure& figure) {
    return {{"picture", figure.picture},   {"width", figure.width},         {"height", figure.height},
            {"sink", figure.sink},         {"facesLeft", figure.facesLeft}, {"isLedge", figure.isLedge},
            {"trembles", figure.trembles}, {"isShot", figure.isShot}};
}

Json lookJson(const Look& look) {
    const auto repaintJson = [](const Repaint& repaint) {
        const auto [cause, cell, picture] = repaint;
        return std::array<int, 6>{cause.cell.x, cause.cell.y, cause.kind, cell.x, cell.y, picture};
    };
    const auto colour = [](std::uint32_t rgb) { return fmt::format("#{:06x}", rgb & 0xFF'FFFFU); };
    return {{"columns", look.scenery.width()},
            {"rows", look.scenery.height()},
            {"scenery", squeezed(look.scenery.values())},
            {"repaints", mapped(look.repaints, repaintJson)},
            {"things", mapped(look.things, figureJson)},
            {"hero", mapped(look.hero, figureJson)},
            {"heroHeight", look.heroHeight},
            {"aspect", look.aspect},
            {"screenColumns", look.screen.x},
            {"screenRows", look.screen.y},
            {"skyTop", colour(look.skyTop)},
            {"skyBottom", colour(look.skyBottom)},
            {"isOpaque", look.isOpaque}};
}

Json levelJson(const PageLevel& level) {
    const std::unique_ptr<play::Arena> arena = loadCartridge(level.cartridge);
    const std::unique_ptr<play::Simulation> world = arena->begin();
    world->replay(level.route);
    if (!level.route.empty() && world->outcome() != play::Outcome::Won) {
        throw Error(fmt::format("{} would not play in a page as it does here", level.name));
    }
    const auto controlJson = [](const Control& control) {
        return Json{{"button", bit(control.button)}, {"name", control.name}, {"detail", control.detail}};
    };
    return {{"name", level.name},
            {"aim", level.aim},
            {"ticksPerSecond", arena->ticksPerSecond()},
            {"buttons", arena->buttons()},
            {"controls", mapped(level.controls, controlJson)},
            {"cartridge", squeezed(level.cartridge)},
            {"route", squeezed(std::span(level.route))},
            {"look", lookJson(level.look)}};
}

std::string megabytes(std::size_t bytes) {
    return fmt::format("{:.2f} MB", static_cast<double>(bytes) / 1e6);
}

} // namespace

std::string pageHtml(const Caption& caption, std::span<const PageLevel> levels, const Atlas& atlas) {
    const auto patchJson = [](const Atlas::Patch& patch) {
        const play::Area at = patch.pixels;
        return std::array{at.x, at.y, at.width, at.height, patch.isSmooth ? 1 : 0};
    };
    const Json game{{"title", caption.title},
                    {"description", caption.description},
                    {"credit", caption.credit},
                    {"levels", mapped(levels, levelJson)},
                    {"patches", mapped(atlas.patches, patchJson)},
                    {"atlas", encodeBase64(atlas.png)},
                    {"engine", squeezed(resource("engine.wasm"))}};
    std::string script;
    for (const char* name : kScripts) {
        script += resource(name);
    }
    // With no "<" in them, neither the title nor the data can end their element.
    std::string html =
        fmt::format(fmt::runtime(resource("page.html")),
                    fmt::arg("title", replaceAll(replaceAll(caption.title, "&", "&amp;"), "<", "&lt;")),
                    fmt::arg("style", resource("page.css")),
                    fmt::arg("game", replaceAll(dumpJson(game), "<", "\\u003c")), fmt::arg("script", script));
    if (html.size() >= kMostPageBytes) {
        const std::size_t art = dumpJson(game["atlas"]).size() + dumpJson(game["patches"]).size();
        const std::size_t play = dumpJson(game["levels"]).size();
        throw Error(
            fmt::format("the page would take {}, and must stay under {}: its art takes {} and its levels {}. {}",
                        megabytes(html.size()), megabytes(kMostPageBytes), megabytes(art), megabytes(play),
                        art > play ? "Export it with stand-in art, or with fewer levels."
                                   : "Export fewer levels, or smaller ones."));
    }
    return html;
}

} // namespace triptych::web
