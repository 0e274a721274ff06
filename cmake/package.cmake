include(GNUInstallDirs)

# The page and the ready scenes are inside the programs.
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/ropelab ${PROJECT_BINARY_DIR}/bin/ropelab-server TYPE BIN)
install(FILES deploy/ropelab.service DESTINATION lib/systemd/system)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ropelab project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "classroom mechanics lab, served to browsers")
set(CPACK_PACKAGE_DESCRIPTION "Students pull, wind and cut ropes on cogwheels, pulleys, weights and springs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
