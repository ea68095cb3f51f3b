#pragma once

#include "runtime.h"

#include <cooperative_groups.h>
