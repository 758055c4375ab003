// test::DesktopWindow on Win32. It includes windows.h after vkeel; tests/project/headers.py includes it before.
#include "present/desktop.hpp"

// Last, for that reason.
#include <windows.h>

namespace test {
namespace {

void handle_messages() {
  for (MSG message; PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE) != 0;) DispatchMessageA(&message);
}

}  // namespace

struct DesktopWindow::Native {
  HWND window = nullptr;
};

DesktopWindow::DesktopWindow(int width, int height, int left) : native_(std::make_unique<Native>()) {
  WNDCLASSA plain{};
  plain.lpfnWndProc = DefWindowProcA;
  plain.lpszClassName = "vkeel test";
  RegisterClassA(&plain);
  native_->window = CreateWindowExA(0, plain.lpszClassName, "vkeel test", WS_POPUP | WS_VISIBLE, left, 0, width, height,
                                    nullptr, nullptr, nullptr, nullptr);
  REQUIRE(native_->window != nullptr);
  handle_messages();
}

DesktopWindow::~DesktopWindow() { DestroyWindow(native_->window); }

vkeel::Window DesktopWindow::window() const { return vkeel::win32_window(GetModuleHandleA(nullptr), native_->window); }

void DesktopWindow::resize(vk::Extent2D size) const {
  REQUIRE(SetWindowPos(native_->window, nullptr, 0, 0, static_cast<int>(size.width), static_cast<int>(size.height),
                       SWP_NOMOVE | SWP_NOZORDER) != 0);
  handle_messages();
}

void DesktopWindow::set_minimised(bool wanted) const {
  ShowWindow(native_->window, wanted ? SW_MINIMIZE : SW_RESTORE);
  handle_messages();
}

unsigned long DesktopWindow::middle_pixel() const {
  RECT area{};
  GetWindowRect(native_->window, &area);
  HDC screen = GetDC(nullptr);
  const COLORREF pixel = GetPixel(screen, (area.left + area.right) / 2, (area.top + area.bottom) / 2);
  ReleaseDC(nullptr, screen);
  return (pixel & 0xFFUL) << 16U | (pixel & 0xFF00UL) | pixel >> 16U;
}

}  // namespace test
