/// @file
/// The simulator's stand-in for the CUDA runtime. Like nvcc, the simulator includes it in every
/// source file, so the C headers that nvcc brings along are here too. So are a few that programs
/// forget. Like all that it includes, it must compile as C++17 and as C++20.
#pragma once

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>

#include "clinic/api.h"
#include "clinic/api_overloads.h"
#include "clinic/atomics.h"
#include "clinic/device_math.h"
#include "clinic/extended_launch.h"
#include "clinic/launch.h"
#include "clinic/ptx.h"
#include "clinic/qualifiers.h"
#include "clinic/source_facts.h"
#include "clinic/threads.h"
#include "clinic/vectors.h"

/// The simulator's `printf` is not the compiler's built-in one, and its formats need checking too.
extern "C" int printf(const char* format, ...) __attribute__((format(__printf__, 1, 2)));
