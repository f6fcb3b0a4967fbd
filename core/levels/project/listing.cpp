#include "core/levels/project/listing.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/ldtk/project.h"
#include "core/levels/formats/text_format.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <set>

namespace triptych::levels {
namespace {

namespace fs = std::filesystem;

std::string withNumbersPadded(std::string_view name) {
    std::string padded;
    while (!name.empty()) {
        const std::string_view digits = name.substr(0, name.find_first_not_of("0123456789"));
        padded += digits.empty() ? std::string(1, name.front()) : fmt::format("{:0>20}", digits);
        name.remove_prefix(std::max<std::size_t>(1, digits.size()));
    }
    return padded;
}

/// A folder's entries in the order of their names, with numbers counted as numbers.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code reason;
    std::vector<fs::path> entries(fs::directory_iterator(folder, reason), {});
    if (reason) {
        throw Error({folder}, "cannot be read: " + reason.message());
    }
    std::ranges::sort(entries, {}, [](const fs::path& entry) {
        return std::pair(withNumbersPadded(toLower(entry.stem().string())), entry.filename().string());
    });
    return entries;
}

/// Notes and lists are text too, but their lines are not all of a length.
bool isTextLevel(const std::string& text) {
    const auto rows = splitLines(text);
    const auto isAsLong = [&](std::string_view row) { return row.size() == rows[rows.size() / 2].size(); };
    const bool isGrid = rows.size() > 1 && 4 * std::ranges::count_if(rows, isAsLong) >= 3 * std::ssize(rows);
    return looksLikeTextMap(text) && (isGrid || text.contains("XXXX"));
}

/// A game's folder is full of other things with these suffixes, so this is stricter than isMapFile().
bool holdsLevels(const fs::path& file) {
    const std::string suffix = suffixOf(file);
    if (suffix != ".txt" && suffix != ".json" && suffix != ".xml") {
        return suffix == ".tmx" || suffix == ".tmj" || suffix == ".ldtk";
    }
    try {
        const std::string text = is_regular_file(file) ? readTextFile(file) : "";
        return suffix == ".txt" ? isTextLevel(text)
                                : text.contains("tilewidth") && text.contains(suffix == ".xml" ? "<map" : "\"layers\"");
    } catch (const std::exception&) {
        return false;
    }
}

/// Not what is hidden, a package manager's, or LDtk's backups; nor a link, which may lead in a circle.
bool isWorthEntering(const fs::path& folder) {
    std::error_code missing;
    const bool holdsBackups = folder.filename() == "backups" && exists(folder.parent_path() += ".ldtk", missing);
    return !holdsBackups && folder.filename() != "node_modules" && !is_symlink(folder, missing);
}

class Lister {
public:
    explicit Lister(const fs::path& path) {
        std::error_code reason;
        if (!exists(path, reason)) {
            throw Error({path}, "cannot be read: " + (reason ? reason.message() : "No such file or directory"));
        }
        const bool isFolder = is_directory(path);
        listing_.name = (isFolder ? canonical(path).filename() : path.stem()).string();
        listing_.sources.push_back(path);
        try {
            if (isFolder) {
                addFolder(path);
            } else if (suffixOf(path) == ".tiled-project") {
                addTiledProject(path);
            } else if (suffixOf(path) == ".world") {
                addWorld(path);
            } else {
                addFile(path);
            }
        } catch (const Json::exception& error) {
            throw Error({path}, "this is not what Tiled writes: " + causeOf(error));
        }
    }

    Listing finish() && {
        std::erase_if(listing_.levels, [&](const ListedLevel& level) { return rules_.contains(idOf(level.file)); });
        giveTitles();
        return std::move(listing_);
    }

private:
    static fs::path idOf(const fs::path& file) { return file.empty() ? file : absolute(file).lexically_normal(); }

    static Json readObject(const fs::path& file) {
        Json json = parseJson(readTextFile(file), {file});
        if (!json.is_object()) {
            throw Error({file}, "this is not what Tiled writes");
        }
        return json;
    }

    void addFile(const fs::path& file) {
        if (!seen_.insert(idOf(file)).second) {
            return;
        }
        for (const std::string& part : partsOf(file)) {
            listing_.levels.push_back({file.lexically_normal(), part});
        }
    }

    static std::vector<std::string> partsOf(const fs::path& file) {
        try {
            return suffixOf(file) == ".ldtk" ? ldtk::Project(file, readFile(file)).levelNames()
                                             : std::vector<std::string>(1);
        } catch (const std::exception&) {
            return {""};
        }
    }

