#include "tests/fuzz/targets.h"

#include "core/io/archive.h"
#include "core/io/text.h"

namespace triptych::test {

std::filesystem::path FuzzInput::asFile(const std::filesystem::path& name) const {
    return folder.write(name, bytes);
}

std::filesystem::path FuzzInput::asFiles(std::initializer_list<const char*> names) const {
    for (const auto& [name, part] : std::views::zip(names, split(bytes, '\f'))) {
        folder.write(name, part);
    }
    return folder / *names.begin();
}

std::filesystem::path FuzzInput::asZip(const std::filesystem::path& name) const {
    Archive entries;
    for (const std::string_view entry : split(bytes, '\f')) {
        const std::size_t nameEnd = std::min(entry.find('\n'), entry.size());
        entries[std::string(entry.substr(0, nameEnd))] = trim(entry.substr(nameEnd));
    }
    writeZip(folder / name, entries);
    return folder / name;
}

FuzzTargets allTargets() {
    FuzzTargets targets = levelTargets();
    targets.merge(cardTargets());
    targets.merge(gameTargets());
    targets.merge(otherTargets());
    return targets;
}

bool survives(FuzzTarget target, std::string_view bytes) {
    const TempFolder folder;
    try {
        target({bytes, folder});
        return true;
    } catch (const Error&) {
        return false;
    }
}

void expect(bool holds, const std::string& promise) {
    if (!holds) {
        throw std::logic_error("a promise is broken: " + promise);
    }
}

} // namespace triptych::test
