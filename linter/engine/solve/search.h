#pragma once

#include "engine/solve/scenario.h"

namespace cudalint {

/// Starts from the sample's values, and changes one variable at a time until the goal and the facts
/// about its variables hold. Nothing if that does not end soon.
std::optional<Scenario::Values> searchValues(Terms &terms, const Question &question, Sample sample,
                                             SearchHistory &history);

} // namespace cudalint
