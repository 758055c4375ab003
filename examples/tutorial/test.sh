#!/usr/bin/env bash
# test.sh
set -eu
for level in 24 29 33 36; do
  vkeel-phone --api-level "$level" --size 135x300 --monkey 12 --seed "$level" --script 'vsync virtual' \
    --timeout 300 --strict --allow idles --junit "level-$level.xml" -- build/paced
done
vkeel-phone --size 270x600 --script 'vsync virtual; 40: flip; 300: quit' \
  --timeout 300 --strict --expect golden.png --may-differ 0.5 -- build/paced
echo passed
