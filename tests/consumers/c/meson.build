project('consumer', 'c', 'cpp', default_options: ['c_std=c99', 'cpp_std=c++11', 'buildtype=plain'])

vkeel = dependency('vkeel-c', fallback: 'vkeel')
# A pkg-config file cannot add a source file, so it names one.
implementation = vkeel.get_variable(pkgconfig: 'implementation', default_value: '')
libraries = []
if implementation != ''
  libraries += static_library('vkeel-c', implementation, dependencies: vkeel, override_options: 'cpp_std=c++20')
endif
executable('consumer', 'main.c', 'eleven.cpp', include_directories: 'ours', dependencies: vkeel, link_with: libraries)
