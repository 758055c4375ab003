// The kind of activity, which the CMake option GAME_ACTIVITY chooses.
#pragma once

#ifdef GAME_ACTIVITY
#include <game-activity/GameActivity.h>

using Activity = GameActivity;
using ActivityCallbacks = GameActivityCallbacks;
inline void finish(Activity* activity) { GameActivity_finish(activity); }
#else
#include <android/native_activity.h>

using Activity = ANativeActivity;
using ActivityCallbacks = ANativeActivityCallbacks;
inline void finish(Activity* activity) { ANativeActivity_finish(activity); }
#endif
