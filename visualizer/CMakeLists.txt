include(${PROJECT_SOURCE_DIR}/cmake/EmbedWeb.cmake)

add_library(ahc_visualizer_includes INTERFACE)
target_include_directories(ahc_visualizer_includes INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools)
ahc_add_layer(visualizer . ahc_visualizer_includes ahc_web_files ahc_search Boost::headers ${ahc_fmt}
              nlohmann_json::nlohmann_json PkgConfig::libarchive)
