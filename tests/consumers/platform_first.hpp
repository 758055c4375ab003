// What an engine may have included before vkeel, with all the macros that come with it.
#pragma once

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <sys/sysmacros.h>

// The standard library here cannot stand MSVC's macros, so it comes before them.
#include <bits/stdc++.h>

// NOLINTBEGIN: these are as windows.h has them.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define ERROR 0
// NOLINTEND
