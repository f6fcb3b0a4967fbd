find_package(GDAL CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n)
find_package(PNG REQUIRED)
if(LINUX)
  find_library(UCHARDET uchardet REQUIRED)
endif()

triptych_library(triptych_io
  SOURCES
    accents.cpp archive.cpp base64.cpp encoding.cpp files.cpp gdal.cpp input_guard.cpp json.cpp json_numbers.cpp
    png.cpp resources.cpp table.cpp text.cpp unpacking_stream.cpp xlsx.cpp xml.cpp
  PUBLIC triptych_common nlohmann_json::nlohmann_json pugixml::pugixml
  PRIVATE Qt6::Core PNG::PNG ZLIB::ZLIB libzip::zip ICU::i18n ${UCHARDET} $<COMPILE_ONLY:GDAL::GDAL>)
if(WIN32)
  target_compile_definitions(triptych_io PRIVATE TRIPTYCH_GDAL_LIBRARY="gdal")
else()
  target_compile_definitions(triptych_io PRIVATE TRIPTYCH_GDAL_LIBRARY="$<TARGET_SONAME_FILE_NAME:GDAL::GDAL>")
endif()
