// A library that wants only GameActivity's headers gets this file too, and need not define the function.
#pragma weak GameActivity_onCreate
#include <game-activity/GameActivity.cpp>
