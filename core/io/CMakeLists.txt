triptych_library(triptych_io
  SOURCES
    accents.cpp archive.cpp base64.cpp files.cpp json.cpp png.cpp resources.cpp table.cpp text.cpp unpacking_stream.cpp
    xlsx.cpp xml.cpp
  PUBLIC triptych_common nlohmann_json::nlohmann_json pugixml::pugixml
  PRIVATE Qt6::Core ZLIB::ZLIB libzip::zip)
