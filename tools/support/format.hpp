// All of fmt that we use. Its releases move functions between these headers, and fmt 8 fails if core.h comes first.
#pragma once

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
