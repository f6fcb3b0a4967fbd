#include "core/io/accents.h"

#include <QString>

namespace triptych {

std::filesystem::path asSpeltOnDisk(const std::filesystem::path& folder, std::string_view name) {
    std::error_code absent;
    for (const auto form : {QString::NormalizationForm_C, QString::NormalizationForm_D}) {
        std::filesystem::path other = folder / QString::fromUtf8(name).normalized(form).toStdString();
        if (!exists(folder / name, absent) && exists(other, absent)) {
            return other;
        }
    }
    return folder / name;
}

} // namespace triptych
