#pragma once

#include "runtime.h"

#include <cub/cub.cuh>

namespace hipcub = cub;
