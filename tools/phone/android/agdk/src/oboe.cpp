#include <oboe/Oboe.h>

#include "faked.hpp"

namespace oboe {

Result AudioStreamBuilder::openStream(std::shared_ptr<AudioStream>& stream) {
  stream.reset();
  return faked("oboe::AudioStreamBuilder::openStream", Result::ErrorUnavailable);
}

Result AudioStreamBuilder::openStream(AudioStream** stream) {
  *stream = nullptr;
  return faked("oboe::AudioStreamBuilder::openStream", Result::ErrorUnavailable);
}

}  // namespace oboe
