# Two components: "library", for find_package(credence), and "program", which is also the .deb that cpack makes.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/credence)
write_basic_package_version_file(credence-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS credence EXPORT credence-targets COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/include/credence TYPE INCLUDE COMPONENT library)
install(EXPORT credence-targets NAMESPACE credence:: DESTINATION ${package_folder} COMPONENT library)
install(FILES cmake/credence-config.cmake ${PROJECT_BINARY_DIR}/credence-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

if(NOT CREDENCE_TOOLS)
  return()
endif()

install(TARGETS credence_cli COMPONENT program)
install(DIRECTORY networks DESTINATION ${CMAKE_INSTALL_DATADIR}/credence COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)

function(install_completion shell folder name)
  set(script ${PROJECT_BINARY_DIR}/completion.${shell})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:credence_cli>\" completion ${shell}
                                OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
  install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name} COMPONENT program)
endfunction()
install_completion(bash bash-completion/completions credence)
install_completion(zsh zsh/vendor-completions _credence)
install_completion(fish fish/vendor_completions.d credence.fish)

set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL program)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Credence project")
set(CPACK_PACKAGE_DESCRIPTION "Posteriors, batches of cases, independence, learning and explanation, from the command line.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME credence)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
include(CPack)
