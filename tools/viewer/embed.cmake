# Writes FILES into OUTPUT as C++ strings, for assets.hpp.
set(code "#include \"viewer/assets.hpp\"\n\nstd::map<std::string_view, std::string_view> credence::viewer::assets() {\n")
string(APPEND code "  return {\n")
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  get_filename_component(name ${path} NAME)
  string(APPEND code "{\"/${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  };\n}\n")
