# What `ahc` finds beside itself, in the build tree and in an install, and the packages.

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ahc)
foreach(folder solver scripts tools)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/ahc/${folder} SYMBOLIC)
endforeach()
configure_file(LICENSE ${PROJECT_BINARY_DIR}/share/ahc/LICENSE COPYONLY)

install(DIRECTORY solver DESTINATION share/ahc FILES_MATCHING PATTERN "*.?pp" PATTERN "ahc.toml" PATTERN "judge.py"
        PATTERN "results" EXCLUDE PATTERN "out" EXCLUDE)
foreach(script tools/build/record-compile tools/hosts/host-prepare tools/cloud/lithops_driver.py
        scripts/install-packages cmake/conda.sh)
  get_filename_component(folder ${script} DIRECTORY)
  install(PROGRAMS ${script} DESTINATION share/ahc/${folder})
endforeach()
install(DIRECTORY tools/tune DESTINATION share/ahc/tools FILES_MATCHING PATTERN "*.py" PATTERN "__pycache__" EXCLUDE)

# An install has no checkout to ask, so the `ahc` in the build tree records the commit and each header's hash for it.
set(ahc_provenance ${PROJECT_BINARY_DIR}/provenance.json)
install(CODE "execute_process(COMMAND [[$<TARGET_FILE:ahc>]] bundle --provenance
                              OUTPUT_FILE [[${ahc_provenance}]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES LICENSE ${ahc_provenance} DESTINATION share/ahc)

install(DIRECTORY docs DESTINATION share/doc/ahc)
install(FILES README.md README.ja.md CHANGELOG.md LICENSE environment.yml DESTINATION share/doc/ahc)
# The manual links to these.
install(FILES tools/build/judge.toml DESTINATION share/doc/ahc/tools/build)
install(FILES results/README.md results/tiles.svg DESTINATION share/doc/ahc/results)
install(CODE [[file(CREATE_LINK ../../ahc/solver "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/doc/ahc/solver" SYMBOLIC)]])

# The programs contain these libraries, so the packages carry their licences.
if(AHC_STATIC_TOOLS)
  foreach(library libarchive-dev libbz2-dev libc6 libcpp-httplib-dev libfmt-dev libjs-chart.js liblzma-dev libre2-dev
          libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev libzstd-dev nettle-dev nlohmann-json3-dev
          zlib1g-dev)
    install(FILES /usr/share/doc/${library}/copyright DESTINATION share/doc/ahc/licences RENAME ${library}.txt)
  endforeach()
endif()

# The shells load these by themselves. They only ask `ahc` for the real script, so they never go stale.
file(WRITE ${PROJECT_BINARY_DIR}/completion/ahc "eval \"$(ahc completion bash)\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/completion/_ahc
     "#compdef ahc\neval \"$(ahc completion zsh)\"\n_bash_complete -o default -F _ahc_words\n")
install(FILES ${PROJECT_BINARY_DIR}/completion/ahc DESTINATION share/bash-completion/completions)
install(FILES ${PROJECT_BINARY_DIR}/completion/_ahc DESTINATION share/zsh/vendor-completions)

# find_package(ahc) gives ahc::search.
include(CMakePackageConfigHelpers)
set_target_properties(ahc_search PROPERTIES EXPORT_NAME search)
install(TARGETS ahc_search EXPORT ahc)
install(EXPORT ahc NAMESPACE ahc:: FILE ahc-config.cmake DESTINATION share/cmake/ahc)
write_basic_package_version_file(ahc-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/ahc-config-version.cmake DESTINATION share/cmake/ahc)

set(CPACK_GENERATOR TGZ)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ahc contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, curl")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-optuna, parallel, rsync, openssh-client, gdb")
include(CPack)
