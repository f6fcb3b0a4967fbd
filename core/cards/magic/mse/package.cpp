#include "core/cards/magic/mse/package.h"

#include "core/cards/magic/mse/block.h"
#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cards::mse {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
    std::error_code reportedOnReading;
    return is_directory(path, reportedOnReading);
}

bool isFile(const fs::path& path) {
    std::error_code reportedOnReading;
    return is_regular_file(path, reportedOnReading);
}

fs::path folderOf(const fs::path& path) {
    return path.filename() == kSetFile && !isFolder(path) ? absolute(path).parent_path() : path;
}

bool isPlainName(const std::string& name) {
    return !name.empty() && name != "." && name != ".." && !name.contains('/');
}

} // namespace

bool isFolderPackage(const fs::path& path) {
    return isFile(folderOf(path) / kSetFile);
}

Archive readPackage(const fs::path& path) {
    if (!isFolderPackage(path)) {
        if (isFolder(path)) {
            throw Error({path}, "this is not a Magic Set Editor set: the folder has no file named \"set\"");
        }
        std::string bytes = readFile(path);
        return bytes.starts_with("PK") ? readZip(path) : Archive{{kSetFile, std::move(bytes)}};
    }
    const fs::path folder = folderOf(path);
    Archive files{{kSetFile, readFile(folder / kSetFile)}};
    // Only what the set names belongs to it, whatever else lies in its folder.
    for (std::vector<std::string> unread{kSetFile}; !unread.empty();) {
        const std::string text = decodeText(files[unread.back()], folder / unread.back());
        unread.pop_back();
        for (const std::string_view line : splitLines(text)) {
            const std::string_view key = trim(line.substr(0, line.find(':')));
            const std::string name(trim(line.substr(line.find(':') + 1)));
            const bool isInclude = key.starts_with("include");
            if ((isInclude || key.contains("image") || key.contains("symbol") || name.contains("image")) &&
                isPlainName(name) && !files.contains(name) && isFile(folder / name)) {
                files[name] = readFile(folder / name);
                if (isInclude) {
                    unread.push_back(name);
                }
            }
        }
    }
    return files;
}

bool isWrittenAsFolder(const fs::path& path) {
    return !path.has_filename() || path.filename() == kSetFile || isFolder(path);
}

void writePackage(const fs::path& path, const Archive& files) {
    if (!isWrittenAsFolder(path)) {
        writeZip(path, files);
        return;
    }
    const fs::path folder = folderOf(path);
    for (const auto& file : files) {
        if (!isPlainName(file.first)) {
            throw Error({path}, fmt::format("the set holds a file named \"{}\", which a folder cannot", file.first));
        }
    }
    const Block before = Block::parse(isFolderPackage(folder) ? readTextFile(folder / kSetFile) : "");
    const auto write = [&](const std::string& name) {
        if (!isFile(folder / name) || readFile(folder / name) != files.at(name)) {
            writeFileAtomically(folder / name, files.at(name));
        }
    };
    // The set goes last, so that it never names a file that is not there.
    for (const auto& file : files) {
        if (file.first != kSetFile) {
            write(file.first);
        }
    }
    write(kSetFile);
    for (const Entry& entry : before.entries) {
        if (entry.key == "include_file" && entry.value.starts_with("card ") && isPlainName(entry.value) &&
            !files.contains(entry.value)) {
            std::error_code isHarmless;
            remove(folder / entry.value, isHarmless);
        }
    }
}

} // namespace triptych::cards::mse
