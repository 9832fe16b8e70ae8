# What `ahc` finds beside itself, in the build tree and in an install, and the packages.

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ahc)
foreach(folder solver scripts)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/ahc/${folder} SYMBOLIC)
endforeach()
include(cmake/Provenance.cmake)

install(DIRECTORY solver DESTINATION share/ahc FILES_MATCHING PATTERN "*.?pp" PATTERN "ahc.toml" PATTERN "judge.py"
        PATTERN "results" EXCLUDE PATTERN "out" EXCLUDE)
install(DIRECTORY scripts DESTINATION share/ahc USE_SOURCE_PERMISSIONS
        FILES_MATCHING PATTERN "*.py" PATTERN "install-packages" PATTERN "conda.sh" PATTERN "host-*"
        PATTERN "record-compile" PATTERN "__pycache__" EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/ahc)
install(FILES README.md README.ja.md CHANGELOG.md LICENSE environment.yml DESTINATION share/doc/ahc)
# The manual links to these.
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
