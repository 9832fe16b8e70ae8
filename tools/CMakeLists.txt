add_library(ahc_tools_base INTERFACE)
target_include_directories(ahc_tools_base INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ahc_tools_base INTERFACE ahc_core Boost::headers fmt::fmt nlohmann_json::nlohmann_json
                                               Threads::Threads)

ahc_add_layer(support support ahc_tools_base PkgConfig::xxhash PkgConfig::utf8proc)
ahc_add_layer(config config ahc_support tomlplusplus::tomlplusplus)
ahc_add_layer(worker worker ahc_support)
ahc_add_layer(problems problems ahc_config ahc_worker PkgConfig::re2)
ahc_add_layer(store store ahc_worker SQLiteCpp SQLite::SQLite3)
ahc_add_layer(stats stats ahc_store)
ahc_add_layer(snapshot snapshot ahc_problems ahc_store)
ahc_add_layer(batch batch ahc_snapshot ahc_stats)
ahc_add_layer(bundle bundle ahc_support PkgConfig::re2)
ahc_add_layer(setup setup ahc_batch LibArchive::LibArchive)
ahc_add_layer(interop interop ahc_setup)
ahc_add_layer(tune tune ahc_batch)
ahc_add_layer(hosts hosts ahc_batch)

# What runs on other hosts is built apart from the layers, whose shared libraries would keep it from being static.
function(ahc_add_travelling_tool name)
  ahc_add_portable_program(${name} ${ARGN} support/descriptor.cpp support/files.cpp support/process.cpp)
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ahc_core fmt::fmt-header-only nlohmann_json::nlohmann_json Boost::headers
                        Threads::Threads)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
endfunction()
file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.cpp)
ahc_add_travelling_tool(ahc-worker ${worker_sources})
ahc_add_travelling_tool(ahc-chunk hosts/main.cpp hosts/wire.cpp worker/worker.cpp)

# Subcommands register themselves, so they are sources of the program: an archive would drop them as unused.
ahc_add_layer(cli cli/parts ahc_interop ahc_tune ahc_hosts ahc_bundle ahc_visualizer Boost::program_options)
file(GLOB subcommands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(ahc ${subcommands})
target_link_libraries(ahc PRIVATE ahc_cli ahc_warnings)
target_compile_definitions(ahc PRIVATE AHC_VERSION="${PROJECT_VERSION}")
ahc_compile_quickly(ahc)
install(TARGETS ahc)
