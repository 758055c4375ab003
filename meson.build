project(
  'vkeel', 'cpp',
  version: run_command('tools/version.py', check: true).stdout().strip(),
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'warning_level=3'],
)

fs = import('fs')

cpp = meson.get_compiler('cpp')
system_libraries = [cpp.find_library('dl', required: false)]
if host_machine.system() == 'android'
  system_libraries += cpp.find_library('log')
endif

# Only the Vulkan headers are used. The loader is never linked.
vulkan_flags = []
if get_option('vulkan_include_dir') != ''
  vulkan_flags = [(cpp.get_argument_syntax() == 'msvc' ? '/I' : '-isystem') + get_option('vulkan_include_dir')]
  vulkan_headers = declare_dependency(compile_args: vulkan_flags)
else
  vulkan = dependency('vulkan', required: false, include_type: 'system')
  vulkan_headers = vulkan.partial_dependency(compile_args: true, includes: true)
  is_the_projects_own = vulkan.found() and vulkan.type_name() == 'internal'
  has_hpp = is_the_projects_own or cpp.has_header('vulkan/vulkan.hpp', dependencies: vulkan_headers)
  if get_option('fetch_vulkan_headers') or (not has_hpp and (meson.is_subproject() or not get_option('headers_only')))
    vulkan_headers = subproject('vkeel-vulkan-headers').get_variable('headers')
  endif
endif

# These are for vkeel's own programs, and Meson wants them before the first target.
if not meson.is_subproject() and not get_option('headers_only')
  add_project_arguments(cpp.get_supported_arguments('-Wconversion', '-Wshadow', '-Wold-style-cast'), '-DVK_NO_PROTOTYPES', language: 'cpp')
endif

vkeel_dep = declare_dependency(include_directories: 'include', dependencies: [vulkan_headers, system_libraries])
meson.override_dependency('vkeel', vkeel_dep)
# A target that takes this one compiles the implementation itself, so with its own flags and Vulkan headers.
vkeel_declarations_dep = declare_dependency(compile_args: '-DVKEEL_SEPARATE_COMPILATION', dependencies: vkeel_dep)
vkeel_compiled_dep = declare_dependency(sources: files('src/implementation.cpp'), dependencies: vkeel_declarations_dep)
meson.override_dependency('vkeel-compiled', vkeel_compiled_dep)
# C++20 and vkeel's Vulkan headers stay private to this library, which is built only if something links it.
vkeel_c = static_library('vkeel-c', 'src/vkeel_c.cpp', dependencies: vkeel_dep, build_by_default: false, pic: true,
                         override_options: 'cpp_std=c++20', gnu_symbol_visibility: 'hidden')
vkeel_c_dep = declare_dependency(link_with: vkeel_c, include_directories: 'include')
meson.override_dependency('vkeel-c', vkeel_c_dep)

# See docs/shaders.md.
shader_compiler = find_program('tools/shader/vkeel-shader')
meson.override_find_program('vkeel-shader', shader_compiler)
shaders = generator(shader_compiler, output: '@PLAINNAME@.hpp', depfile: '@PLAINNAME@.d',
                    arguments: ['@INPUT@', '-o', '@OUTPUT@', '--depfile', '@DEPFILE@', '@EXTRA_ARGS@'])

if meson.is_subproject()
  subdir_done()
endif

