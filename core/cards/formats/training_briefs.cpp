#include "core/cards/formats/training_briefs.h"

#include "core/cards/formats/table_format.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {

std::string briefKeyOf(const Face& face) {
    return fmt::format("h{:016x}", stableHash(face[key::kName])).substr(0, 11);
}

std::size_t addBriefs(const std::filesystem::path& file, std::span<Face> faces) {
    const Table table = readSpreadsheet(file);
    const std::size_t cardColumn = table.requireColumn({"card", "name"});
    const std::size_t briefColumn = table.requireColumn({"brief"});
    std::map<std::string, std::string> briefs;
    for (const Table::Row& row : table.rows) {
        briefs[std::string(trim(row.cells[cardColumn]))] += "\n" + row.cells[briefColumn];
    }
    for (Face& face : faces) {
        const std::string all = face[key::kBrief] + briefs[face[key::kName]] + briefs[briefKeyOf(face)];
        if (!trim(all).empty()) {
            face.fields[key::kBrief] = trim(all);
        }
    }
    return std::ranges::count_if(faces, [](const Face& face) { return !face[key::kBrief].empty(); });
}

} // namespace triptych::cards
