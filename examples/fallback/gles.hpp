// An orange triangle in OpenGL ES 2. Like Vulkan, it is loaded at run time. The Android app shares it.
#pragma once

#define GL_GLES_PROTOTYPES 0
#include <GLES2/gl2.h>

#include <stdexcept>
#include <string>

#define GLES(Type, name) reinterpret_cast<Type>(find_(#name))

/// The window's context must be current.
class GlesTriangle {
 public:
  /// `eglGetProcAddress` or `glfwGetProcAddress`.
  using Find = void (*(*)(const char*))();

  explicit GlesTriangle(Find find) : find_(find) {
    const GLuint program = GLES(PFNGLCREATEPROGRAMPROC, glCreateProgram)();
    attach(program, GL_VERTEX_SHADER, "attribute vec4 corner; void main() { gl_Position = corner; }");
    attach(program, GL_FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1.0, 0.4, 0.0, 1.0); }");
    GLES(PFNGLBINDATTRIBLOCATIONPROC, glBindAttribLocation)(program, 0, "corner");
    GLES(PFNGLLINKPROGRAMPROC, glLinkProgram)(program);
    GLES(PFNGLUSEPROGRAMPROC, glUseProgram)(program);
    GLES(PFNGLVERTEXATTRIBPOINTERPROC, glVertexAttribPointer)(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    GLES(PFNGLENABLEVERTEXATTRIBARRAYPROC, glEnableVertexAttribArray)(0);
    if (GLES(PFNGLGETERRORPROC, glGetError)() != GL_NO_ERROR) throw std::runtime_error{"OpenGL ES refused the shaders"};
  }

  [[nodiscard]] std::string version() const {
    return reinterpret_cast<const char*>(GLES(PFNGLGETSTRINGPROC, glGetString)(GL_VERSION));
  }

  /// It is moved from the middle by so many pixels.
  void draw(int width, int height, int right = 0, int down = 0) const {
    viewport_(right, -down, width, height);
    clear_(GL_COLOR_BUFFER_BIT);
    draw_(GL_TRIANGLES, 0, 3);
  }

 private:
  static constexpr GLfloat corners[] = {0.0F, 0.8F, -0.7F, -0.4F, 0.7F, -0.4F};

  void attach(GLuint program, GLenum stage, const char* source) const {
    const GLuint shader = GLES(PFNGLCREATESHADERPROC, glCreateShader)(stage);
    GLES(PFNGLSHADERSOURCEPROC, glShaderSource)(shader, 1, &source, nullptr);
    GLES(PFNGLCOMPILESHADERPROC, glCompileShader)(shader);
    GLES(PFNGLATTACHSHADERPROC, glAttachShader)(program, shader);
  }

  Find find_;
  PFNGLVIEWPORTPROC viewport_ = GLES(PFNGLVIEWPORTPROC, glViewport);
  PFNGLCLEARPROC clear_ = GLES(PFNGLCLEARPROC, glClear);
  PFNGLDRAWARRAYSPROC draw_ = GLES(PFNGLDRAWARRAYSPROC, glDrawArrays);
};

#undef GLES
