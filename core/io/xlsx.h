#pragma once

#include "core/io/table.h"

namespace triptych {

/// The first visible sheet of a workbook that holds a table. Dates come as "2026-02-03", formulas as their last value.
Table readXlsx(const std::filesystem::path& file, const TableShape& shape = {});

} // namespace triptych
