project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=plain'])

vkeel = dependency('vkeel', fallback: 'vkeel')
message('Found vkeel', vkeel.version())
# A pkg-config file cannot add a source file, so it names one.
implementation = vkeel.get_variable(pkgconfig: 'implementation', default_value: '')
executable('consumer', 'main.cpp', implementation == '' ? [] : implementation, dependencies: vkeel)
