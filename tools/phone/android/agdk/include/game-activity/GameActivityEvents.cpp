// Some games include this file by name. The stand-in has its functions in GameActivity.cpp.
