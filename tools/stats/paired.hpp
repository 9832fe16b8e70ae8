#pragma once

#include "stats/pairing.hpp"
