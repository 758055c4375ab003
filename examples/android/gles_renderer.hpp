// The fallback: EGL, and the desktop's OpenGL ES triangle.
#pragma once

#include <EGL/egl.h>

#include "../fallback/gles.hpp"
#include "renderer.hpp"

class GlesRenderer : public Renderer {
 public:
  GlesRenderer() {
    const EGLint wishes[] = {
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RED_SIZE, 8, EGL_NONE};
    EGLint found = 0;
    check(eglInitialize(display_, nullptr, nullptr) && eglChooseConfig(display_, wishes, &config_, 1, &found) &&
          found == 1);
  }
  ~GlesRenderer() override {
    release_window();
    eglTerminate(display_);
    eglReleaseThread();
  }

  void set_window(ANativeWindow* window) override {
    release_window();
    window_ = window;
  }

  void draw(std::optional<vkeel::Vec2> finger) override {
    if (!triangle_) take_window();
    EGLint width = 0;
    EGLint height = 0;
    check(eglQuerySurface(display_, surface_, EGL_WIDTH, &width) &&
          eglQuerySurface(display_, surface_, EGL_HEIGHT, &height));
    triangle_->draw(width, height, finger ? static_cast<int>(finger->x) - width / 2 : 0,
                    finger ? static_cast<int>(finger->y) - height / 2 : 0);
    // The context or the surface was lost, so the next frame makes both again.
    if (eglSwapBuffers(display_, surface_) == EGL_FALSE) release_window();
  }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw std::runtime_error{"EGL failed with error " + std::to_string(eglGetError())};
  }

  void take_window() {
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    context_ = eglCreateContext(display_, config_, EGL_NO_CONTEXT, version);
    check(context_ != EGL_NO_CONTEXT);
    surface_ = eglCreateWindowSurface(display_, config_, window_, nullptr);
    check(surface_ != EGL_NO_SURFACE && eglMakeCurrent(display_, surface_, surface_, context_));
    say("Drawing with " + triangle_.emplace(eglGetProcAddress).version());
  }

  void release_window() {
    triangle_.reset();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (surface_ != EGL_NO_SURFACE) eglDestroySurface(display_, surface_);
    if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
    surface_ = EGL_NO_SURFACE;
    context_ = EGL_NO_CONTEXT;
  }

  EGLDisplay display_ = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  EGLConfig config_ = nullptr;
  ANativeWindow* window_ = nullptr;
  EGLContext context_ = EGL_NO_CONTEXT;
  EGLSurface surface_ = EGL_NO_SURFACE;
  std::optional<GlesTriangle> triangle_;
};
