// Stands in for every header of PyTorch. The analysis runs the bodies here as it runs the user's,
// so they branch only on what it knows. What has no body is unknown to it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <cstdint>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <unistd.h>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace c10 {
namespace cuda {}
} // namespace c10
namespace at {
using namespace c10;
namespace cuda {
using namespace c10::cuda;
}
namespace native {}
} // namespace at
namespace torch {
using namespace at;
}

#include "checks.h"
#include "dispatch_lists.h"
#include "factories.h"
#include "kernels.h"
#include "logging.h"
#include "macros.h"
#include "objects.h"
#include "operations.h"
#include "python.h"
#include "stable.h"
#include "streams.h"
