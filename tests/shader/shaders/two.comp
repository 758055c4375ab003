#version 450
layout(set = 0, binding = 0) buffer Words { uint word; };

uint twice(uint value) { return 2 * value; }
void main() { word = twice(word); }
