# Compiles the pages' sources and Chart.js into the library ahc_web_files, so that a page is one file that works offline.
set(web_folder ${PROJECT_SOURCE_DIR}/visualizer/web)

find_file(AHC_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js ${PROJECT_SOURCE_DIR}/node_modules/chart.js/dist
          NO_DEFAULT_PATH DOC "Chart.js 3, which draws the plots")
if(AHC_CHART_JS)
  set(chart_js ${AHC_CHART_JS})
else()
  message(WARNING "Chart.js was not found, so the pages will have no plots. Install the package libjs-chart.js, "
                  "or run `npm ci` in ${PROJECT_SOURCE_DIR}, and configure again.")
  set(chart_js ${CMAKE_CURRENT_BINARY_DIR}/chart.min.js)
  file(CONFIGURE OUTPUT ${chart_js} CONTENT "")
endif()

file(GLOB web_sources CONFIGURE_DEPENDS ${web_folder}/*.js ${web_folder}/*.css ${web_folder}/*.html)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_sources} ${chart_js})
set(entries "")
foreach(path ${web_sources} ${chart_js})
  cmake_path(GET path FILENAME name)
  file(READ ${path} content)
  string(APPEND entries "      {\"${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/visualizer/web_files.cpp.in web_files.cpp @ONLY)

add_library(ahc_web_files STATIC ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
target_include_directories(ahc_web_files PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(ahc_web_files PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
