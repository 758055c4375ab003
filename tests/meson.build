# Mirrors CMakeLists.txt. The root meson.build builds `programs` and makes a test of each entry in `runs`.
test_programs = {
  'boot': {'folders': ['core', 'support', 'boot', 'extras'], 'suites': ['driver'], 'dependencies': [json]},
  'sync': {
    'folders': ['sync', 'display', 'shader', 'debug'],
    'alone': ['sync/volk/table.cpp'],
    'shaders': ['tools/info/shaders/hash.comp'],
    'suites': ['driver'],
    'dependencies': [json],
  },
  'tracking': {'folders': ['sync/tracking'], 'suites': ['driver']},
  'present': {'folders': ['present'], 'suites': ['window'], 'dependencies': [glfw, dependency('x11')]},
  'games': {'folders': ['present/games'], 'quick': false},
}

programs += {
  'test-abi': {'folders': ['tests/support/abi']},
  'vkeel-bench': {'folders': ['tests/benchmarks'], 'shaders': ['tools/info/shaders/hash.comp'], 'dependencies': [cli11, phone]},
  'bench-start-vkeel': {'folders': [], 'sources': ['tests/benchmarks/startup/vkeel.cpp']},
  'bench-start-raw': {'folders': [], 'sources': ['tests/benchmarks/startup/raw.cpp']},
}

runs = {
  'pace': {'args': [python.full_path(), files('pace/criterion.py'), meson.project_build_root()], 'needs': 'vkeel-pace'},
  'pace.clocks': {'args': [python.full_path(), files('pace/clocks.py'), meson.project_build_root()], 'needs': 'vkeel-pace'},
  'abi': {'program': 'test-abi', 'args': []},
  'example.compute': {'program': 'compute', 'args': ['--validate']},
  'example.triangle': {'program': 'triangle', 'args': ['--frames', '300', '--validate'], 'window': true},
}

if has_phone
  test_programs += {'phone': {
    'folders': ['phone', 'present/phone'],
    'shaders': ['examples/upright/scene.vert', 'examples/upright/scene.frag'],
    'dependencies': [phone, json, stb],
    'under': [phone_launcher, '--quiet', '--'],
    'quick': false,
  }}
  test_programs += {'phone-gpu': {
    'folders': ['phone/gpu'],
    'dependencies': [phone, json, stb],
    'under': [phone_launcher, '--quiet', '--'],
    'quick': false,
  }}
  programs += {'phone-verdict': {'folders': ['tests/phone/gpu/verdict'], 'dependencies': [phone]}}
  test_programs += {'tiler': {
    'folders': ['phone/tiler'],
    'dependencies': [phone, json, stb],
    'under': [phone_launcher, '--quiet', '--'],
    'quick': false,
  }}
  test_programs += {'hour': {
    'folders': ['present/hour'],
    'dependencies': [phone, json],
    'under': [phone_launcher, '--quiet', '--'],
    'quick': false,
  }}
  stand_ins = declare_dependency(include_directories: 'neighbours/stand-ins')
  foreach name, sdl : {'sdl2': dependency('sdl2', include_type: 'system'), 'sdl3': []}
    test_programs += {f'neighbours-@name@': {
      'folders': ['neighbours'],
      'dependencies': [phone, json, stand_ins, sdl],
      'under': [phone_launcher, '--quiet', '--'],
      'quick': false,
    }}
  endforeach
  scripts = {
    'phone.devices': 'phone/devices.py',
    'phone.launcher': 'phone/launcher.py',
    'phone.verdicts': 'phone/verdicts.py',
    'phone.outputs': 'phone/outputs.py',
    'phone.probe': 'phone/probe.py',
    'info': 'info/commands.py',
    'info.phones': 'info/phones.py',
    'files': 'info/files.py',
    'c': 'c/on_phone.py',
    'example.fallback': 'examples/fallback.py',
    'example.on_phone': 'examples/on_phone.py',
    'shaders': 'shader/building.py',
    'shaders.outputs': 'shader/outputs.py',
    'renderdoc': 'debug/renderdoc.py',
  }
  foreach name, script : scripts
    runs += {name: {'args': [python.full_path(), files(script), meson.project_build_root()], 'window': true, 'quick': false}}
  endforeach
endif

# The scripts of tests/released are run by CMake alone.
test('docs', python, args: [files('docs/snippets.py'), cpp.cmd_array(), vulkan_flags], timeout: 300)
test('lifetimes', python, args: [files('sync/lifetimes.py'), vulkan_flags])
test('structure', python, args: files('project/structure.py'))

data_dir = get_option('data_dir')
if data_dir != ''
  data_dir = meson.project_source_root() / data_dir
  assert(fs.is_dir(data_dir), 'data_dir is not a folder: ' + data_dir)
endif

launch = find_program('launch')
harness_needs = [library, dependency('doctest', include_type: 'system'), dependency('threads')]
harness = declare_dependency(
  link_with: static_library('harness', 'harness/main.cpp', 'harness/keep_loaded.cpp', dependencies: harness_needs),
  dependencies: harness_needs,
  include_directories: '.',
  compile_args: '-DVKEEL_DATA_DIR="@0@"'.format(data_dir),
)

foreach name, each : test_programs
  program = 'test-' + name
  folders = []
  foreach folder : each['folders']
    folders += 'tests' / folder
  endforeach
  needs = [harness, each.get('dependencies', [])]
  if 'alone' in each
    needs += declare_dependency(link_whole: static_library(name + '-alone', each['alone'], dependencies: needs))
  endif
  programs += {program: {'folders': folders, 'shaders': each.get('shaders', []), 'dependencies': needs}}

  suites = each.get('suites', [])
  runs += {name: {
    'program': program,
    'under': each.get('under', []),
    'quick': each.get('quick', true),
    'args': suites == [] ? [] : ['--test-suite-exclude=' + ','.join(suites)],
  }}
  foreach suite : suites
    foreach version : ['1.0', '1.1', '1.2', '1.3']
      runs += {f'@name@.@suite@.@version@': {
        'program': program,
        'args': ['--test-suite=' + suite, '--vulkan=' + version],
        'window': suite == 'window',
        'quick': version == '1.1',
      }}
    endforeach
  endforeach
endforeach
