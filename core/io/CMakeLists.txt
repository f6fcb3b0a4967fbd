triptych_library(triptych_io
  SOURCES archive.cpp base64.cpp files.cpp json.cpp resources.cpp table.cpp text.cpp xlsx.cpp xml.cpp
  PUBLIC triptych_common nlohmann_json::nlohmann_json pugixml::pugixml
  PRIVATE Qt6::Core ZLIB::ZLIB libzip::zip)
