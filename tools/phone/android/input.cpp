#include "input.hpp"

#include <sys/eventfd.h>

#include <cerrno>
#include <utility>

#include "ndk.hpp"

namespace phone {
namespace {

bool is_key(const InputEvent* event) { return event->what.kind == Event::Kind::key; }

/// The axes 0 to 2 are X, Y and pressure.
float axis_value(const InputEvent* event, int axis) {
  const float values[] = {event->what.x, event->what.y, 1};
  return axis >= 0 && axis <= 2 ? values[axis] : 0;
}

std::int64_t no_number() { return 0; }
float no_measure() { return 0; }

}  // namespace

InputQueue::InputQueue() : count_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK | EFD_SEMAPHORE)) {}

void InputQueue::press_and_release(const Event& event, Nanos time) {
  const std::scoped_lock guard{mutex_};
  events_.insert(events_.end(), {{event, 0, time}, {event, 1, time}});
  eventfd_write(count_, 2);
}

void InputQueue::attach(Looper* looper, const Looper::Watch& watch) {
  const std::scoped_lock guard{mutex_};
  looper_ = looper;
  looper->watch(count_, watch);
}

void InputQueue::detach() {
  const std::scoped_lock guard{mutex_};
  if (looper_ != nullptr) std::exchange(looper_, nullptr)->forget(count_);
}

InputEvent* InputQueue::take() {
  const std::scoped_lock guard{mutex_};
  if (eventfd_t one = 0; eventfd_read(count_, &one) != 0) return nullptr;
  auto* event = new InputEvent{events_.front()};
  events_.pop_front();
  return event;
}

bool InputQueue::has_events() {
  const std::scoped_lock guard{mutex_};
  return !events_.empty();
}

PHONE_NDK(24, AInputQueue_attachLooper,
          [](InputQueue* queue, Looper* looper, int identifier, Looper::Callback callback, void* data) {
            queue->attach(looper, {identifier, 1, callback, data});
          })
PHONE_NDK(24, AInputQueue_detachLooper, [](InputQueue* queue) { queue->detach(); })
PHONE_NDK(24, AInputQueue_hasEvents, [](InputQueue* queue) { return queue->has_events() ? 1 : 0; })
PHONE_NDK(24, AInputQueue_getEvent, [](InputQueue* queue, InputEvent** event) {
  *event = queue->take();
  return *event != nullptr ? 0 : -EAGAIN;
})
PHONE_NDK(24, AInputQueue_preDispatchEvent, [](InputQueue*, InputEvent*) { return 0; })
PHONE_NDK(24, AInputQueue_finishEvent, [](InputQueue*, InputEvent* event, int handled) {
  const Serving counted{handled != 0 ? name : "AInputQueue_finishEvent, not handled"};
  delete event;
})
PHONE_NDK(24, AInputEvent_getType, [](const InputEvent* event) { return is_key(event) ? 1 : 2; })
PHONE_NDK(24, AInputEvent_getSource, [](const InputEvent* event) { return is_key(event) ? 0x101 : 0x1002; })
PHONE_NDK(24, AInputEvent_getDeviceId, [](InputEvent*) { return 1; })
PHONE_NDK(24, AKeyEvent_getAction, [](const InputEvent* event) { return event->action; })
PHONE_NDK(24, AKeyEvent_getKeyCode, [](const InputEvent* event) { return static_cast<std::int32_t>(event->what.x); })
PHONE_NDK(24, AKeyEvent_getMetaState, [](InputEvent*) { return 0; })
PHONE_NDK(24, AKeyEvent_getRepeatCount, [](InputEvent*) { return 0; })
PHONE_NDK(24, AKeyEvent_getEventTime, [](const InputEvent* event) { return event->time; })
PHONE_NDK(24, AMotionEvent_getAction, [](const InputEvent* event) { return event->action; })
PHONE_NDK(24, AMotionEvent_getEventTime, [](const InputEvent* event) { return event->time; })
PHONE_NDK(24, AMotionEvent_getPointerCount, [](InputEvent*) { return std::size_t{1}; })
PHONE_NDK(24, AMotionEvent_getPointerId, [](InputEvent*, std::size_t) { return 0; })
PHONE_NDK(24, AMotionEvent_getToolType, [](InputEvent*, std::size_t) { return 1; })  // A finger.
PHONE_NDK(24, AMotionEvent_getPressure, [](InputEvent*, std::size_t) { return 1.0F; })
PHONE_NDK(24, AMotionEvent_getX, [](const InputEvent* event, std::size_t) { return event->what.x; })
PHONE_NDK(24, AMotionEvent_getY, [](const InputEvent* event, std::size_t) { return event->what.y; })
PHONE_NDK(24, AKeyEvent_getDownTime, [](const InputEvent* event) { return event->time; })
PHONE_NDK(24, AMotionEvent_getDownTime, [](const InputEvent* event) { return event->time; })
PHONE_NDK(24, AMotionEvent_getAxisValue,
          [](const InputEvent* event, int axis, std::size_t) { return axis_value(event, axis); })
PHONE_NDK(24, AMotionEvent_getRawX, [](const InputEvent* event, std::size_t) { return event->what.x; })
PHONE_NDK(24, AMotionEvent_getRawY, [](const InputEvent* event, std::size_t) { return event->what.y; })
PHONE_NDK(24, AMotionEvent_getXPrecision, [] { return 1.0F; })
PHONE_NDK(24, AMotionEvent_getYPrecision, [] { return 1.0F; })

// A key comes from no hardware. A touch has no buttons, no extent and no history.
PHONE_NDK(24, AKeyEvent_getScanCode, no_number)
PHONE_NDK(24, AKeyEvent_getFlags, no_number)
PHONE_NDK(24, AMotionEvent_getFlags, no_number)
PHONE_NDK(24, AMotionEvent_getEdgeFlags, no_number)
PHONE_NDK(24, AMotionEvent_getMetaState, no_number)
PHONE_NDK(24, AMotionEvent_getButtonState, no_number)
PHONE_NDK(24, AMotionEvent_getHistorySize, no_number)
PHONE_NDK(24, AMotionEvent_getHistoricalEventTime, no_number)
PHONE_NDK(33, AMotionEvent_getActionButton, no_number)
PHONE_NDK(33, AMotionEvent_getClassification, no_number)
PHONE_NDK(24, AMotionEvent_getXOffset, no_measure)
PHONE_NDK(24, AMotionEvent_getYOffset, no_measure)
PHONE_NDK(24, AMotionEvent_getSize, no_measure)
PHONE_NDK(24, AMotionEvent_getTouchMajor, no_measure)
PHONE_NDK(24, AMotionEvent_getTouchMinor, no_measure)
PHONE_NDK(24, AMotionEvent_getToolMajor, no_measure)
PHONE_NDK(24, AMotionEvent_getToolMinor, no_measure)
PHONE_NDK(24, AMotionEvent_getOrientation, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalX, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalY, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalRawX, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalRawY, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalPressure, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalAxisValue, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalSize, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalTouchMajor, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalTouchMinor, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalToolMajor, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalToolMinor, no_measure)
PHONE_NDK(24, AMotionEvent_getHistoricalOrientation, no_measure)

}  // namespace phone
