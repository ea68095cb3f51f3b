// What may be said of two accesses whose addresses or conditions hold data that the kernel loads.
#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// Whether a value is what a read of that element gives, at this time or another.
bool isLoadedBy(const Step &read, Term value);

/// Whether later steps use what a read loads, but none that the thread in question takes.
bool isLeftUnused(llvm::ArrayRef<Step> steps, const Step &read,
                  llvm::function_ref<Term(Term)> forThread);

/// For a test of a thread's number against data that its whole row shares: -1 if the low threads
/// pass it, and 1 if the high ones do. 0 for any other test.
int sideOfSharedBound(Term test, Term thread, Int width);

/// Whether loaded data alone picks the element, so that any thread may pick any.
bool isPickedByData(Term offset);

/// Whether the offset only adds loaded values on. Two such are equal if they load the same.
bool isShiftedByData(Term offset);

/// Whether the offset is a lookup that is the same for the whole block.
bool isUniformLookup(Term offset);

/// The summands of an offset that hold no data: an element that data picks may be the first.
Term knownPartOf(Terms &terms, Term offset);

/// The offset where each value that differs by thread and is loaded is 0.
Term withZeroData(Terms &terms, Term offset);

/// For an index that a loop counts up from a start that a whole warp works out from loaded data:
/// the offset where that start is the first element. Otherwise null.
Term walkFromZero(Terms &terms, Term offset, Term when);

/// The tests of votes that both steps share, and that so hold for a whole warp.
Term votesOfWarp(Terms &terms, const Step &first, const Step &second);

/// The tests of data that both steps share with a barrier, and that so hold for a whole block.
Term testsOfWholeBlock(Terms &terms, llvm::ArrayRef<Step> steps, const Step &first,
                       const Step &second);

/// Whether the two name different parts of one buffer, and meet only if a size that is not known
/// lets the lower part run into the upper.
bool takesOverrunOfPart(Terms &terms, const Step &first, const Step &second);

/// One of two accesses, with its condition for any thread and for the one in question.
struct Party {
  const Step &step;
  Term when = nullptr;
  llvm::function_ref<Term(Term)> forThread;
};

/// Whether there is data under which both happen, whatever may be known of that data elsewhere.
bool canBothHappen(Terms &terms, const Party &first, const Party &second, bool isShared);

} // namespace cudalint
