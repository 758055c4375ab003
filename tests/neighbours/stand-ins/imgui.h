// Stands in for the draw data of Dear ImGui 1.92.9, in which CmdListsCount is obsolete and stays 0.
#pragma once

#include <vector>

// NOLINTBEGIN(readability-identifier-naming,modernize-macro-to-enum)
#define IMGUI_VERSION_NUM 19290

template <class T>
struct ImVector {
  int Size = 0;
  T* Data = nullptr;
  T& operator[](int index) { return Data[index]; }
};

struct ImVec2 {
  float x, y;
};
struct ImVec4 {
  float x, y, z, w;
};
struct ImDrawVert {
  ImVec2 pos;
};
struct ImDrawCmd {
  ImVec4 ClipRect;
};
struct ImDrawList {
  std::vector<ImDrawVert> VtxBuffer;
  std::vector<ImDrawCmd> CmdBuffer;
};
struct ImDrawData {
  ImVector<ImDrawList*> CmdLists;
  ImVec2 DisplayPos{};
  ImVec2 DisplaySize{};
  ImVec2 FramebufferScale{};
  int CmdListsCount = 0;
};
// NOLINTEND(readability-identifier-naming,modernize-macro-to-enum)