    void addFolder(const fs::path& folder) {
        listing_.sources.push_back(folder);
        for (const fs::path& entry : entriesOf(folder)) {
            if (entry.filename().string().starts_with('.')) {
                continue;
            }
            if (std::error_code missing; is_directory(entry, missing)) {
                if (isWorthEntering(entry)) {
                    orWarn([&] { addFolder(entry); });
                }
            } else if (entry.filename() == "rules.txt") {
                orWarn([&] { noteRules(entry); });
            } else if (holdsLevels(entry)) {
                addFile(entry);
            }
        }
    }

    /// Tiled's automapping rules are maps, and this file names them.
    void noteRules(const fs::path& file) {
        const std::string text = readTextFile(file);
        for (const std::string_view line : splitLines(text)) {
            rules_.insert(idOf(resolveReference(trim(line), file.parent_path())));
        }
    }

    void addTiledProject(const fs::path& file) {
        for (const std::string& folder : readObject(file).value("folders", std::vector<std::string>{"."})) {
            orWarn([&] { addFolder(resolveReference(folder, file.parent_path())); });
        }
    }

    void addWorld(const fs::path& file) {
        const Json world = readObject(file);
        const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
        listing_.sources.push_back(folder);
        for (const Json& map : world.value("maps", Json::array())) {
            addFile(resolveReference(map.at("fileName").get<std::string>(), folder));
        }
        for (const Json& pattern : world.value("patterns", Json::array())) {
            const QRegularExpression names(QString::fromStdString(pattern.at("regexp").get<std::string>()));
            if (!names.isValid()) {
                throw Error({file}, fmt::format("the pattern {} is no regular expression: {}",
                                                dumpJson(pattern.at("regexp")), names.errorString().toStdString()));
            }
            for (const fs::path& entry : entriesOf(folder)) {
                if (names.match(QString::fromStdString(entry.filename().string())).hasMatch() && holdsLevels(entry)) {
                    addFile(entry);
                }
            }
        }
    }

    void orWarn(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            listing_.warnings.emplace_back(error.what());
        }
    }

    /// A title is the way to the level from the folder that holds them all.
    void giveTitles() {
        std::vector<ListedLevel>& levels = listing_.levels;
        if (levels.empty()) {
            return;
        }
        fs::path common = idOf(levels.front().file).parent_path();
        std::map<fs::path, int> namesakes;
        for (const ListedLevel& level : levels) {
            while (*idOf(level.file).lexically_relative(common).begin() == "..") {
                common = common.parent_path();
            }
            namesakes[idOf(level.file).replace_extension()] += level.part.empty() ? 1 : 0;
        }
        const bool isOneFile =
            std::ranges::count(levels, levels.front().file, &ListedLevel::file) == std::ssize(levels);
        for (ListedLevel& level : levels) {
            const fs::path bare = idOf(level.file).replace_extension();
            const fs::path way = (namesakes[bare] > 1 ? idOf(level.file) : bare).lexically_relative(common);
            level.title = (level.part.empty() ? way : (isOneFile ? fs::path() : way) / level.part).generic_string();
        }
    }

    Listing listing_;
    std::set<fs::path> seen_;
    std::set<fs::path> rules_;
};

} // namespace

bool isCollection(const fs::path& path) {
    std::error_code missing;
    return is_directory(path, missing) || suffixOf(path) == ".tiled-project" || suffixOf(path) == ".world";
}

Listing listLevels(const fs::path& path) {
    return Lister(path).finish();
}

std::vector<fs::path> filesBehind(const Map& map) {
    const MapSource& source = *map.source;
    std::set<fs::path> files{source.companion};
    if (const fs::path game = map.game->source; game.is_absolute()) {
        files.insert(game);
    }
    for (const auto& [id, kind] : *map.catalog) {
        files.insert(kind.picture ? kind.picture->file : "");
    }
    for (const Layer& layer : map.layers) {
        files.insert(layer.picture ? layer.picture->file : "");
    }
    const QRegularExpression tilesetsAndTemplates(R"re((?:source|template)"?\s*[=:]\s*"([^"]+)")re");
    for (const auto& match : tilesetsAndTemplates.globalMatch(QString::fromStdString(source.content))) {
        files.insert(resolveReference(match.captured(1).toStdString(), source.path.parent_path()));
    }
    files.erase("");
    return {files.begin(), files.end()};
}

} // namespace triptych::levels
