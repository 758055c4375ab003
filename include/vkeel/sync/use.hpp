// A way of using a resource: stages, access and, for an image, layout. A barrier leads from one use to another.
#pragma once

#include "../core/hpp.hpp"
#include "detail/use_check.hpp"

namespace vkeel {

/// One way in which a resource is used. A barrier leads from one to the next.
/// Declare your own `constexpr`: it then fails to compile if its access does not fit its stages or its layout.
struct Use {
  vk::PipelineStageFlags2 stages{};                      ///< Where in the pipeline.
  vk::AccessFlags2 access{};                             ///< What is read and written there.
  vk::ImageLayout layout = vk::ImageLayout::eUndefined;  ///< Ignored for buffers and memory.
  /// \private
  [[no_unique_address]] detail::UseCheck check{stages, access, layout};

  /// As the source of a barrier: wait for this use, but let the image's contents go, as for a shared depth image.
  [[nodiscard]] constexpr Use discarded() const { return {stages, access}; }
};

/// Both uses at once, for one barrier. They must be constants, and must not have two layouts.
[[nodiscard]] consteval Use operator|(const Use& a, const Use& b) {
  constexpr vk::ImageLayout none = vk::ImageLayout::eUndefined;
  if (a.layout != b.layout && a.layout != none && b.layout != none) detail::one_use_cannot_have_two_layouts();
  return {a.stages | b.stages, a.access | b.access, a.layout != none ? a.layout : b.layout};
}

/// The common ones. Write a `Use` of your own for any other.
namespace use {

/// Nothing to wait for, and contents that may be discarded.
inline constexpr Use nothing{};
/// The CPU reads mapped memory.
inline constexpr Use host_read{vk::PipelineStageFlagBits2::eHost, vk::AccessFlagBits2::eHostRead,
                               vk::ImageLayout::eGeneral};
/// The CPU writes mapped memory.
inline constexpr Use host_write{vk::PipelineStageFlagBits2::eHost, vk::AccessFlagBits2::eHostWrite,
                                vk::ImageLayout::eGeneral};
/// The source of a copy or a blit.
inline constexpr Use transfer_read{vk::PipelineStageFlagBits2::eAllTransfer, vk::AccessFlagBits2::eTransferRead,
                                   vk::ImageLayout::eTransferSrcOptimal};
/// The destination of a copy, a blit or a clear.
inline constexpr Use transfer_write{vk::PipelineStageFlagBits2::eAllTransfer, vk::AccessFlagBits2::eTransferWrite,
                                    vk::ImageLayout::eTransferDstOptimal};
/// The arguments of an indirect draw or dispatch.
inline constexpr Use indirect{vk::PipelineStageFlagBits2::eDrawIndirect, vk::AccessFlagBits2::eIndirectCommandRead};
/// Vertex and index buffers.
inline constexpr Use vertex_input{vk::PipelineStageFlagBits2::eVertexInput,
                                  vk::AccessFlagBits2::eVertexAttributeRead | vk::AccessFlagBits2::eIndexRead};
/// A vertex buffer alone.
inline constexpr Use vertex_buffer{vk::PipelineStageFlagBits2::eVertexAttributeInput,
                                   vk::AccessFlagBits2::eVertexAttributeRead};
/// An index buffer alone.
inline constexpr Use index_buffer{vk::PipelineStageFlagBits2::eIndexInput, vk::AccessFlagBits2::eIndexRead};
/// Uniform buffers, in vertex and fragment shaders.
inline constexpr Use graphics_uniform{
    vk::PipelineStageFlagBits2::eVertexShader | vk::PipelineStageFlagBits2::eFragmentShader,
    vk::AccessFlagBits2::eUniformRead};
/// Uniform buffers, in fragment shaders alone.
inline constexpr Use fragment_uniform{vk::PipelineStageFlagBits2::eFragmentShader, vk::AccessFlagBits2::eUniformRead};
/// Uniform buffers, in compute shaders.
inline constexpr Use compute_uniform{vk::PipelineStageFlagBits2::eComputeShader, vk::AccessFlagBits2::eUniformRead};
/// A texture that vertex shaders sample.
inline constexpr Use vertex_sampled{vk::PipelineStageFlagBits2::eVertexShader, vk::AccessFlagBits2::eShaderSampledRead,
                                    vk::ImageLayout::eShaderReadOnlyOptimal};
/// A texture that fragment shaders sample.
inline constexpr Use fragment_sampled{vk::PipelineStageFlagBits2::eFragmentShader,
                                      vk::AccessFlagBits2::eShaderSampledRead, vk::ImageLayout::eShaderReadOnlyOptimal};
/// A texture that compute shaders sample.
inline constexpr Use compute_sampled{vk::PipelineStageFlagBits2::eComputeShader,
                                     vk::AccessFlagBits2::eShaderSampledRead, vk::ImageLayout::eShaderReadOnlyOptimal};
/// Storage buffers and images, read and written.
inline constexpr Use compute_storage{vk::PipelineStageFlagBits2::eComputeShader,
                                     vk::AccessFlagBits2::eShaderStorageRead | vk::AccessFlagBits2::eShaderStorageWrite,
                                     vk::ImageLayout::eGeneral};
/// Storage buffers and images that compute shaders only read.
inline constexpr Use compute_read{vk::PipelineStageFlagBits2::eComputeShader, vk::AccessFlagBits2::eShaderStorageRead,
                                  vk::ImageLayout::eGeneral};
/// Storage buffers and images that compute shaders only write.
inline constexpr Use compute_write{vk::PipelineStageFlagBits2::eComputeShader, vk::AccessFlagBits2::eShaderStorageWrite,
                                   vk::ImageLayout::eGeneral};
/// Drawn to.
inline constexpr Use color_attachment{
    vk::PipelineStageFlagBits2::eColorAttachmentOutput,
    vk::AccessFlagBits2::eColorAttachmentRead | vk::AccessFlagBits2::eColorAttachmentWrite,
    vk::ImageLayout::eColorAttachmentOptimal};
/// A colour attachment that is neither loaded nor blended with.
inline constexpr Use color_write{vk::PipelineStageFlagBits2::eColorAttachmentOutput,
                                 vk::AccessFlagBits2::eColorAttachmentWrite, vk::ImageLayout::eColorAttachmentOptimal};
/// Tested against and written, as depth or stencil.
inline constexpr Use depth_attachment{
    vk::PipelineStageFlagBits2::eEarlyFragmentTests | vk::PipelineStageFlagBits2::eLateFragmentTests,
    vk::AccessFlagBits2::eDepthStencilAttachmentRead | vk::AccessFlagBits2::eDepthStencilAttachmentWrite,
    vk::ImageLayout::eDepthStencilAttachmentOptimal};
/// The start of a depth attachment's render pass, for `subpass_dependency`.
inline constexpr Use depth_load{
    vk::PipelineStageFlagBits2::eEarlyFragmentTests,
    vk::AccessFlagBits2::eDepthStencilAttachmentRead | vk::AccessFlagBits2::eDepthStencilAttachmentWrite,
    vk::ImageLayout::eDepthStencilAttachmentOptimal};
/// The end of a depth attachment's render pass, for `subpass_dependency`.
inline constexpr Use depth_store{vk::PipelineStageFlagBits2::eLateFragmentTests,
                                 vk::AccessFlagBits2::eDepthStencilAttachmentWrite,
                                 vk::ImageLayout::eDepthStencilAttachmentOptimal};
/// An input attachment, colour or depth.
inline constexpr Use input_attachment{vk::PipelineStageFlagBits2::eFragmentShader,
                                      vk::AccessFlagBits2::eInputAttachmentRead,
                                      vk::ImageLayout::eShaderReadOnlyOptimal};
/// Any access at any stage, which gives a full barrier. It is for finding bugs.
inline constexpr Use everything{vk::PipelineStageFlagBits2::eAllCommands,
                                vk::AccessFlagBits2::eMemoryRead | vk::AccessFlagBits2::eMemoryWrite,
                                vk::ImageLayout::eGeneral};
/// As a source only: a swapchain image whose semaphore is waited for at the colour attachment stage.
inline constexpr Use acquired{vk::PipelineStageFlagBits2::eColorAttachmentOutput};
/// As a destination only: the semaphore that present waits on does the rest. The stage means "none", in the spelling
/// that validation layer 1.3.239 can follow to the semaphore.
inline constexpr Use present{vk::PipelineStageFlagBits2::eBottomOfPipe, {}, vk::ImageLayout::ePresentSrcKHR};

}  // namespace use
}  // namespace vkeel
