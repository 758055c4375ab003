#pragma once
#include <swappy/swappyGL.h>
