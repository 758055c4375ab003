// Pre-rotation for GLSL and HLSL. Put a VkeelRotation in push constants or a uniform block, and fill it from
// vkeel::Rotation::shader_data(). In GLSL, enable GL_GOOGLE_include_directive if your compiler does not.
//
//   gl_Position = vkeel_clip(rotation, projection * position);
//   vec2 pixel = vkeel_frag_coord(rotation, gl_FragCoord.xy);
//   vec3 along_x = VKEEL_DDX(rotation, world_position);
//
// fwidth and texture sampling need no correction.
#ifndef VKEEL_ROTATION_H
#define VKEEL_ROTATION_H

// glslang defines GL_core_profile for HLSL too, which it gives the version 500.
#if defined(GL_ES)
#define VKEEL_GLSL
#elif defined(GL_core_profile)
#if __VERSION__ < 500
#define VKEEL_GLSL
#endif
#endif

#if defined(VKEEL_GLSL)
#define VKEEL_VEC2 vec2
#define VKEEL_VEC4 vec4
#define VKEEL_IMAGE_DDX dFdx
#define VKEEL_IMAGE_DDY dFdy
#else
#define VKEEL_VEC2 float2
#define VKEEL_VEC4 float4
#define VKEEL_IMAGE_DDX ddx
#define VKEEL_IMAGE_DDY ddy
#endif

// mediump cannot hold a pixel centre beyond 1024. In a desktop fragment shader the qualifier draws a warning.
#if defined(GL_ES)
#define VKEEL_HIGHP highp
#else
#define VKEEL_HIGHP
#endif

// Vectors, not a matrix type, so that the layout is the same in both languages and under every packing rule.
struct VkeelRotation {
  VKEEL_HIGHP VKEEL_VEC4 axes;  // xy: the user's x axis in the image; zw: the user's y axis
  VKEEL_HIGHP VKEEL_VEC2 origin;
  VKEEL_HIGHP VKEEL_VEC2 user_size;
};

// Pre-rotates a clip-space position. Apply this last.
VKEEL_HIGHP VKEEL_VEC4 vkeel_clip(VkeelRotation rotation, VKEEL_HIGHP VKEEL_VEC4 position) {
  return VKEEL_VEC4(rotation.axes.xy * position.x + rotation.axes.zw * position.y, position.zw);
}

// The same, for a pipeline whose viewport has a negative height.
VKEEL_HIGHP VKEEL_VEC4 vkeel_clip_negative_viewport(VkeelRotation rotation, VKEEL_HIGHP VKEEL_VEC4 position) {
  VKEEL_HIGHP VKEEL_VEC4 flip = VKEEL_VEC4(1.0, -1.0, 1.0, 1.0);
  return vkeel_clip(rotation, position * flip) * flip;
}

// gl_FragCoord.xy or SV_Position.xy as it would be without rotation.
VKEEL_HIGHP VKEEL_VEC2 vkeel_frag_coord(VkeelRotation rotation, VKEEL_HIGHP VKEEL_VEC2 frag_coord) {
  VKEEL_HIGHP VKEEL_VEC2 from_origin = frag_coord - rotation.origin;
  return VKEEL_VEC2(dot(rotation.axes.xy, from_origin), dot(rotation.axes.zw, from_origin));
}

// Derivatives along the user's axes, of a scalar or a vector. Macros, so that other stages can include this file.
#define VKEEL_DDX(rotation, value) \
  ((rotation).axes.x * VKEEL_IMAGE_DDX(value) + (rotation).axes.y * VKEEL_IMAGE_DDY(value))
#define VKEEL_DDY(rotation, value) \
  ((rotation).axes.z * VKEEL_IMAGE_DDX(value) + (rotation).axes.w * VKEEL_IMAGE_DDY(value))

#endif
