#include "core/cards/magic/mse/block.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace triptych::cards::mse {
namespace {

void put(Block& block, Entry entry) {
    const auto found = std::ranges::find_last(block.entries, entry.key, &Entry::key);
    if (found.empty() && !entry.value.empty()) {
        block.entries.push_back(std::move(entry));
    } else if (!found.empty() && found.front().value != entry.value) {
        found.front() = std::move(entry);
    }
}

} // namespace

Block Block::parse(std::string_view text, int firstLine) {
    Block block;
    std::string gap; // Empty lines belong to a value only if it goes on after them.
    for (const std::string_view line : splitLines(text)) {
        Entry* open = block.entries.empty() ? nullptr : &block.entries.back();
        if (line.starts_with('\t') && open != nullptr) {
            open->value.append(open->isNested || !open->value.empty() ? gap + '\n' : "").append(line.substr(1));
            open->isNested = true;
            gap.clear();
        } else if (trim(line).empty() || line.starts_with('#')) {
            gap += trim(line).empty() ? "\n" : "";
        } else {
            const std::size_t colon = std::min(line.find(':'), line.size());
            open = &block.entries.emplace_back(replaceAll(std::string(trim(line.substr(0, colon))), " ", "_"),
                                               std::string(trim(line.substr(std::min(colon + 1, line.size())))), false,
                                               firstLine);
            gap.clear();
        }
        if (open != nullptr) {
            open->source.append(line).push_back('\n');
        }
        ++firstLine;
    }
    return block;
}

void Block::requireWellFormed(const std::filesystem::path& file) const {
    for (const Entry& entry : entries) {
        const std::string line = entry.source.substr(0, entry.source.find('\n'));
        if (line.starts_with(' ')) {
            throw Error({file, entry.line}, "this line is indented by spaces, and Magic Set Editor's are by tabs");
        }
        if (!line.contains(':')) {
            throw Error({file, entry.line},
                        fmt::format(R"(expected "key: value", as Magic Set Editor writes, not "{:.60}")", line));
        }
    }
}

std::string Block::format() const {
    std::string text;
    for (const Entry& entry : entries) {
        if (!entry.source.empty()) {
            text += entry.source;
        } else if (!entry.isNested && !entry.value.contains('\n')) {
            text += entry.key + ": " + entry.value + '\n';
        } else {
            text += entry.key + ":\n";
            for (const std::string_view line : split(entry.value, '\n')) {
                text.append(line.empty() && entry.isNested ? "" : "\t").append(line).push_back('\n');
            }
        }
    }
    return text;
}

bool Block::has(std::string_view key) const {
    return std::ranges::contains(entries, key, &Entry::key);
}

const std::string& Block::operator[](std::string_view key) const {
    static const std::string nothing;
    const auto found = std::ranges::find_last(entries, key, &Entry::key);
    return found.empty() ? nothing : found.front().value;
}

void Block::set(const std::string& key, const std::string& value) {
    put(*this, {key, value});
}

void Block::setChild(const std::string& key, const Block& child) {
    put(*this, nested(key, child));
}

void Block::erase(std::string_view key) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.key == key; });
}

Entry nested(std::string key, const Block& block) {
    std::string value = block.format();
    value.resize(value.size() - (value.empty() ? 0 : 1));
    return {std::move(key), std::move(value), true};
}

} // namespace triptych::cards::mse