install_subdir('include/vkeel', install_dir: get_option('includedir'))
install_data('tools/shader/vkeel-shader', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
install_data('LICENSE', install_dir: get_option('datadir') / 'doc/vkeel')
import('pkgconfig').generate(
  name: 'vkeel',
  description: 'Vulkan start-up, synchronisation and presentation for Android and the desktop',
  libraries: system_libraries,
  install_dir: get_option('datadir') / 'pkgconfig',
)
install_data('src/implementation.cpp', 'src/vkeel_c.cpp', install_dir: get_option('datadir') / 'vkeel')
foreach name : ['vkeel-compiled.pc', 'vkeel-c.pc']
  configure_file(input: f'cmake/@name@.in', output: name, configuration: {'PROJECT_VERSION': meson.project_version()},
                 install_dir: get_option('datadir') / 'pkgconfig')
endforeach

if get_option('headers_only')
  subdir_done()
endif

# The rest mirrors cmake/programs.cmake.
python = find_program('python3')
glfw = dependency('glfw3', version: '>=3.3', include_type: 'system')
cli11 = dependency('CLI11', include_type: 'system')
json = dependency('nlohmann_json', version: '>=3.11', include_type: 'system')
list_sources = [python, files('tools/list_sources.py')]
library = declare_dependency(link_with: static_library('vkeel', dependencies: vkeel_compiled_dep),
                             dependencies: vkeel_declarations_dep)
one_file = ['unity=on', 'unity_size=1000']

# Each program is made of all the sources and shaders in its folders, and of any further `sources` and `shaders`.
phone = declare_dependency(include_directories: 'tools/phone/include')
triangle_shaders = ['examples/triangle/triangle.vert', 'examples/triangle/triangle.frag']
imgui = dependency('imgui', include_type: 'system')
imgui = declare_dependency(dependencies: [imgui, cpp.find_library('vulkan')],
                           compile_args: '-isystem' + imgui.get_variable('includedir') / 'backends')
programs = {
  'compute': {'folders': ['examples/compute']},
  'fallback': {'folders': ['examples/fallback'], 'shaders': triangle_shaders, 'dependencies': [glfw, cli11, phone]},
  'minimal': {'folders': ['examples/minimal'], 'dependencies': [glfw]},
  'showcase': {'folders': ['examples/showcase'], 'dependencies': [glfw, phone, cli11]},
  'with-imgui': {'folders': ['examples/imgui'], 'dependencies': [glfw, phone, imgui]},
  'ahead': {'folders': ['examples/ahead'], 'shaders': triangle_shaders, 'dependencies': [glfw, phone, dependency('threads')]},
  'with-raii': {'folders': ['examples/raii'], 'shaders': triangle_shaders, 'dependencies': [glfw, phone]},
  'with-sdl': {'folders': ['examples/sdl'], 'shaders': triangle_shaders, 'dependencies': [dependency('sdl2', include_type: 'system'), phone]},
  'with-volk': {'folders': ['examples/volk'], 'dependencies': [glfw, phone]},
  'triangle': {'folders': ['examples/triangle'], 'dependencies': [glfw, cli11, phone]},
  'upright': {'folders': ['examples/upright'], 'dependencies': [phone]},
  'vkeel-pace': {
    'folders': ['tools/pace'],
    'dependencies': [cli11, json, cpp.find_library('csv'), cpp.find_library('unistring')],
    'install': true,
  },
  'vkeel-info': {
    'folders': ['tools/info'],
    'dependencies': [cli11, json, phone, dependency('threads'), cpp.find_library('csv'), cpp.find_library('unistring')],
    'install': true,
  },
}

has_phone = host_machine.system() == 'linux'
if has_phone
  stb = cpp.find_library('stb')
  phone_layer = shared_library(
    'vkeel-phone-layer',
    run_command(list_sources, 'tools/phone/android', 'tools/phone/gpu', 'tools/phone/layer', 'tools/phone/model', 'tools/phone/tiler',
                check: true).stdout().split(),
    dependencies: [vkeel_dep, json, stb, dependency('threads')],
    cpp_args: '-D_GLIBCXX_ASSERTIONS',
    link_args: ['-Wl,-z,nodelete', '-Wl,-Bsymbolic'],
    gnu_symbol_visibility: 'hidden',
    override_options: one_file + ['b_sanitize=none'],
    install: true,
  )
  shared_library('vkeel-phone-vulkan', 'tools/phone/android/vulkan/libvulkan.cpp', dependencies: vkeel_dep, link_with: phone_layer,
                 link_args: ['-Wl,--no-as-needed', '-l:libvulkan.so.1', '-Wl,-Bsymbolic'], gnu_symbol_visibility: 'hidden',
                 override_options: ['b_sanitize=none'], install: true)
  phone_launcher = executable('vkeel-phone', 'tools/phone/launcher/main.cpp', dependencies: [vkeel_dep, cli11, json, stb, dependency('pugixml')],
                              link_with: phone_layer, override_options: ['b_sanitize=none'], install: true)
  install_subdir('tools/phone/include/vkeel-phone', install_dir: get_option('includedir'))
endif

if get_option('tests')
  subdir('tests')
endif

built = {}
built_programs = has_phone ? [phone_launcher] : []
add_languages('c', native: false)
c_programs = {'with-c': 'examples/c/main.c'} + (has_phone and get_option('tests') ? {'test-c': 'tests/c/cases.c'} : {})
sanitizer_sources = get_option('b_sanitize').contains('address') ? ['tests/harness/keep_loaded.cpp'] : []
foreach name, source : c_programs
  built_programs += executable(name, source, sanitizer_sources, dependencies: [vkeel_c_dep, glfw, phone], override_options: 'c_std=c99')
endforeach
foreach name, program : programs
  sources = sanitizer_sources + program.get('sources', [])
  foreach file : run_command(list_sources, program['folders'], check: true).stdout().split() + program.get('shaders', [])
    sources += file.endswith('.cpp') ? file : shaders.process(file, extra_args: ['--hlsl-compiler=glslc', '--glslc-option=-Werror'])
  endforeach
  built += {name: executable(name, sources, dependencies: [library, program.get('dependencies', [])],
                             override_options: one_file, export_dynamic: name.startswith('test-'), install: program.get('install', false))}
  built_programs += built[name]
endforeach

foreach name, run : get_variable('runs', {})
  command = [run.get('under', []), 'program' in run ? built[run['program']] : [], run['args']]
  needs = built_programs
  if 'program' in run or 'needs' in run
    needs = built[run.get('program', run.get('needs', ''))]
  endif
  test(name, launch, args: [run.get('window', false) ? ['--window'] : [], command], timeout: 300,
       env: {'VKEEL_DATA_DIR': get_variable('data_dir', '')},
       depends: needs, suite: run.get('quick', true) ? 'quick' : 'slow')
endforeach
