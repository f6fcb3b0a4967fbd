#include "core/io/gdal.h"

#include <triptych/error.h>

#include <QLibrary>
#include <cpl_error.h>
#include <cpl_vsi.h>
#include <fmt/format.h>

#include <atomic>

namespace triptych::gdal {

void* find(const char* function) {
    QLibrary library(TRIPTYCH_GDAL_LIBRARY);
    const QFunctionPointer address = library.resolve(function);
    if (address == nullptr) {
        throw Error(
            fmt::format("tables are read by GDAL, which could not be loaded: {}", library.errorString().toStdString()));
    }
    return reinterpret_cast<void*>(address);
}

namespace {

/// GDAL remembers an archive's contents by its name, so no name is used twice.
std::atomic<std::uint64_t> made = 0;

} // namespace

Input::Input(std::string_view bytes) : name_(fmt::format("/vsimem/{}.xlsx", ++made)) {
    const auto keep = [](CPLErr level, CPLErrorNum, const char* message) {
        // It also complains of a long run of empty rows, and reads on.
        if (level >= CE_Failure && !std::string_view(message).starts_with("Invalid row")) {
            *static_cast<std::string*>(TRIPTYCH_GDAL(CPLGetErrorHandlerUserData)()) = message;
        }
    };
    TRIPTYCH_GDAL(CPLPushErrorHandlerEx)(keep, &failure_);
    auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data())); // NOLINT(*-const-cast): it only reads.
    TRIPTYCH_GDAL(VSIFCloseL)(TRIPTYCH_GDAL(VSIFileFromMemBuffer)(name(), data, bytes.size(), FALSE));
}

Input::~Input() {
    TRIPTYCH_GDAL(VSIUnlink)(name());
    TRIPTYCH_GDAL(CPLPopErrorHandler)();
}

} // namespace triptych::gdal
