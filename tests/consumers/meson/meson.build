project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=plain'])

vkeel = dependency('vkeel', allow_fallback: true)
message('Found vkeel', vkeel.version())
executable('consumer', 'main.cpp', dependencies: vkeel)
