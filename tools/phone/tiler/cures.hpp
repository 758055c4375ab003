// The change that removes each kind of waste.
#pragma once

#include <string_view>

namespace phone::tiler::cure {

inline constexpr std::string_view dead_store = "set its store operation to DONT_CARE.";
inline constexpr std::string_view dead_resolve = "do not resolve into it.";
inline constexpr std::string_view dead_transfer = "remove the command.";
inline constexpr std::string_view load_of_nothing =
    "set its load operation to CLEAR or DONT_CARE. If the contents are needed, store them, and do not transition from "
    "UNDEFINED.";
inline constexpr std::string_view clear_then_load = "remove the clear command, and set the load operation to CLEAR.";
inline constexpr std::string_view split_pass = "draw both in one pass.";
inline constexpr std::string_view blit_then_load =
    "sample the source in a full-screen draw at the start of the pass, and set the load operation to DONT_CARE.";
inline constexpr std::string_view resolve_apart =
    "give the pass a resolve attachment, and set the store operation of the multisampled one to DONT_CARE.";
inline constexpr std::string_view not_transient =
    "give the image the TRANSIENT_ATTACHMENT usage, and lazily allocated memory where the device has it.";
inline constexpr std::string_view not_lazy = "prefer a LAZILY_ALLOCATED memory type for it, which this device has.";
inline constexpr std::string_view compression_lost = "make the image without it.";
inline constexpr std::string_view unmerged_subpasses =
    "keep the subpasses to one depth attachment, one sample count, 8 colour and input attachments, and 128 bits of "
    "colour a pixel, or 256 from the Mali-G72.";
inline constexpr std::string_view backward_barrier =
    "name only the stages that use the result, such as FRAGMENT_SHADER, as the barrier's destination.";
inline constexpr std::string_view vertex_output =
    "draw fewer vertices, give them fewer or smaller varyings, or split the pass.";

}  // namespace phone::tiler::cure
