add_subdirectory(viewer)
add_subdirectory(cli)
add_subdirectory(bench)
