// All of vkeel but its extras, the profiles other than Android 2022, and the tables of names.
// Each header can also be included alone, and opens by saying how to use it.
#pragma once

#include "boot/adopt.hpp"
#include "boot/context.hpp"
#include "boot/decision.hpp"
#include "display/pacer.hpp"
#include "display/rotation.hpp"
#include "display/swapchain_plan.hpp"
#include "platform/android_window.hpp"
#include "platform/headless_window.hpp"
#include "present/frame_loop.hpp"
#include "present/swapchain.hpp"
#include "sync/barrier.hpp"
#include "sync/deletion_queue.hpp"
#include "sync/event.hpp"
#include "sync/fence.hpp"
#include "sync/progress.hpp"
#include "sync/semaphore.hpp"
#include "sync/submit.hpp"
#include "sync/timeline.hpp"
