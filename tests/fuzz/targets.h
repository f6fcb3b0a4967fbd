#pragma once

#include "tests/support/files.h"

#include <map>
#include <string>
#include <string_view>

namespace triptych::test {

/// One input, and a scratch folder in which to try it.
struct FuzzInput {
    std::string_view bytes;
    const TempFolder& folder;

    /// Puts the bytes in a file of this name.
    std::filesystem::path asFile(const std::filesystem::path& name) const;
    /// Puts them in files of these names, with a form feed between one and the next, and returns the first.
    std::filesystem::path asFiles(std::initializer_list<const char*> names) const;
    /// Packs the bytes as a ZIP, so that a mutation lands in an entry and not in its compression. A form feed parts
    /// the entries, and the first line of each is its name.
    std::filesystem::path asZip(const std::filesystem::path& name) const;
};

/// Reads an input, and uses what it read as the program would. Only an Error may escape.
using FuzzTarget = void (*)(const FuzzInput&);

/// By the name of their folder in corpus/.
using FuzzTargets = std::map<std::string, FuzzTarget>;
FuzzTargets levelTargets();
FuzzTargets cardTargets();
FuzzTargets gameTargets();
FuzzTargets otherTargets();
FuzzTargets allTargets();

/// Returns whether the input was read, and not refused.
bool survives(FuzzTarget target, std::string_view bytes);

/// Throws what no target may throw, unless the promise holds.
void expect(bool holds, const std::string& promise);

/// What has been written must be readable, so here an Error is a fault too.
template <typename Read>
auto readBack(Read read) {
    try {
        return read();
    } catch (const std::exception& error) {
        throw std::logic_error(std::string("what was written could not be read: ") + error.what());
    }
}

} // namespace triptych::test
