// Gives the desktop's EGL the phone's window, for an activity that falls back on OpenGL ES. The window is a pbuffer of
// the size that it had then, and its frames count as upright.
#include <dlfcn.h>

#include "ndk.hpp"

namespace phone {
namespace {

using Handle = void*;
using EglInt = std::int32_t;
constexpr EglInt egl_none = 0x3038;
constexpr EglInt egl_surface_type = 0x3033;
constexpr EglInt egl_pbuffer_bit = 1;
constexpr EglInt egl_window_bit = 4;
constexpr EglInt egl_height = 0x3056;
constexpr EglInt egl_width = 0x3057;
constexpr unsigned egl_surfaceless_platform = 0x31DD;
constexpr unsigned gl_rgba = 0x1908;
constexpr unsigned gl_unsigned_byte = 0x1401;

template <class Function>
Function* real_egl(const char* name) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW);
  return reinterpret_cast<Function*>(dlsym(library, name));
}

/// Under the phone's lock.
struct {
  Handle surface = nullptr;
  const NativeWindow* window = nullptr;
  Size size;
} egl;

unsigned choose_config(Handle display, const EglInt* wishes, Handle* configs, EglInt room, EglInt* found) {
  std::vector<EglInt> changed{egl_surface_type, egl_pbuffer_bit};
  for (; wishes != nullptr && *wishes != egl_none; wishes += 2) {
    if (wishes[0] != egl_surface_type) changed.insert(changed.end(), {wishes[0], wishes[1]});
  }
  changed.push_back(egl_none);
  return real_egl<decltype(choose_config)>("eglChooseConfig")(display, changed.data(), configs, room, found);
}

/// For a game that lists the configs and chooses for itself.
unsigned describe_config(Handle display, Handle config, EglInt attribute, EglInt* value) {
  const unsigned done = real_egl<decltype(describe_config)>("eglGetConfigAttrib")(display, config, attribute, value);
  if (done != 0 && attribute == egl_surface_type && (*value & egl_pbuffer_bit) != 0) *value |= egl_window_bit;
  return done;
}

Handle create_window_surface(Handle display, Handle config, const NativeWindow* window, const EglInt* /*wishes*/) {
  Locked phone;
  if (window == nullptr || !window->usable(*phone, "eglCreateWindowSurface")) return nullptr;
  if (!phone->window.surfaces.try_emplace(0, nullptr).second) {
    phone->tally.broke(rule::second_surface, "eglCreateWindowSurface");
    return nullptr;
  }
  const Size size = phone->window.shape().size;
  const EglInt wishes[] = {egl_width, static_cast<EglInt>(size.width), egl_height, static_cast<EglInt>(size.height),
                           egl_none};
  const auto create = [&] {
    return real_egl<Handle(Handle, Handle, const EglInt*)>("eglCreatePbufferSurface")(display, config, wishes);
  };
  egl = {phone.while_unlocked(create), window, size};
  if (egl.surface == nullptr) phone->window.surfaces.erase(0);
  return egl.surface;
}

unsigned destroy_egl_surface(Handle display, Handle surface) {
  if (const Locked phone; surface == egl.surface) {
    if (egl.window == NativeWindow::current(*phone)) phone->window.surfaces.erase(0);
    egl = {};
  }
  return real_egl<decltype(destroy_egl_surface)>("eglDestroySurface")(display, surface);
}

Picture read_pixels(Size size) {
  std::vector<std::uint32_t> texels(std::size_t{size.width} * size.height);
  using Read = void(int, int, unsigned, unsigned, unsigned, unsigned, void*);
  reinterpret_cast<Read*>(real_egl<void*(const char*)>("eglGetProcAddress")("glReadPixels"))(
      0, 0, size.width, size.height, gl_rgba, gl_unsigned_byte, texels.data());
  // OpenGL's first row is the lowest.
  return Picture::decode(texels.data(), {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}, size)
      .turned_anticlockwise()
      .turned_anticlockwise()
      .mirrored();
}

unsigned swap_buffers(Handle /*display*/, Handle surface) {
  Locked phone;
  if (surface != egl.surface || !egl.window->usable(*phone, "eglSwapBuffers")) return 0;
  if (phone->capturing) {
    const Picture picture = phone.while_unlocked([size = egl.size] { return read_pixels(size); });
    phone->screen = [shot = Shot{picture, {}, phone->window.shape()}] { return shot; };
  }
  ++phone->services.calls["eglSwapBuffers"];
  phone->window.count_present();
  const Shape shape = phone->window.shape();
  phone->count_frame(shape.size.turned(shape.turn.sideways()), shape.turn);
  phone->advance();
  return 1;
}

}  // namespace

PHONE_NDK(24, eglGetDisplay, [](Handle) {
  return real_egl<Handle(unsigned, Handle, Handle)>("eglGetPlatformDisplay")(egl_surfaceless_platform, nullptr,
                                                                             nullptr);
})
PHONE_NDK(24, eglChooseConfig, choose_config)
PHONE_NDK(24, eglGetConfigAttrib, describe_config)
PHONE_NDK(24, eglCreateWindowSurface, create_window_surface)
PHONE_NDK(24, eglDestroySurface, destroy_egl_surface)
PHONE_NDK(24, eglSwapBuffers, swap_buffers)

}  // namespace phone
