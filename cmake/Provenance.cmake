# What `ahc bundle` needs beside the library's sources: their licence and, in an install, where they came from.

configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/share/ahc/LICENSE COPYONLY)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/ahc)

# An install has no checkout to ask, so the `ahc` in the build tree records the commit and each header's hash for it.
set(ahc_provenance ${PROJECT_BINARY_DIR}/provenance.json)
install(CODE "execute_process(COMMAND [[$<TARGET_FILE:ahc>]] bundle --provenance
                              OUTPUT_FILE [[${ahc_provenance}]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${ahc_provenance} DESTINATION share/ahc)
