// Resource uses. A use is a set of stages, an access mask and an image layout. A barrier goes from one use to another.
#pragma once

#include "../core/hpp.hpp"
#include "detail/use_check.hpp"

namespace vkeel {

/// One way in which a resource is used. A barrier goes from one use to the next.
/// Declare your own uses `constexpr`. A use then fails to compile if its access does not fit its stages or its layout.
struct Use {
  vk::PipelineStageFlags2 stages{};                      ///< The pipeline stages that use the resource.
  vk::AccessFlags2 access{};                             ///< The reads and writes of those stages.
  vk::ImageLayout layout = vk::ImageLayout::eUndefined;  ///< The image layout. Buffers and memory ignore it.
  /// \private
  [[no_unique_address]] detail::UseCheck check{stages, access, layout};

  /// Returns a barrier source that waits for this use but discards the image's contents, as for a shared depth image.
  [[nodiscard]] constexpr Use discarded() const { return {stages, access}; }
};

/// Combines two uses for one barrier. Both must be constants, and they must not have different layouts.
[[nodiscard]] consteval Use operator|(const Use& a, const Use& b) {
  constexpr vk::ImageLayout none = vk::ImageLayout::eUndefined;
  if (a.layout != b.layout && a.layout != none && b.layout != none) detail::one_use_cannot_have_two_layouts();
  return {a.stages | b.stages, a.access | b.access, a.layout != none ? a.layout : b.layout};
}

/// The common uses. Write your own `Use` for any other.
namespace use {

/// No previous use: the barrier waits for nothing and may discard the contents.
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
/// Vertex and index buffers that a draw reads.
inline constexpr Use vertex_input{vk::PipelineStageFlagBits2::eVertexInput,
                                  vk::AccessFlagBits2::eVertexAttributeRead | vk::AccessFlagBits2::eIndexRead};
/// A vertex buffer that a draw reads.
inline constexpr Use vertex_buffer{vk::PipelineStageFlagBits2::eVertexAttributeInput,
                                   vk::AccessFlagBits2::eVertexAttributeRead};
/// An index buffer that a draw reads.
inline constexpr Use index_buffer{vk::PipelineStageFlagBits2::eIndexInput, vk::AccessFlagBits2::eIndexRead};
/// Uniform buffers that vertex and fragment shaders read.
inline constexpr Use graphics_uniform{
    vk::PipelineStageFlagBits2::eVertexShader | vk::PipelineStageFlagBits2::eFragmentShader,
    vk::AccessFlagBits2::eUniformRead};
/// Uniform buffers that only fragment shaders read.
inline constexpr Use fragment_uniform{vk::PipelineStageFlagBits2::eFragmentShader, vk::AccessFlagBits2::eUniformRead};
/// Uniform buffers that compute shaders read.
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
/// Storage buffers and images that compute shaders read and write.
inline constexpr Use compute_storage{vk::PipelineStageFlagBits2::eComputeShader,
                                     vk::AccessFlagBits2::eShaderStorageRead | vk::AccessFlagBits2::eShaderStorageWrite,
                                     vk::ImageLayout::eGeneral};
/// Storage buffers and images that compute shaders only read.
inline constexpr Use compute_read{vk::PipelineStageFlagBits2::eComputeShader, vk::AccessFlagBits2::eShaderStorageRead,
                                  vk::ImageLayout::eGeneral};
/// Storage buffers and images that compute shaders only write.
inline constexpr Use compute_write{vk::PipelineStageFlagBits2::eComputeShader, vk::AccessFlagBits2::eShaderStorageWrite,
                                   vk::ImageLayout::eGeneral};
/// A colour attachment that is read and written.
inline constexpr Use color_attachment{
    vk::PipelineStageFlagBits2::eColorAttachmentOutput,
    vk::AccessFlagBits2::eColorAttachmentRead | vk::AccessFlagBits2::eColorAttachmentWrite,
    vk::ImageLayout::eColorAttachmentOptimal};
/// A colour attachment that is neither loaded nor blended with.
inline constexpr Use color_write{vk::PipelineStageFlagBits2::eColorAttachmentOutput,
                                 vk::AccessFlagBits2::eColorAttachmentWrite, vk::ImageLayout::eColorAttachmentOptimal};
/// A depth or stencil attachment that is tested and written.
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
/// Any access at any stage, which results in a full barrier. Use it to find synchronisation bugs.
inline constexpr Use everything{vk::PipelineStageFlagBits2::eAllCommands,
                                vk::AccessFlagBits2::eMemoryRead | vk::AccessFlagBits2::eMemoryWrite,
                                vk::ImageLayout::eGeneral};
/// A newly acquired swapchain image, as a barrier source only. Wait for its semaphore at the colour attachment stage.
inline constexpr Use acquired{vk::PipelineStageFlagBits2::eColorAttachmentOutput};
/// A swapchain image about to be presented, as a barrier destination only. The present semaphore does the waiting.
/// The stage means "none", in the form that validation layer 1.3.239 can follow to the semaphore.
inline constexpr Use present{vk::PipelineStageFlagBits2::eBottomOfPipe, {}, vk::ImageLayout::ePresentSrcKHR};

}  // namespace use
}  // namespace vkeel
