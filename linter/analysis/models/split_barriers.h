// Barriers at which a thread arrives and waits in two steps, and the bulk copies that they track.
// A barrier is known by its address, or by its number if it is one of the block's named ones.
#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

void setBarrierCount(Machine &machine, Term barrier, Term count, Place place);
/// `bytes`, unless it is null, is what the phase must also receive from copies.
void arriveAt(Machine &machine, Term barrier, Term count, Term bytes, Place place);
/// With no parity, it waits for the phase at which the thread last arrived.
void awaitPhase(Machine &machine, Term barrier, Term parity, Place place);

struct BulkCopy {
  Term target = nullptr;
  Term source = nullptr;
  Term bytes = nullptr;
  Term barrier = nullptr;   ///< Null if the thread waits for it by its group.
  bool countsBytes = false; ///< The barrier's phase expects them.
};
/// Returns false, and does nothing, if its size is not known.
bool startBulkCopy(Machine &machine, const BulkCopy &copy, Place place);

} // namespace cudalint
