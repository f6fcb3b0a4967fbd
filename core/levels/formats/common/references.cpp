#include "core/levels/formats/common/references.h"

#include "core/io/text.h"

namespace triptych::levels {
namespace {

/// A scheme, a drive and a Qt resource all have a colon before any slash.
bool isRelative(std::string_view reference) {
    const std::size_t mark = reference.find_first_of(":/\\");
    return !reference.empty() && mark != 0 && (mark == std::string_view::npos || reference[mark] != ':');
}

} // namespace

std::filesystem::path resolveReference(std::string_view reference, const std::filesystem::path& folder) {
    if (isRelative(reference)) {
        return (folder / replaceAll(std::string(reference), "\\", "/")).lexically_normal();
    }
    constexpr std::string_view kScheme = "file:///";
    // A drive takes the place of the root.
    return reference.starts_with(kScheme) ? std::filesystem::path("/") / reference.substr(kScheme.size()) : reference;
}

std::string rebaseReference(std::string_view reference, const std::filesystem::path& from,
                            const std::filesystem::path& to) {
    if (from == to || !isRelative(reference)) {
        return std::string(reference);
    }
    return resolveReference(reference, from).lexically_proximate(to).generic_string();
}

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return weakly_canonical(absolute(file).parent_path());
}

} // namespace triptych::levels
