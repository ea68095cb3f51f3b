// Which of the regions that `#if` left out some build may well compile for the GPU.
#pragma once

#include "model/module.h"

namespace cudalint {

/// The directive that starts a region, as in `#ifdef FAST`.
std::string directiveOf(Place region);

/// Whether the region is for a GPU that is newer than the one that was assumed.
bool isForNewerGpus(Place region);

/// The kernels that it defines. None under `#if 0`.
std::vector<Sighting> kernelsIn(Place region);

} // namespace cudalint
