triptych_library(triptych_io
  SOURCES archive.cpp files.cpp json.cpp resources.cpp table.cpp text.cpp
  PUBLIC triptych_common nlohmann_json::nlohmann_json
  PRIVATE Qt6::Core ZLIB::ZLIB libzip::zip)
