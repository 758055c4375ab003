// Stands in for the part of Oboe that plays sound from a callback. The simulated phone has no audio, so no stream
// opens.
#pragma once

#include <cstdint>
#include <memory>

namespace oboe {

constexpr int32_t kUnspecified = 0;

enum class Result : int32_t { OK = 0, ErrorDisconnected = -899, ErrorUnavailable = -889, ErrorClosed = -869 };
enum class AudioFormat : int32_t { Invalid = -1, Unspecified, I16, Float, I24, I32 };
enum class DataCallbackResult : int32_t { Continue, Stop };
enum class Direction : int32_t { Output, Input };
enum class PerformanceMode : int32_t { None = 10, PowerSaving, LowLatency };
enum class SampleRateConversionQuality : int32_t { None, Fastest, Low, Medium, High, Best };
enum class SharingMode : int32_t { Exclusive, Shared };
enum class Usage : int32_t { Media = 1, Game = 14 };
enum ChannelCount : int32_t { Unspecified, Mono, Stereo };

inline const char* convertToText(Result result) { return result == Result::OK ? "OK" : "ErrorUnavailable"; }

/// There never is one. It is here for the game's calls to compile.
class AudioStream {
 public:
  virtual ~AudioStream() = default;
  virtual Result start() = 0;
  virtual Result pause() = 0;
  virtual Result stop() = 0;
  virtual Result close() = 0;
  virtual Result requestStart() = 0;
  virtual Result requestPause() = 0;
  virtual Result requestStop() = 0;
  virtual Result setBufferSizeInFrames(int32_t frames) = 0;
  virtual int32_t getBufferSizeInFrames() = 0;
  virtual int32_t getFramesPerBurst() = 0;
  virtual int32_t getChannelCount() const = 0;
  virtual int32_t getSampleRate() const = 0;
  virtual AudioFormat getFormat() const = 0;
};

class AudioStreamDataCallback {
 public:
  virtual ~AudioStreamDataCallback() = default;
  virtual DataCallbackResult onAudioReady(AudioStream* stream, void* samples, int32_t frames) = 0;
};

class AudioStreamErrorCallback {
 public:
  virtual ~AudioStreamErrorCallback() = default;
  virtual bool onError(AudioStream*, Result) { return false; }
  virtual void onErrorBeforeClose(AudioStream*, Result) {}
  virtual void onErrorAfterClose(AudioStream*, Result) {}
};

class AudioStreamCallback : public AudioStreamDataCallback, public AudioStreamErrorCallback {};

class AudioStreamBuilder {
 public:
  AudioStreamBuilder* setCallback(AudioStreamCallback*) { return this; }
  AudioStreamBuilder* setChannelCount(int) { return this; }
  AudioStreamBuilder* setDataCallback(AudioStreamDataCallback*) { return this; }
  AudioStreamBuilder* setDataCallback(const std::shared_ptr<AudioStreamDataCallback>&) { return this; }
  AudioStreamBuilder* setDirection(Direction) { return this; }
  AudioStreamBuilder* setErrorCallback(AudioStreamErrorCallback*) { return this; }
  AudioStreamBuilder* setErrorCallback(const std::shared_ptr<AudioStreamErrorCallback>&) { return this; }
  AudioStreamBuilder* setFormat(AudioFormat) { return this; }
  AudioStreamBuilder* setFormatConversionAllowed(bool) { return this; }
  AudioStreamBuilder* setFramesPerDataCallback(int) { return this; }
  AudioStreamBuilder* setPerformanceMode(PerformanceMode) { return this; }
  AudioStreamBuilder* setSampleRate(int32_t) { return this; }
  AudioStreamBuilder* setSampleRateConversionQuality(SampleRateConversionQuality) { return this; }
  AudioStreamBuilder* setSharingMode(SharingMode) { return this; }
  AudioStreamBuilder* setUsage(Usage) { return this; }

  Result openStream(std::shared_ptr<AudioStream>& stream);
  Result openStream(AudioStream** stream);
};

}  // namespace oboe
