# android/ is a project of its own. tests/android builds it against stand-ins.
foreach(example ahead c compute fallback imgui minimal raii sdl showcase triangle upright vma volk)
  add_subdirectory(${example})
endforeach()
