// Barriers at which a thread arrives and waits in two steps, and the bulk copies that they track.
// A barrier is known by its address, or by its number if it is one of the block's named ones.
#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

Step &setBarrierCount(Machine &machine, Term barrier, Term count, Place place);
/// `bytes`, unless it is null, is what the phase must also receive from copies.
void arriveAt(Machine &machine, Term barrier, Term count, Term bytes, Place place);
/// With no parity, it waits for the phase at which the thread last arrived.
void awaitPhase(Machine &machine, Term barrier, Term parity, Place place);

/// The arrival of `count` waits for the small copies that the thread has started.
void arriveAfterOwnCopies(Machine &machine, Term barrier, Term count, Place place);
/// The two steps of the barrier of a whole block, or of its cluster.
void arriveWithGroup(Machine &machine, bool isCluster, Place place);
void awaitGroup(Machine &machine, bool isCluster, Place place);

void commitGroup(Machine &machine, Step::Queue queue, Place place);
/// For all of the thread's groups but the latest `spared`; for all if that is null.
void awaitGroups(Machine &machine, Step::Queue queue, Term spared, Place place);

/// A tensor's tile, and a bulk copy, is made of pieces of this size.
constexpr uint64_t leastBulkBytes = 16;

/// An end is null if a tensor map describes it.
struct BulkCopy {
  Term target = nullptr;
  Term source = nullptr;
  Term bytes = nullptr;     ///< Null if not known. Only its start is then followed.
  Term barrier = nullptr;   ///< Null if the thread waits for it by its group.
  bool countsBytes = false; ///< The barrier's phase expects them.
  Step::Queue queue = Step::Queue::BulkCopies;
};
void startBulkCopy(Machine &machine, const BulkCopy &copy, Place place);

} // namespace cudalint
