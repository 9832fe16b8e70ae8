#pragma once

#include "debug/replay.hpp"
